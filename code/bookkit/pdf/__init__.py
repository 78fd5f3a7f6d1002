"""The Sphinx extension that sets the book as a PDF, with Typst."""

from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from .builder import TypstBuilder


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_config_value("pdf_subtitle", "", "")
    app.add_builder(TypstBuilder)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
