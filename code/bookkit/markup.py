"""Markdown as tokens, and the slips that Markdown would accept in silence."""

import re
from collections.abc import Iterator
from itertools import pairwise

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from myst_parser.config.main import MdParserConfig
from myst_parser.parsers.mdit import create_md_parser

from bookkit.mistake import Mistake

_OPTIONS = re.compile(r"---+\n(.*?)^---+\n|((?::(?!:)[^\n]*\n)*)", re.S | re.M)
_DIRECTIVE = re.compile(r"\s*\{(\S+)\}")
VERBATIM = {"code", "code-block", "code-cell", "eval-rst", "raw"}
PARSER = create_md_parser(
    MdParserConfig(enable_extensions={"colon_fence", "deflist", "dollarmath"}),
    RendererHTML,
).disable("text_join")  # which would make \$ look like $


def directive_name(token: Token) -> str | None:
    match = _DIRECTIVE.match(token.info)
    return match[1] if match and token.type.endswith("fence") else None


def split_options(content: str) -> tuple[str, str]:
    """A directive's options, as YAML, and its body."""
    match = _OPTIONS.match(content)
    assert match  # the pattern also matches nothing
    options = match[1] or re.sub("(?m)^:", "", match[2] or "")
    return options, content[match.end() :]


def check_solutions(tokens: list[Token]) -> None:
    """sphinx-exercise notices this too, but crashes and names no line."""
    unended = "this solution has no {solution-end} before the next heading"
    start = None
    for token in tokens:
        directive = directive_name(token)
        line = token.map[0] + 1 if token.map else 0
        if directive == "solution-end":
            if not start:
                raise Mistake(line, "there is no {solution-start} to end")
            start = None
        elif start and (
            directive == "solution-start" or token.type == "heading_open"
        ):
            raise Mistake(start, unended)
        elif directive == "solution-start":
            start = line
    if start:
        raise Mistake(start, unended)


def _blocks(tokens: list[Token], first: int = 1) -> Iterator[tuple[int, Token]]:
    """Each block, those inside directives too, with its line in the page."""
    for token in tokens:
        if token.map:
            line = first + token.map[0]
            yield line, token
            if directive_name(token) not in {None, "math", *VERBATIM}:
                _, body = split_options(token.content)
                options = token.content.count("\n") - body.count("\n")
                yield from _blocks(PARSER.parse(body), line + 1 + options)


def check_wrapping(tokens: list[Token]) -> None:
    """A wrapped line that starts with "+" or "1." opens a list."""
    wrapped = None
    for (_, parent), (line, token) in pairwise(_blocks(tokens)):
        if parent.type == "paragraph_open" and token.map:
            in_formula = any(
                part.type == "text" and "$" in part.content
                for part in token.children or []
            )
            # Within a list, a list with no blank line above it is usual.
            if parent.level == 0 or in_formula:
                wrapped = line + token.map[1] - token.map[0]
        elif token.type.endswith("list_open") and line == wrapped:
            cause = "this line opens a list; rewrap it, or add a blank line"
            raise Mistake(line, cause)
