"""Translate the site's MathML to Typst, or refuse it.

Every symbol is written as an escape and every space is explicit, so nothing is
left for Typst's shorthands to reinterpret. The functions that are not Typst's
own are in template/formulas.typ.
"""

import html
import re
from dataclasses import dataclass, replace
from xml.etree.ElementTree import Element, fromstring

from . import operators as ops
from .source import Code, Unprintable, quote

EM = r"-?[\d.]+em|0"
BOOLEAN = "true|false"
SIZE = {"displaystyle": BOOLEAN, "scriptlevel": "[012]"}
RULE = r"0\.05em solid currentcolor"
# Each known element, with a pattern for each attribute or CSS property.
KNOWN: dict[str, dict[str, str]] = {
    "math": {"display": "block|inline"},
    "mrow": {**SIZE, "color": "#[0-9A-F]{6}"},
    "mi": {"mathvariant": "normal"},
    "mo": {
        **dict.fromkeys(["lspace", "rspace", "minsize", "maxsize"], EM),
        **dict.fromkeys(["stretchy", "symmetric"], BOOLEAN),
        "form": "prefix|infix|postfix",
        "movablelimits": "false",
    },
    "mspace": {"width": EM, "margin-left": EM},
    "mpadded": {"padding-left": EM, "padding-right": EM, "width": "0"},
    "mfrac": {**SIZE, "linethickness": "0", "padding-top": EM},
    "mover": {"accent": "true"},
    "munder": {"accentunder": "true"},
    "menclose": {"notation": "box"},
    "mtable": SIZE,
    "mtd": {
        "text-align": "left|right",
        "justify-items": "start|end",
        **dict.fromkeys(["padding-left", "padding-right"], "0|1em"),
        **dict.fromkeys(["border-top", "border-right"], RULE),
    },
    "span": {"class": "math-core-serif-font"},
    **{tag: {} for tag in ["mn", "mtext", "b", "i", "code", "mtr", "mphantom"]},
    **{tag: {} for tag in ["msqrt", "mroot", "msub", "msup", "msubsup"]},
    "munderover": {},
}
SCRIPTS = {
    "msub": ["br"],
    "msup": ["tr"],
    "msubsup": ["br", "tr"],
    "munder": ["b"],
    "mover": ["t"],
    "munderover": ["b", "t"],
}
TEXT_STYLES = {"b": "bold", "i": "italic", "code": "mono", "span": "upright"}
EMPTY = "gap(#0)"


@dataclass(frozen=True)
class Atom:
    """One item in a row, with its Typst class and the ems of space around."""

    code: str
    kind: str = "normal"
    left: float = 0
    right: float = 0


def translate(mathml: str) -> list[tuple[int, Code]]:
    """A formula, cut wherever a line may break.

    Each piece comes with the cost of a break before it: 0 at a wide space, 1 at
    a relation, 2 at a binary operator, 3 between brackets.
    """
    # XML knows five named entities; MathML has many more.
    root = fromstring(
        re.sub(r"&\w+;", lambda m: html.escape(html.unescape(m[0])), mathml)
    )
    for element in root.iter():
        _check(element)
    pieces: list[tuple[int, list[Atom]]] = [(0, [])]
    depth = 0
    for atom in _row(root):
        cost = {"wide": 0, "relation": 1, "binary": 2}.get(atom.kind)
        if cost is not None and pieces[-1][1]:
            pieces.append((3 if depth > 0 else cost, []))
        if cost and depth > 0:  # Typst would break here too readily.
            atom = replace(atom, code=f'class("normal",{atom.code})')
        pieces[-1][1].append(atom)
        depth += (atom.kind == "opening") - (atom.kind == "closing")
    return [(cost, Code(f"${_write(atoms)}$")) for cost, atoms in pieces]


def _check(element: Element) -> None:
    """Refuse what is not known, and turn CSS properties into attributes."""
    if element.tag not in KNOWN:
        raise Unprintable(f"the MathML element <{element.tag}> is not known")
    for rule in filter(None, element.attrib.pop("style", "").split(";")):
        name, _, setting = rule.partition(":")
        element.set(name.strip(), setting.strip())
    for name, setting in element.items():
        pattern = KNOWN[element.tag].get(name)
        if pattern is None or not re.fullmatch(pattern, setting):
            raise Unprintable(
                f'{name}="{setting}" on <{element.tag}> is not known'
            )
    if element.tail or (element.text and len(element)):
        raise Unprintable("text that changes style midway is not known")


