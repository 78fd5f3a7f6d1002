"""What belongs together stays on one page, wherever the page happens to end."""

import pytest

from bookkit.pdf.listings import highlight

FRONT = "---\nfile_format: mystnb\nkernelspec:\n  name: python3\n---\n"
FILLER = "Words that only fill a line or two of the page. "
TRIALS = range(100, 130)
SQUARE = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40"/>'


def lead_in(n):
    return (
        f"Opening{n}. {FILLER * (8 + n % 7)} Closing{n}:\n\n"
        f"$$\n\\sum_i^n \\frac{{a}}{{b}} = 7{n}\n$$\n\n"
    )


def cell(n):
    code = "x = 1\n" * (8 + n % 7) + f"print('Out' + '{n}')  # Last{n}"
    return f"```{{code-cell}} python\n{code}\n```\n\n"


def figure(name):
    return (
        f"```{{figure}} square.svg\n:name: {name}\n:alt: A square.\n"
        f"Caption {name}.\n```\n\n"
    )


@pytest.fixture(scope="module")
def pdf(tiny_book, read_pdf):
    long = (FILLER * 10 + "\n\n") * 12
    book = tiny_book(
        {
            "one": "# One\n\nSee {ref}`the far part <far>` now.\n\n"
            + "".join(map(lead_in, TRIALS)),
            "two": FRONT + "# Two\n\n" + "".join(map(cell, TRIALS)),
            "three": "# Three\n\nEarly, {numref}`a` and {numref}`c`.\n\n"
            + long
            + figure("a")
            + figure("b")
            + figure("c")
            + "(far)=\n## Far away\n\nArrived.\n",
        }
    )
    book.write("book/square.svg", SQUARE)
    return read_pdf(book.build("pdf").pdf)


def test_a_display_takes_only_the_end_of_its_paragraph_along(pdf):
    ends = [pdf.page_of(f"Closing{n}") for n in TRIALS]
    assert ends == [pdf.page_of(f"=7{n}") for n in TRIALS]
    assert ends != [pdf.page_of(f"Opening{n}") for n in TRIALS]


def test_an_output_stays_with_the_end_of_its_code(pdf):
    for n in TRIALS:
        assert pdf.page_of(f"Last{n}") == pdf.page_of(f"Out{n}")


def test_figures_move_to_their_mention_but_keep_their_order(pdf):
    a, b, c = (pdf.page_of(f"Caption {name}.") for name in "abc")
    assert pdf.page_of("Early,") == a < b <= c
    assert pdf.text.index("Captionb.") < pdf.text.index("Captionc.")


def test_a_link_without_a_number_gives_its_page(pdf):
    page = pdf.reader.page_labels[pdf.page_of("Arrived.")]
    assert pdf.count(f"the far part (p. {page}) now")


@pytest.mark.parametrize(
    ("code", "runs"),
    [
        ("", [(0, 0, False)]),
        ("x\n" * 7, [(7, 0, False)]),
        ("x\n" * 8, [(5, 0, False), (3, 0, False)]),
        ("x\n" * 3 + "\n\n" + "x\n" * 3, [(3, 2, False), (3, 0, False)]),
        (
            "x\n\n" + "x\n" * 4 + "\nx",
            [(1, 1, True), (4, 1, True), (1, 0, False)],
        ),
    ],
)
def test_where_a_listing_may_break(code, runs):
    found = highlight(code, "text")
    assert [(len(lines), *rest) for lines, *rest in found] == runs
