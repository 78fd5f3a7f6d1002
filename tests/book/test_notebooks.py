"""The notebooks of the real book."""

import base64
import re
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
import pytest
import yaml
from bs4 import BeautifulSoup

TOC = yaml.safe_load((Path(__file__).parents[2] / "_toc.yml").read_bytes())
CHAPTERS = [
    Path(chapter["file"]).name
    for part in TOC["parts"]
    if part.get("numbered")
    for chapter in part["chapters"]
]
MYST = re.compile(r"\{[\w:-]+\}`|(```|:::)\{|^:\w+:|^\([\w-]+\)=|\{\{ ", re.M)


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_notebook_has_what_its_page_has(book, name):
    notebook = nbformat.read(book.html / "notebooks" / f"{name}.ipynb", 4)
    nbformat.validate(notebook)
    prose, code = (
        "\n".join(c.source for c in notebook.cells if c.cell_type == kind)
        for kind in ("markdown", "code")
    )
    assert not MYST.search(prose)
    assert f"../notebooks/{name}.ipynb" in book.page(name)
    page = BeautifulSoup(book.page(name), "html.parser").article

    numbers = [number.text.strip("()") for number in page.select(".eqno")]
    assert sorted(re.findall(r"\\tag\{(.*?)\}", prose)) == sorted(numbers)
    for number in page.select(".caption-number"):
        assert re.search(rf"(\*\*|### ){number.text.strip()}\b", prose)
    assert prose.count("### Solution to") == len(page.select(".solution"))
    for definition in re.findall(r"(?m)^(?:def|class) \w+", page.text):
        assert definition in code + prose
    for call in re.findall(r"(?m)^check\.\w+", page.text):
        assert f"\n{call}" in code

    outputs = [each for c in notebook.cells for each in c.get("outputs", [])]
    shown = "".join(o.get("data", {}).get("text/html", "") for o in outputs)
    pictures = re.findall(r'base64,([^"]+)', shown + prose)
    assert len(pictures) == len(page.select("img"))
    assert all(map(base64.b64decode, pictures))


def test_no_cell_needs_a_name_from_a_cell_that_was_left_out(book):
    ruff = [sys.executable, "-m", "ruff", "check", "--isolated", "--no-cache"]
    notebooks = book.html.glob("notebooks/*.ipynb")
    subprocess.run([*ruff, "--select", "F821", *notebooks], check=True)


@pytest.mark.slow
def test_they_run_with_only_what_the_instructions_install(
    book, clean_python, tmp_path
):
    with zipfile.ZipFile(book.html / "drawing-the-line-notebooks.zip") as file:
        file.extractall(tmp_path)
    (folder,) = tmp_path.iterdir()
    _, install, start = (folder / "README.txt").read_text("utf-8").splitlines()
    clean_python.run(*install.split(), cwd=folder)
    clean_python.run(*start.split(), "--version", cwd=folder)

    def run(path):
        clean_python.run("jupyter-execute", path.name, cwd=folder)

    notebooks = sorted(folder.glob("*.ipynb"))
    assert len(notebooks) >= len(CHAPTERS)
    clean_python.environment["OMP_NUM_THREADS"] = "1"
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(run, notebooks))