def _ems(element: Element, name: str, default: float = 0) -> float:
    return float(element.get(name, str(default)).removesuffix("em"))


def _gap(ems: float) -> str:
    return f"gap(#({ems:.3f}))" if ems else ""


def _symbol(character: str) -> str:
    return f"\\u{{{ord(character):x}}}"


def _write(atoms: list[Atom]) -> str:
    return (
        "".join(_gap(a.left) + a.code + _gap(a.right) for a in atoms) or EMPTY
    )


def _argument(element: Element) -> str:
    atoms = _atoms(element)
    if element.tag == "mo":  # Alone, as in x^*, it needs no space.
        return atoms[0].code or EMPTY
    return _write(atoms)


def _stretches(element: Element) -> bool:
    delimiters = [*ops.OPENING, *ops.CLOSING, *ops.BARS, ops.NO_DELIMITER]
    default = "true" if element.text in delimiters else "false"
    return (
        element.tag == "mo"
        and element.get("stretchy", default) == "true"
        and "minsize" not in element.attrib
    )


def _row(parent: Element) -> list[Atom]:
    if len(parent) > 1 and _stretches(parent[0]) and _stretches(parent[-1]):
        return [_fenced(parent)]
    return [atom for child in parent for atom in _atoms(child)]


def _fenced(row: Element) -> Atom:
    first, *inside, last = row
    if (first.text, last.text) == ("(", ")") and (
        len(inside) == 1 and "linethickness" in inside[0].attrib
    ):
        code = _sized(
            inside[0], f"binom({','.join(map(_argument, inside[0]))})"
        )
    else:
        atoms = [_delimiter(first, "opening")]
        for child in inside:
            if _stretches(child):
                bar = _delimiter(child, "normal")
                atoms.append(Atom(f'class("normal",mid({bar.code}))'))
            else:
                atoms += _atoms(child)
        code = f"lr({_write([*atoms, _delimiter(last, 'closing')])})"
    return Atom(code, "normal", _ems(first, "lspace"), _ems(last, "rspace"))


def _delimiter(element: Element, kind: str) -> Atom:
    if element.text == ops.NO_DELIMITER:
        return Atom("blank()")
    if element.text not in [*ops.OPENING, *ops.CLOSING, *ops.BARS]:
        raise Unprintable(f"{element.text!r} cannot be stretched")
    return Atom(_symbol(element.text or ""), kind)


def _sized(element: Element, code: str) -> str:
    if "displaystyle" not in element.attrib:
        return code
    size = ["inline", "script", "sscript"][int(element.get("scriptlevel", 0))]
    if element.get("displaystyle") == "true":
        size = "display"
    return f"{size}({code},cramped:#false)"


def _atoms(element: Element) -> list[Atom]:
    match element.tag:
        case "mrow" if not element.attrib:
            return _row(element)
        case "mo":
            return [_operator(element)]
        case "mspace":
            ems = _ems(element, "width") + _ems(element, "margin-left")
            return [Atom("", "wide" if ems >= 1 else "normal", ems)] * bool(ems)
        case "mpadded" if "width" not in element.attrib:
            left = _ems(element, "padding-left")
            right = _ems(element, "padding-right")
            return [Atom(_write(_row(element)), "normal", left, right)]
        case tag if tag in SCRIPTS:
            return [_scripted(element)]
    return [Atom(_ordinary(element))]


def _ordinary(element: Element) -> str:
    text = element.text or ""
    match element.tag, list(element):
        case "mi", [] if len(text) == 1:
            slant = "upright" if element.get("mathvariant") else "italic"
            return f'class("normal",{slant}({_symbol(text)}))'
        case (("mi" | "mn" | "mtext"), []):
            return f"upright({quote(text)})"
        case "mtext", [styled] if styled.tag in TEXT_STYLES and not len(styled):
            return f"{TEXT_STYLES[styled.tag]}({quote(styled.text or '')})"
        case "mrow", _:
            code = _sized(element, _write(_row(element)))
            color = element.get("color")
            return f'tint(#"{color}",{code})' if color else code
        case "mfrac", [above, below] if "linethickness" not in element.attrib:
            code = f"frac({_argument(above)},{_argument(below)})"
            return _sized(element, code)
        case "msqrt", _:
            return f"sqrt({_write(_row(element))})"
        case "mroot", [radicand, index]:
            return f"root({_argument(index)},{_argument(radicand)})"
        case "mphantom", _:
            return f"phantom({_write(_row(element))})"
        case "mpadded", [child] if child.tag == "mphantom":
            return f"strut({_write(_row(child))})"
        case "menclose", _:
            return f"boxed({_write(_row(element))})"
        case "mtable", _:
            return _gap(ops.THIN) + _table(element) + _gap(ops.THIN)
    raise Unprintable(f"this use of <{element.tag}> is not known")


