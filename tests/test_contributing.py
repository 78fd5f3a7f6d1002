import re
from pathlib import Path

GUIDE = Path(__file__).parent.parent / "CONTRIBUTING.md"


def test_the_sample_chapter_builds(tiny_book):
    text = GUIDE.read_text("utf-8")
    (chapter,) = re.findall(r"(?ms)^````markdown\n(.*?)^````", text)
    book = tiny_book({"parabolas": chapter}).build("build")
    page = book.page("parabolas")
    assert 'type="range"' in page and "that is 4." in page
    assert (book.html / "notebooks" / "parabolas.ipynb").exists()
