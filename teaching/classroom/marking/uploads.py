"""The files in a folder or a zip, and who uploaded each.

Nothing is ever extracted. An entry is read into memory, and its name is only a label.
"""

import io
import os
import re
import struct
import time
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from teaching.classroom.marking.workspaces import passed_over
from teaching.classroom.roster import CANVAS, MOODLE
from teaching.engine.errors import BadValue
from teaching.engine.names import suggestion
from teaching.storage.shapes import UNPRINTABLE
from teaching.storage.typed_text import MEGABYTE, read_bytes

MOST_FILES = 5_000
# Students' whole folders are mostly autosaves and notebooks, which are listed but never read.
MOST_LISTED = 10 * MOST_FILES
# In a zip that a student made, inside the site's.
MOST_INNER_FILES = 20
LARGEST_UPLOAD = 60 * MEGABYTE
LARGEST_ZIP_CONTENT = 5_000 * MEGABYTE
# A hand-in is compressed already. Only a file made to swamp its reader shrinks this much.
MOST_COMPRESSION = 100
# A folder with this file in it is our own output.
OUR_NOTEBOOK = "Quriltai marking.ipynb"

_CANVAS = re.compile(r"([^_\d][^_]*)_((?i:late)_)?(\d+)_(\d+)_(.+)")
_MOODLE = re.compile(r"(.+?)_(\d+)_assignsubmission_[a-z]+(?:_.*)?")
_CLUTTER = re.compile(r"(^|/)(\.[^./]|__MACOSX|__pycache__|~\$|Thumbs\.db$|desktop\.ini$)")
_UNREADABLE = (BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError)


class Uploader(NamedTuple):
    """What the course site says of a file. `entry` is the name under which it takes feedback."""

    account: str = ""
    name: str = ""
    late: bool = False
    attempt: int = 0
    entry: str = ""


class Upload(NamedTuple):
    """`problem` says why there is no `data`. It never holds a name."""

    name: str
    uploader: Uploader
    modified: float
    data: bytes = b""
    problem: str = ""


def uploader_of(name: str) -> Uploader:
    for part in name.split("/"):
        if moodle := _MOODLE.fullmatch(part):
            entry = f"{moodle[1]}_{moodle[2]}_assignsubmission_file_"
            return Uploader(f"{MOODLE} {moodle[2]}", moodle[1], entry=entry)
        if canvas := _CANVAS.fullmatch(part):
            who, late, account, attempt, _ = canvas.groups()
            # A name that ends in a date and a time, such as essay_20260301_0915, is not Canvas's.
            if who == who.lower() and not re.fullmatch(r"20\d\d([01]\d[0-3]\d)?", account):
                return Uploader(f"{CANVAS} {account}", who, bool(late), int(attempt[:18]), part)
    return Uploader()


def uploads_in(source: Path) -> Iterator[Upload]:
    """One at a time, so that a large class need not fit in memory."""
    if source.is_dir():
        for path in _files_under(source):
            yield from _from_disk(path, path.relative_to(source).as_posix())
    elif not source.is_file():
        beside = [each.name for each in source.parent.glob("[!.]*")]
        raise BadValue(f"There is no folder or zip {source}. {suggestion(source.name, beside)}")
    elif source.suffix.lower() == ".zip":
        try:
            with source.open("rb") as file:
                yield from _from_zip(file, "", MOST_FILES)
        except BadValue as error:
            raise BadValue(f"{source.name} cannot be used. {error}") from None
        except OSError as error:
            raise BadValue(f"{source} cannot be read: {error.strerror}.") from None
    else:
        yield from _from_disk(source, source.name)


def _files_under(folder: Path) -> list[Path]:
    too_many = BadValue(
        f"{folder} holds more than {MOST_FILES:,} files. Give the hand-ins' own folder."
    )
    found: list[Path] = []
    for home, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if not _CLUTTER.search(name)]
        if OUR_NOTEBOOK in files and Path(home) != folder:
            folders.clear()
            continue
        found += [Path(home, name) for name in files if not _CLUTTER.search(name)]
        if len(found) > MOST_LISTED:
            raise too_many
    paths = {path.relative_to(folder).as_posix(): path for path in found}
    wanted = paths.keys() - passed_over({name: _modified(path) for name, path in paths.items()})
    if len(wanted) > MOST_FILES:
        raise too_many
    return sorted(paths[name] for name in wanted)


