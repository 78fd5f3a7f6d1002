"""Tell the theme the repository's address, when it is known."""

import os

from sphinx.application import Sphinx
from sphinx.config import Config


def find_repository(app: Sphinx, config: Config) -> None:
    # Jupyter Book hands over `repository` among the options of its own theme,
    # and ours takes none of the others.
    options, config.html_theme_options = config.html_theme_options, {}
    address = options["repository_url"]
    if not address and "GITHUB_REPOSITORY" in os.environ:
        address = "{GITHUB_SERVER_URL}/{GITHUB_REPOSITORY}".format_map(
            os.environ
        )
    config.html_context = config.html_context | {
        "repository": address.rstrip("/"),
        "branch": options["repository_branch"],
    }


def setup(app: Sphinx) -> None:
    app.connect("config-inited", find_repository)
