"""The Sphinx extension that _config.yml names."""

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.typing import ExtensionMetadata

from bookkit.mathml import to_mathml

logger = logging.getLogger(__name__)


def check_formulas(app: Sphinx, doctree: nodes.document) -> None:
    for node in doctree.findall(nodes.Element):
        if isinstance(node, nodes.math | nodes.math_block):
            try:
                to_mathml(node.astext(), isinstance(node, nodes.math_block))
            except ValueError as error:
                logger.warning(f"bad TeX: {error}", location=node)


def setup(app: Sphinx) -> ExtensionMetadata:
    app.connect("doctree-read", check_formulas)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
