"""Make a printed function a cell that the reader can run and change.

In its module a function has the module's names to itself. In a notebook it
shares them with every cell, so it becomes a cell only where no name that it
defines or uses means two things. Otherwise it is shown as text.
"""

import ast
import symtable
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from docutils import nodes

from bookkit.downloads.cells import Cell, code_cell, prose_cell
from bookkit.downloads.markdown import fenced


@dataclass
class Listing:
    file: str  # such as "byhand/losses.py"
    code: str
    language: str
    name: str = ""  # if the code is one whole function of byhand
    # The import that gives its own name, and each name that it uses.
    meanings: dict[str, str] = field(default_factory=dict)


def _parse(code: str) -> list[ast.stmt]:
    try:
        return ast.parse(code).body
    except SyntaxError:  # a part of a function, or a starter with gaps
        return []


def _meanings(code: str, module: str) -> dict[str, str]:
    """Each name that some code binds, and the import that would give it."""
    if not (body := _parse(code)):
        return {}
    table = symtable.symtable(code, "", "exec")
    found = {
        symbol.get_name(): f"from {module} import {symbol.get_name()}"
        for symbol in table.get_symbols()
        if symbol.is_assigned()
    }
    for node in body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            start = ast.unparse(node).partition("import ")[0]
            for alias in node.names:
                name = alias.asname or alias.name.partition(".")[0]
                found.setdefault(name, f"{start}import {ast.unparse(alias)}")
    return found


def read_listing(node: nodes.literal_block) -> Listing:
    """What a {literalinclude} printed."""
    path, code = Path(node["source"]).resolve(), node.astext()
    file = path.as_posix().rpartition("/code/")[2]
    if not (file.startswith("byhand/") and path.suffix == ".py"):
        return Listing(path.name, code, node.get("language", ""))
    listing = Listing(file, code, "python")
    match _parse(code):
        case [ast.FunctionDef() as function]:
            module = file.removesuffix(".py").replace("/", ".")
            known = _meanings(path.read_text("utf-8-sig"), module)
            if function.name in known:
                listing.name = function.name
                names = sorted(_global_names(code) & known.keys())
                listing.meanings = {name: known[name] for name in names}
    return listing


def _global_names(code: str) -> set[str]:
    names, tables = set(), [symtable.symtable(code, "", "exec")]
    for table in tables:
        tables += table.get_children()
        names |= {s.get_name() for s in table.get_symbols() if s.is_global()}
    return names


def _merged(imports: list[str]) -> list[str]:
    """One line for each module."""
    names = defaultdict(list)
    for line in imports:
        start, _, name = line.partition("import ")
        names[start].append(name)
    plain = [f"import {name}" for name in names.pop("", [])]
    return plain + [f"{k}import {', '.join(v)}" for k, v in names.items()]


def _without_imports(code: str, unwanted: set[str]) -> str:
    """Keep a cell from importing the original of a printed function."""
    lines = code.split("\n")
    for node in reversed(_parse(code)):
        if isinstance(node, ast.ImportFrom):
            kept = [
                a for a in node.names if (a.asname or a.name) not in unwanted
            ]
            if kept != node.names:
                node.names = kept
                new = [ast.unparse(node)] if kept else []
                lines[node.lineno - 1 : node.end_lineno] = new
    return "\n".join(lines).strip("\n")


def make_runnable(parts: list[Cell | Listing]) -> list[Cell]:
    """The cells, with one in the place of each listing."""

    def binds(part: Cell | Listing) -> dict[str, str]:
        if isinstance(part, Listing):
            return part.meanings
        is_code = part["cell_type"] == "code"
        return _meanings(part["source"], "__main__") if is_code else {}

    bindings = list(map(binds, parts))
    senses = defaultdict(set)
    for meanings in bindings:
        for name, meaning in meanings.items():
            senses[name].add(meaning)

    cells = []
    bound: set[str] = set()
    printed: set[str] = set()
    for part, meanings in zip(parts, bindings, strict=True):
        if not isinstance(part, Listing):
            if printed & meanings.keys():
                part["source"] = _without_imports(part["source"], printed)
            cells.append(part)
        elif part.name and all(len(senses[name]) == 1 for name in meanings):
            printed.add(part.name)
            new = [v for k, v in meanings.items() if k not in bound | printed]
            head = "\n".join([f"# From {part.file}", *_merged(new)])
            gap = "\n" * (3 if new else 1)
            cells.append(code_cell(head + gap + part.code))
        else:
            text = fenced(part.code, part.language)
            cells.append(prose_cell(f"From `{part.file}`:\n\n{text}"))
            continue
        bound |= meanings.keys()
    return [cell for cell in cells if cell["source"]]
