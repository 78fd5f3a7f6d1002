"""The reference describes all of byhand that the chapters show or use."""

import ast
import importlib
import inspect
import re
from pathlib import Path

from bs4 import BeautifulSoup

from bookkit.chapter import parse

PAGES = sorted((Path(__file__).parents[2] / "book").glob("*.md"))
PRINTED = re.compile(r"code/byhand/([\w/]+)\.py\n:pyobject: (\w+)")
DOTTED = re.compile(r"\b(check|datasets|plots)\.(\w+)\(")


def used_by(page):
    """The module and name of each function or class."""
    text = page.read_text("utf-8-sig")
    for module, name in PRINTED.findall(text) + DOTTED.findall(text):
        yield f"byhand.{module.replace('/', '.')}", name
    for cell in parse(text).cells:
        for node in ast.walk(ast.parse(cell.source)):
            if isinstance(node, ast.ImportFrom) and "byhand" in node.module:
                module = importlib.import_module(node.module)
                for alias in node.names:
                    if callable(getattr(module, alias.name, None)):
                        yield node.module, alias.name


def test_the_reference_has_all_that_the_chapters_use(book):
    page = BeautifulSoup(book.page("reference"), "html.parser")
    described = {
        (entry.select_one(".sig-name").text, entry.dd.text.split()[0])
        for entry in page.select("dl.py")
    }
    used = {each for page in PAGES for each in used_by(page)}
    assert ("byhand.least_squares", "fit_line") in used
    missing = []
    for module, name in sorted(used):
        docstring = inspect.getdoc(
            getattr(importlib.import_module(module), name)
        )
        # Its first word tells a checker from the function of the same name.
        first = docstring.split()[0].replace("`", "").replace("'", "’")
        if (name, first) not in described:
            missing.append(f"{module}.{name}")
    assert not missing, f"Add to book/reference.md: {missing}"
