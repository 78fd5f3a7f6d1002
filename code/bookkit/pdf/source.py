"""Write Python values as Typst source, in which text always stays text."""

import re


class Unprintable(Exception):
    """Something that the PDF cannot show exactly as the site does."""


class Code(str):
    """Typst source, as opposed to text that must be quoted."""


def quote(text: str) -> Code:
    """A string literal on one line."""
    special = r'["\\\x00-\x1f\x85\u2028\u2029]'
    escaped = re.sub(special, lambda m: f"\\u{{{ord(m[0]):x}}}", text)
    return Code(f'"{escaped}"')


def value(item: object) -> Code:
    match item:
        case Code():
            return item
        case str():
            return quote(item)
        case None:
            return Code("none")
        case bool() | int() | float():
            return Code(str(item).lower())
        case list() | tuple():
            return Code("(" + "".join(f"{value(x)}," for x in item) + ")")
    raise TypeError(f"no Typst value for {item!r}")


def call(function: str, *arguments: object, **named: object) -> Code:
    written: list[str] = [*map(value, arguments)]
    written += [f"{name}: {value(item)}" for name, item in named.items()]
    return Code(f"{function}({', '.join(written)})")


def join(parts: list[Code]) -> Code:
    """Content that shows the parts one after another."""
    return Code("{[]" + "".join(f"\n{part}" for part in parts if part) + "}")
