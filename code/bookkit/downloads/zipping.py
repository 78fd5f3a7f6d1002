"""Rewrite a zip, compressing only the files that have changed.

Compressing every notebook again would take a third of a preview's time.
"""

import io
import zlib
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from bookkit.files import write_whole

_HEADER = 30  # the bytes before a member's name


def _members(archive: bytes) -> dict[str, tuple[ZipInfo, bytes]]:
    """Each member's entry, and its bytes as they stand in the zip."""
    members = {}
    for entry in ZipFile(io.BytesIO(archive)).infolist():
        size = _HEADER + len(entry.filename.encode()) + entry.compress_size
        start = entry.header_offset
        members[entry.filename] = entry, archive[start : start + size]
    return members


def _compressed(name: str, content: bytes) -> tuple[ZipInfo, bytes]:
    entry = ZipInfo(name)  # It has a fixed date, so the zip is reproducible.
    entry.external_attr = 0o100644 << 16
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        archive.writestr(entry, content, ZIP_DEFLATED)
    return _members(buffer.getvalue())[name]


def write_zip(path: Path, contents: dict[str, bytes]) -> None:
    old = _members(path.read_bytes()) if path.exists() else {}
    buffer, entries = io.BytesIO(), []
    for name, content in sorted(contents.items()):
        same = name in old and zlib.crc32(content) == old[name][0].CRC
        entry, member = old[name] if same else _compressed(name, content)
        entry.header_offset = buffer.tell()
        buffer.write(member)
        entries.append(entry)
    with ZipFile(buffer, "w") as archive:  # adds the directory as it closes
        archive.infolist().extend(entries)
    write_whole(path, buffer.getvalue())
