"""Run the chapters in parallel, and keep their results until they change."""

import compileall
import json
import time
from pathlib import Path
from py_compile import PycInvalidationMode
from typing import Any

from bookkit import fingerprints
from bookkit.chapter import Cell, Chapter, Eval, parse
from bookkit.files import read_page, write_whole
from bookkit.mistake import Mistake

_MOVED = "code/byhand, a file in book/ or a package changed while this ran"


class Executed:
    """A page with its results: each cell's outputs and each {eval}'s text."""

    def __init__(self, chapter: Chapter, results: list[Any]) -> None:
        self.chapter = chapter
        self.by_step = dict(zip(chapter.steps(), results, strict=True))
        self.values: dict[int, str] = {
            slot: self.by_step[each]
            for slot, each in enumerate(chapter.evals)
            if each in self.by_step
        }


class Runner:
    """Executes the pages of the book at ``root``, named as "book/margins"."""

    def __init__(self, root: Path, cache: Path, timeout: int) -> None:
        self.root = root
        self.cache = cache
        self.timeout = timeout
        self.inputs = fingerprints.of_inputs(root)
        self.pages: dict[str, Executed] = {}

    def execute(self, names: list[str]) -> dict[str, Mistake]:
        """Add the pages to ``pages``, and return the mistakes of the rest."""
        mistakes, stale = {}, {}
        for name in names:
            try:
                chapter = parse(read_page(self.root / f"{name}.md"))
            except Mistake as mistake:
                mistakes[name] = mistake
                continue
            results = self._stored(name, chapter) if chapter.steps() else []
            if results is None:
                stale[name] = chapter
            else:
                self.pages[name] = Executed(chapter, results)
        return mistakes | (self._run_all(stale) if stale else {})

    def _key(self, chapter: Chapter) -> str:
        def what_matters(step: Cell | Eval) -> object:
            if isinstance(step, Eval):
                return step.source
            return step.source, sorted(t for t in step.tags if "raises" in t)

        steps = map(what_matters, chapter.steps())
        return fingerprints.digest(self.inputs, *steps)

    def _stored(self, name: str, chapter: Chapter) -> list[Any] | None:
        path = self.cache / f"{name}.json"
        if not path.exists():
            return None
        stored = json.loads(path.read_bytes())
        return (
            stored["results"] if stored["key"] == self._key(chapter) else None
        )

    def _run_all(self, chapters: dict[str, Chapter]) -> dict[str, Mistake]:
        # These take a while to import, and most rebuilds run nothing.
        from joblib import Parallel, delayed

        from bookkit import kernel

        def run(name: str) -> tuple[str, Mistake | float]:
            start = time.perf_counter()
            chapter = chapters[name]
            try:
                results = kernel.run(chapter.steps(), self.root, self.timeout)
            except Mistake as mistake:
                return name, mistake
            if fingerprints.of_inputs(self.root) != self.inputs:
                return name, Mistake(1, _MOVED)
            stored = {"key": self._key(chapter), "results": results}
            write_whole(
                self.cache / f"{name}.json", json.dumps(stored).encode()
            )
            self.pages[name] = Executed(chapter, results)
            return name, time.perf_counter() - start

        # Python trusts bytecode whose source has the same size and was saved
        # in the same second, unless the bytecode holds the source's hash.
        compileall.compile_dir(
            self.root / "code" / "byhand",
            force=True,
            quiet=2,
            invalidation_mode=PycInvalidationMode.CHECKED_HASH,
        )
        total = len(chapters)
        print(
            f"Running the code of {total} page{'s' * (total > 1)}", flush=True
        )
        pool = Parallel(-1, "threading", return_as="generator_unordered")
        mistakes = {}
        finished = pool(delayed(run)(name) for name in chapters)
        for count, (name, outcome) in enumerate(finished, start=1):
            if isinstance(outcome, Mistake):
                mistakes[name] = outcome
            note = "failed" if name in mistakes else f"{outcome:.1f} s"
            print(f"  [{count}/{total}] {name}.md: {note}", flush=True)
        return mistakes
