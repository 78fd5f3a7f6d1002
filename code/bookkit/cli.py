"""The ``book`` command."""

import argparse
import sys
from pathlib import Path

from bookkit import __version__


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="book", description="Build the book in the current folder."
    )
    parser.add_argument(
        "--version", action="version", version=f"%(prog)s {__version__}"
    )
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("build", help="write the site and the PDF")
    commands.add_parser("html", help="write the site")
    commands.add_parser("pdf", help="write the PDF")
    return parser


def _build(root: Path, command: str) -> list[str]:
    from bookkit.builds import PDF, SITE, build_pdf, build_site

    products = {}
    if command != "pdf":
        products[SITE] = build_site
    if command != "html":
        products[PDF] = build_pdf
    for build in products.values():
        if faults := build(root):
            return faults
    print("Done. Open", " or ".join(map(str, products)))
    return []


def main(arguments: list[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    root = Path.cwd().resolve()
    faults = _build(root, options.command)
    if faults:
        print("", *faults, "The build failed.", sep="\n", file=sys.stderr)
    return 1 if faults else 0
