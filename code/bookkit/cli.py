"""The ``book`` command."""

import argparse
from pathlib import Path

from jupyter_book.sphinx import build_sphinx

BUILDERS = {"build": ["html", "typst"], "html": ["html"], "pdf": ["typst"]}


def main(arguments: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="book")
    parser.add_argument("command", choices=BUILDERS)
    root = Path.cwd()
    for builder in BUILDERS[parser.parse_args(arguments).command]:
        if build_sphinx(
            root,
            root / "_build" / builder,
            path_config=root / "_config.yml",
            noconfig=True,
            confoverrides={"latex_individualpages": False},
            builder=builder,
            warningiserror=True,
            keep_going=True,
        ):
            return 1
    return 0
