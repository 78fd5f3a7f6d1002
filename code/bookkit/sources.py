"""The book's own sources, which an installed package carries with it."""

import shutil
from pathlib import Path

_HERE = Path(__file__).parent
# A wheel has them in bookkit/shipped (see pyproject.toml). A checkout is them.
SOURCES = (
    _HERE / "shipped" if (_HERE / "shipped").is_dir() else _HERE.parents[1]
)


def unpack(root: Path) -> None:
    """Copy into ``root`` all that a build reads."""
    litter = shutil.ignore_patterns("__pycache__")
    shutil.copytree(SOURCES / "book", root / "book", ignore=litter)
    byhand = _HERE.with_name("byhand")
    shutil.copytree(byhand, root / "code" / "byhand", ignore=litter)
    # _config.yml is last, since it marks the folder as a book's.
    for path in *SOURCES.glob("LICENSE*"), SOURCES / "_toc.yml":
        shutil.copy(path, root)
    shutil.copy(SOURCES / "_config.yml", root)
