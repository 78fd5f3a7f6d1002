"""The distribution, installed far from the checkout and with no pins."""

import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest
from pypdf import PdfReader

from bookkit import __version__

pytestmark = pytest.mark.slow

PROJECT = Path(__file__).parent.parent
FIT = """
import importlib.util
from byhand import SVM, datasets, plots

train, test = datasets.leaves(), datasets.leaves("test")
assert SVM(kernel="linear").fit(train.X, train.y).score(test.X, test.y) == 1
assert len(datasets.penguins().X) == 342
assert not importlib.util.find_spec("sphinx")
"""


@pytest.fixture(scope="module")
def sdist(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sdist")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "sdist"]
    subprocess.run([*build, "-d", folder], cwd=PROJECT, check=True)
    return next(folder.glob("*.tar.gz"))


def make_wheel(clean_python, source, folder):
    clean_python.run("pip", "wheel", "--no-deps", source, cwd=folder)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def wheel(clean_python, sdist):
    return make_wheel(clean_python, sdist, sdist.parent)


def contents(wheel):
    with zipfile.ZipFile(wheel) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_a_git_url_gives_the_same_wheel(clean_python, sdist, wheel, tmp_path):
    with tarfile.open(sdist) as archive:
        archive.extractall(tmp_path, filter="data")
    (repository,) = tmp_path.iterdir()
    git = "git -c user.name=test -c user.email= -c commit.gpgsign=false"
    for command in "init", "add --all", "commit --quiet --message=all":
        subprocess.run(f"{git} {command}".split(), cwd=repository, check=True)
    from_git = make_wheel(clean_python, f"git+{repository.as_uri()}", tmp_path)
    assert contents(from_git) == contents(wheel)


def test_the_plain_install_and_then_the_extra(clean_python, wheel, tmp_path):
    def run(*command, status=0):
        return clean_python.run(*command, cwd=tmp_path, status=status)

    run("pip", "install", wheel)
    run("python", "-c", FIT)
    assert run("book", "--version").split() == ["book", __version__]
    assert "serve" in run("book", "--help")
    assert 'pip install "PATH[book]"' in run("book", "build", status=1)
    assert not any(tmp_path.iterdir())

    run("pip", "install", f"{wheel}[book]")
    run("book", "build")
    site = tmp_path / "_build" / "html"
    pages = {path.stem for path in PROJECT.glob("book/*.md")}
    assert {path.stem for path in site.glob("book/*.html")} == pages
    assert zipfile.is_zipfile(site / "drawing-the-line-notebooks.zip")
    assert len(PdfReader(site / "drawing-the-line.pdf").pages) > len(pages)

    # From now on it is this folder's book that is built.
    with open(tmp_path / "book" / "index.md", "a", encoding="utf-8") as page:
        page.write("\nA note of my own.\n")
    run("book", "html")
    assert "A note of my own." in (site / "book/index.html").read_text("utf-8")
