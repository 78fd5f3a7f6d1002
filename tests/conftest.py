"""Fixtures that build books."""

import contextlib
import io
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path
from unittest import mock

import pytest
import yaml

PROJECT = Path(__file__).parent.parent


class Book:
    """Where a build leaves its products."""

    def __init__(self, root):
        self.root = root
        self.html = root / "_build" / "html"
        self.pdf = self.html / "drawing-the-line.pdf"

    def page(self, name):
        return (self.html / "book" / f"{name}.html").read_text("utf-8")

    def command(self, *arguments, **environment):
        """Start ``book`` in a process of its own."""
        return subprocess.Popen(
            [sys.executable, "-m", "bookkit", *arguments],
            cwd=self.root,
            env=os.environ | environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )


class TinyBook(Book):
    """A book of a few pages, with the project's _config.yml.

    ``pages`` maps a name to the text of book/<name>.md. Each but "index" is a
    numbered chapter.
    """

    def __init__(self, root, pages):
        super().__init__(root)
        chapters = [{"file": f"book/{n}"} for n in pages if n != "index"]
        part = {"caption": "Part I. Tests", "numbered": 2, "chapters": chapters}
        toc = {"format": "jb-book", "root": "book/index", "parts": [part]}
        self.write("_toc.yml", yaml.safe_dump(toc))
        self.write("book/references.bib", "")
        shutil.copy(PROJECT / "_config.yml", root)
        for name, text in {"index": "# A tiny book\n", **pages}.items():
            self.write(f"book/{name}.md", text)

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())

    def edit(self, name, old, new):
        text = (self.root / name).read_bytes().decode()
        assert old in text
        self.write(name, text.replace(old, new))

    def run(self, *arguments):
        """Run ``book`` in this process; return its status and its output."""
        from bookkit.cli import main

        log = io.StringIO()
        with (
            contextlib.chdir(self.root),
            mock.patch.object(sys, "path", sys.path.copy()),
            contextlib.redirect_stdout(log),
            contextlib.redirect_stderr(log),
        ):
            return main(list(arguments)), log.getvalue()

    def build(self, command="html"):
        """Run ``book html``, ``book pdf`` or ``book build``; it must pass."""
        status, log = self.run(command)
        assert status == 0, log
        self.log = log
        return self

    def fail(self, command="html"):
        """Run a build that must fail, and return what it printed."""
        status, log = self.run(command)
        assert status != 0, log
        return log


@pytest.fixture(scope="session")
def tiny_book(tmp_path_factory):
    """``tiny_book({"one": "# One"}).build().page("one")``, in any scope."""
    return lambda pages: TinyBook(tmp_path_factory.mktemp("a book "), pages)


@pytest.fixture(scope="session")
def book():
    """The real book, built in place. After ``make book`` little is to do."""
    built = Book(PROJECT)
    with built.command("build") as process:
        log, _ = process.communicate()
    assert process.returncode == 0, log
    return built


class CleanPython:
    """A new virtual environment, which knows nothing of this checkout."""

    def __init__(self, folder):
        venv.create(folder, with_pip=True)
        self.programs = folder / ("Scripts" if os.name == "nt" else "bin")
        self.environment = os.environ | {
            "PATH": f"{self.programs}{os.pathsep}{os.environ['PATH']}",
            "PYTHONPATH": "",
        }

    def run(self, program, *arguments, cwd, status=0):
        """Run one of its programs, and return what that printed."""
        done = subprocess.run(
            [self.programs / program, *arguments],
            cwd=cwd,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        assert done.returncode == status, done.stdout
        return done.stdout


@pytest.fixture(scope="module")
def clean_python(tmp_path_factory):
    folder = tmp_path_factory.mktemp("python")
    yield CleanPython(folder)
    shutil.rmtree(folder)  # It is large, and pytest would keep it.


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"book", "tiny_book"} & set(item.fixturenames):
            item.add_marker("builds")
