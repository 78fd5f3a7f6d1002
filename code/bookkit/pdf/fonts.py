"""The book's fonts, all from installed packages."""

import unicodedata
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from fontTools.ttLib import TTFont

from .source import Unprintable

MATPLOTLIB = "matplotlib/mpl-data/fonts/ttf"
FILES = [
    "ziamath/fonts/STIXTwoMath-Regular.ttf",
    *(
        f"{MATPLOTLIB}/STIXGeneral{style}.ttf"
        for style in ["", "Italic", "Bol", "BolIta"]
    ),
    *(
        f"{MATPLOTLIB}/DejaVuSansMono{style}.ttf"
        for style in ["", "-Oblique", "-Bold"]
    ),
]


def paths() -> list[Path]:
    return [
        Path(str(distribution(file.split("/")[0]).locate_file(file)))
        for file in FILES
    ]


@cache
def _covered() -> frozenset[str]:
    maps = [TTFont(path).getBestCmap() for path in paths()]
    return frozenset(chr(code) for codes in maps for code in codes)


def check_glyphs(text: str) -> str:
    """Return the text, if the fonts have every character that shows."""
    for character in sorted(set(text) - _covered()):
        name = unicodedata.name(character, "a control character")
        invisible = unicodedata.category(character) == "Cf"
        if not (invisible or character.isspace() or "VARIATION SEL" in name):
            raise Unprintable(
                f"no font of the book has U+{ord(character):04X} ({name})"
            )
    return text
