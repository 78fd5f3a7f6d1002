"""Highlight code, and wrap it at a fixed number of columns."""

from itertools import groupby

from pygments.lexers import get_lexer_by_name
from pygments.token import Token
from pygments.util import ClassNotFound

from .source import Code, Unprintable, call, quote

COLUMNS = 80  # template/listings.typ picks a size at which these fit.
ALIASES = {"default": "python", "ipython3": "python", "none": "text"}
# The first match gives the function of the template that sets a token.
STYLES = [
    (Token.Comment, "remark"),
    (Token.String.Doc, "remark"),
    (Token.Generic.Prompt, "remark"),
    (Token.Keyword, "keyword"),
    (Token.Operator.Word, "keyword"),
    (Token.Name.Function, "defined"),
    (Token.Name.Class, "defined"),
    (Token.String, "constant"),
    (Token.Number, "constant"),
]

Line = list[tuple[str, str]]  # A style and a character for each column.


def highlight(code: str, language: str) -> list[Code]:
    """The lines as Typst code; one that continues another is marked."""
    try:
        lexer = get_lexer_by_name(ALIASES.get(language, language or "text"))
    except ClassNotFound:
        raise Unprintable(f"the language {language!r} is not known") from None
    lines: list[Line] = [[]]
    for token, text in lexer.get_tokens(code.expandtabs(4)):
        style = next((name for kind, name in STYLES if token in kind), "")
        for character in text:
            if character == "\n":
                lines.append([])
            else:
                lines[-1].append((style, character))
    return [_write(part) for line in lines[:-1] for part in _wrap(line)]


def _wrap(line: Line) -> list[Line]:
    parts = []
    while len(line) > COLUMNS:
        late = range(COLUMNS // 2, COLUMNS)
        end = max((i + 1 for i in late if line[i][1] == " "), default=COLUMNS)
        parts.append(line[:end])
        line = [("remark", "↪"), ("", " "), *line[end:]]
    return [*parts, line]


def _write(line: Line) -> Code:
    if all(character == " " for _, character in line):
        return call("hide", "x")  # Keeps the height of a blank line.
    runs = ["[]"]
    for style, run in groupby(line, key=lambda column: column[0]):
        text = "".join(character for _, character in run)
        runs.append(call(style, text) if style else quote(text))
    return Code("{" + ";".join(runs) + "}")
