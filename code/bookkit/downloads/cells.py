"""Cells, as a notebook file holds them.

They are plain dictionaries, since nbformat's own check each one as it is made,
which a preview would have to wait for.
"""

from typing import Any

Cell = dict[str, Any]


def prose_cell(text: str, **metadata: Any) -> Cell:
    return {"cell_type": "markdown", "metadata": metadata, "source": text}


def code_cell(source: str) -> Cell:
    return {
        "cell_type": "code",
        "execution_count": None,
        "metadata": {},
        "outputs": [],
        "source": source.rstrip(),
    }