def _operator(element: Element) -> Atom:
    symbol = element.text or ""
    kind, left, right = ops.look_up(symbol)
    if _stretches(element):
        raise Unprintable(f"{symbol!r} stretches outside \\left and \\right")
    if kind == "large":  # Typst spaces these as TeX does.
        return Atom(_symbol(symbol), kind)
    if symbol in ops.BARS:  # As \lVert, \rVert or \bigm| placed it.
        form = element.get("form", "")
        kind = {"prefix": "opening", "postfix": "closing"}.get(form, kind)
        left = right = ops.THICK if form == "infix" else 0
    left, right = _ems(element, "lspace", left), _ems(element, "rspace", right)
    if symbol in ops.INVISIBLE:
        return Atom("", "normal", left, right)
    if kind in ("binary", "relation") and not (left and right):
        kind = "normal"  # A sign, or a script: no line breaks here.
    code = (
        f"upright({quote(symbol)})" if symbol[0].isalpha() else _symbol(symbol)
    )
    if "minsize" in element.attrib:
        size = _ems(element, "minsize")
        code = f"lr({_delimiter(element, kind).code},size:#({size}em))"
    return Atom(f'class("{kind}",{code})', kind, left, right)


def _scripted(element: Element) -> Atom:
    base, *scripts = element
    if element.attrib:  # accent="true" or accentunder="true"
        mark = scripts[0].text or ""
        if (element.tag, mark) in ops.SPANS:
            return Atom(f"{ops.SPANS[element.tag, mark]}({_argument(base)})")
        if element.tag == "mover" and mark in ops.ACCENTS:
            combining = quote(ops.ACCENTS[mark])
            return Atom(f"accent({_argument(base)},#{combining})")
        raise Unprintable(f"the accent {mark!r} is not known")
    atoms = _atoms(base)
    # An operator keeps its class and its space when it takes scripts.
    core = atoms[0] if len(atoms) == 1 else Atom(_write(atoms))
    code = core.code or EMPTY
    places = SCRIPTS[element.tag]
    if places[0] in ("b", "t"):
        if base.text == "→" and scripts[0].tag == "mover":
            raise Unprintable("an arrow cannot be stretched under its label")
        # The limits of a sum, unlike others, move aside in running text.
        moves = core.kind == "large" and not (
            base.get("movablelimits") or base.text in [*ops.INTEGRALS]
        )
        code = f"limits({code},inline:#{str(not moves).lower()})"
    for place, script in zip(places, scripts, strict=True):
        code += f",{place}:{_argument(script)}"
    return replace(core, code=f"attach({code})")


def _table(table: Element) -> str:
    rows, across, down = [], set(), set()
    aligned = False
    for i, row in enumerate(table):
        cells: list[str] = []
        for j, cell in enumerate(row):
            continues = cell.get("padding-left") == "0"  # After aligned's &.
            if len(cell) and not continues and cell[0].text in [*"+−±∓"]:
                cell[0].attrib.update(lspace="0", rspace="0")  # It is a sign.
            code = _sized(table, _write(_row(cell)))
            # A Typst cell lies to the right before an & and to the left after.
            if continues:
                cells[-1] += code
                aligned = True
            else:
                side = cell.get("text-align", "")
                forms = {"left": f"&{code}", "right": f"{code}&"}
                cells.append(forms.get(side, code))
            if cell.get("border-top"):
                across.add(i)
            if cell.get("border-right"):
                down.add(j + 1)
        rows.append(cells)
    width = max(map(len, rows), default=0)
    body = ";".join(",".join(r + [EMPTY] * (width - len(r))) for r in rows)
    hline, vline = ("".join(f"{k}," for k in sorted(s)) for s in (across, down))
    row_gap = 0.65 if table.get("displaystyle") == "true" else 0.35
    return (
        f"mat(delim:#none,row-gap:#({row_gap}em),"
        f"column-gap:#({2 if aligned else 0.9}em),"
        f"augment:#(hline:({hline}),vline:({vline})),{body})"
    )