def _modified(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0


def _from_disk(path: Path, name: str) -> Iterator[Upload]:
    upload = _named(name, 0)
    try:
        upload = upload._replace(modified=path.stat().st_mtime)
        if path.suffix.lower() == ".zip" and path.is_file():
            with path.open("rb") as file:
                most = MOST_INNER_FILES if upload.uploader.account else MOST_FILES
                yield from _from_zip(file, f"{name}/", most)
        else:
            yield upload._replace(data=read_bytes(path, LARGEST_UPLOAD))
    except BadValue as error:
        yield upload._replace(problem=str(error))
    except OSError as error:
        yield upload._replace(problem=f"The file cannot be read: {error.strerror}.")


def _named(name: str, modified: float) -> Upload:
    label = unicodedata.normalize("NFC", UNPRINTABLE.sub("?", name))[-400:]
    return Upload(label, uploader_of(label), modified)


def _from_zip(file: BinaryIO, prefix: str, most: int) -> Iterator[Upload]:
    too_many = BadValue(f"The zip has more than {most:,} files in it.")
    # Folders are entries too.
    if _claims_more_than(file, 2 * most):
        raise too_many
    try:
        archive = ZipFile(file)
    except _UNREADABLE:
        raise BadValue("It is not a zip, or was cut short. Download it again.") from None
    with archive:
        entries = [(_name_of(entry), entry) for entry in archive.infolist()]
        entries = [(n, e) for n, e in entries if not n.endswith("/") and not _CLUTTER.search(n)]
        passed = passed_over({name: _time_of(entry) for name, entry in entries})
        entries = [(name, entry) for name, entry in entries if name not in passed]
        if len(entries) > most:
            raise too_many
        inner = most == MOST_INNER_FILES
        limit = LARGEST_UPLOAD if inner else LARGEST_ZIP_CONTENT
        if sum(entry.file_size for _, entry in entries if not _refusal(entry)) > limit:
            raise BadValue(f"The zip unpacks to more than the limit of {limit // MEGABYTE:,} MB.")
        for name, entry in entries:
            upload = _named(prefix + name, _time_of(entry))
            try:
                data = _read(archive, entry)
                if name.lower().endswith(".zip") and not inner:
                    yield from _from_zip(io.BytesIO(data), f"{upload.name}/", MOST_INNER_FILES)
                else:
                    yield upload._replace(data=data)
            except BadValue as error:
                yield upload._replace(problem=str(error))


def _claims_more_than(file: BinaryIO, most: int) -> bool:
    """From the zip's last record alone, since listing a million entries would take long."""
    file.seek(max(0, file.seek(0, os.SEEK_END) - 66_000))
    tail = file.read()
    if (start := tail.rfind(b"PK\x06\x06")) >= 0 and tail[start + 56 : start + 60] == b"PK\x06\x07":
        count, listing = struct.unpack_from("<QQ", tail, start + 32)
    elif 0 <= (start := tail.rfind(b"PK\x05\x06")) <= len(tail) - 22:
        count, listing = struct.unpack_from("<HL", tail, start + 10)
    else:
        return False
    return bool(count > most or listing > 600 * most)


def _name_of(entry: ZipInfo) -> str:
    name = entry.filename
    if not entry.flag_bits & 0x800:  # many programs write UTF-8 without saying so
        with suppress(UnicodeError):
            name = name.encode("cp437").decode("utf-8")
    return name.replace("\\", "/")


def _time_of(entry: ZipInfo) -> float:
    try:
        return time.mktime((*entry.date_time, 0, 0, -1))
    except (OverflowError, ValueError):
        return 0


def _refusal(entry: ZipInfo) -> str:
    if entry.file_size > LARGEST_UPLOAD:
        return f"The file is larger than the limit of {LARGEST_UPLOAD // MEGABYTE} MB."
    if entry.file_size > max(MEGABYTE // 10, MOST_COMPRESSION * entry.compress_size):
        return "The file unpacks to far more than any hand-in of its size."
    if entry.flag_bits & 1:
        return "The file is locked with a password."
    # Python unpacks the other methods without heeding a limit.
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        return "The file is packed by an unusual method. Unpack the zip, and mark the folder."
    return ""


def _read(archive: ZipFile, entry: ZipInfo) -> bytes:
    if refusal := _refusal(entry):
        raise BadValue(refusal)
    try:
        with archive.open(entry) as file:
            return file.read(entry.file_size + 1)
    except _UNREADABLE:
        raise BadValue("The file is damaged inside the zip. Download the zip again.") from None
