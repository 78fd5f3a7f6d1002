"""A chapter as an executed Jupyter notebook."""

from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from sphinx.application import Sphinx

from bookkit import pages
from bookkit.values import fill, fill_plain


def executed_notebook(app: Sphinx, docname: str) -> NotebookNode:
    """The page "book/margins", say, with its outputs and its values.

    The Markdown cells are still MyST. Code cells keep their tags, and a
    figure's name, caption and alt text are in their metadata.
    """
    page = pages.executed(app, docname)
    chapter, values = page.chapter, page.values
    lines = chapter.text.split("\n")
    front_matter = pages.FRONT_MATTER.match(chapter.text)
    start = front_matter[0].count("\n") + 1 if front_matter else 0
    cells = []

    def add_prose(end: int) -> None:
        if text := "\n".join(lines[start:end]).strip("\n"):
            cells.append(new_markdown_cell(fill(text, chapter, values)))

    for cell in chapter.cells:
        add_prose(cell.line - 1)
        start = cell.last_line
        code = new_code_cell(cell.source, outputs=from_dict(page.by_step[cell]))
        code.metadata.tags = cell.tags
        if cell.alt:
            caption = fill(cell.caption, chapter, values)
            code.metadata.mystnb = {
                "figure": {"name": cell.name, "caption": caption},
                "image": {"alt": fill_plain(cell.alt, values)},
            }
        cells.append(code)
    add_prose(len(lines))
    for index, each in enumerate(cells):
        each.id = f"cell-{index}"  # in place of a random one
    kernel = {"name": "python3", "display_name": "Python 3"}
    return new_notebook(cells=cells, metadata=from_dict({"kernelspec": kernel}))
