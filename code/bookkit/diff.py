"""``book diff``: the results that differ from those of a git revision."""

import base64
import io
import shutil
import subprocess
import tempfile
import zipfile
from collections import Counter
from html import escape
from pathlib import Path

import yaml

from bookkit.chapter import Eval
from bookkit.execution import Executed, Runner
from bookkit.outputs import Image, Table, Text, choose

REPORT = Path("_build", "diff.html")
_HEAD = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>What changed for readers</title>
<style>
body { font-family: system-ui, sans-serif; max-width: 80em; margin: 2em auto }
section > table { width: 100%; table-layout: fixed; border-collapse: collapse }
td, th { border: 1px solid #ccc; padding: .4em; text-align: left }
td { vertical-align: top; overflow: auto }
img { max-width: 100% }
</style>
"""
Shown = list[Text | Table | Image]


def _results(page: Executed | None) -> dict[tuple[str, int], tuple[int, Shown]]:
    """The line and content of each result, by a name that outlives an edit."""
    results = {}
    seen: Counter[str] = Counter()
    for step, result in page.by_step.items() if page else ():
        if isinstance(step, Eval):
            name = f"{{eval}}`{step.source}`"
            shown: Shown = [Text(result, "value")]
        elif result and not {"remove-cell", "remove-output"} & set(step.tags):
            name = step.name or step.source.partition("\n")[0]
            shown = list(map(choose, result))
        else:
            continue
        seen[name] += 1
        results[name, seen[name]] = step.line, shown
    return results


def _html(shown: Text | Table | Image, other: Shown) -> str:
    if isinstance(shown, Text):
        return f"<pre>{escape(shown.text)}</pre>"
    if isinstance(shown, Table):
        rows = (
            "<td>".join(map(escape, r)) for r in [shown.header, *shown.rows]
        )
        return f"<table>{''.join(f'<tr><td>{row}' for row in rows)}</table>"
    pictures = [shown.content]
    twins = [each for each in other if isinstance(each, Image) and each.slider]
    if shown.slider and twins and twins[0].content == shown.content:
        # The printed frames agree, so show the first of the rest that does not.
        theirs = set((twins[0].slider or {})["frames"])
        frames = [f.encode() for f in shown.slider["frames"] if f not in theirs]
        pictures += frames[:1]
    return "".join(
        f'<img alt="figure" src="data:{shown.mime};base64,{encoded.decode()}">'
        for encoded in map(base64.b64encode, pictures)
    )


def _rows(old: Executed | None, new: Executed | None) -> list[str]:
    before, after = _results(old), _results(new)
    rows = []
    for key in after | before:
        line, _ = after.get(key) or before[key]
        was, now = (side.get(key, (0, []))[1] for side in (before, after))
        if was != now:
            rows.append(
                f"<tr><td>Line {line}: <code>{escape(key[0])}</code>"
                f"<td>{''.join(_html(each, now) for each in was)}"
                f"<td>{''.join(_html(each, was) for each in now)}"
            )
    return rows


def _pages(root: Path) -> list[str]:
    return sorted(f"book/{path.stem}" for path in root.glob("book/[!.]*.md"))


def diff(root: Path, revision: str) -> list[str]:
    """Write the report, and return the faults that prevented it, if any."""
    (root / REPORT).unlink(missing_ok=True)
    if not shutil.which("git"):
        return ["This needs git, which is not installed."]
    archive = subprocess.run(
        ["git", "archive", "--format=zip", "--end-of-options", revision],
        cwd=root,
        capture_output=True,
    )
    if archive.returncode:
        cause = archive.stderr.decode(errors="replace").strip()
        return [f"git cannot read the revision {revision}: {cause}"]
    config = yaml.safe_load((root / "_config.yml").read_bytes())
    timeout = config["execute"]["timeout"]
    new = Runner(root, root / "_build" / "executed", timeout)
    if mistakes := new.execute(_pages(root)):
        return [
            f"{name}.md:{m.line}: ERROR: {m}" for name, m in mistakes.items()
        ]
    with tempfile.TemporaryDirectory() as folder:
        old_root = Path(folder).resolve()
        zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(old_root)
        old = Runner(old_root, new.cache, timeout)
        broken = old.execute(_pages(old_root))

    parts, count = [], 0
    for name in sorted(old.pages | new.pages | broken):
        rows = _rows(old.pages.get(name), new.pages.get(name))
        count += len(rows)
        if rows or name in broken:
            parts.append(f"<section><h2>{escape(name)}.md</h2>")
            if name in broken:
                cause = escape(str(broken[name]))
                parts.append(f"<p>The old chapter does not run: {cause}</p>")
            parts += ["<table><tr><th>Where<th>Before<th>After", *rows]
            parts.append("</table></section>")
    summary = f"Results that differ from {revision}: {count}."
    title = f"<h1>What changed for readers</h1><p>{escape(summary)}</p>"
    (root / REPORT).write_text("\n".join([_HEAD, title, *parts]), "utf-8")
    print(summary, "Open", REPORT)
    return []
