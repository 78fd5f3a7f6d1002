from pybtex.database import parse_string

from bookkit.bibliography import Style

WORKS = """
@book{b, author={Zoe Young and Al B. Cole and others}, title={Two},
  publisher={Press}, year={2001}}
@book{a, author={Yan Adams}, title={One}, publisher={Press}, year={2002}}
"""


def test_entries_begin_with_the_surname_that_sorts_them():
    entries = Style().format_bibliography(parse_string(WORKS, "bibtex"))
    assert [entry.text.render_as("text") for entry in entries] == [
        "Adams, Y. One. Press, 2002.",
        "Young, Z., Cole, A. B., et al. Two. Press, 2001.",
    ]
