"""Writes wheels and source archives. The same files give the same bytes."""

import base64
import csv
import gzip
import hashlib
import importlib.metadata
import io
import os
import tarfile
import time
import zipfile
from pathlib import Path

from postc.backend._contents import Files
from postc.backend._project import Project

EARLIEST_ZIP_TIME = 315532800


def timestamp() -> int:
    return max(int(os.environ.get("SOURCE_DATE_EPOCH") or 0), EARLIEST_ZIP_TIME)


def wheel(folder: Path, project: Project, tag: str, files: Files) -> str:
    info = f"{project.file_stem}.dist-info"
    own = {f"{info}/{name}": data for name, data in metadata_files(project, tag).items()}
    files = dict(sorted(files.items())) | own
    files[f"{info}/RECORD"] = record(files, f"{info}/RECORD")
    path = folder / f"{project.file_stem}-{tag}.whl"
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in files.items():
            member = zipfile.ZipInfo(name, time.gmtime(timestamp())[:6])
            member.external_attr = (0o100755 if name.endswith(".so") else 0o100644) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return path.name


def metadata_files(project: Project, tag: str) -> Files:
    metadata = project.metadata
    description = (
        "Wheel-Version: 1.0\n"
        f"Generator: postc {importlib.metadata.version('postc')}\n"
        f"Root-Is-Purelib: {'true' if tag.endswith('-any') else 'false'}\n"
        f"Tag: {tag}\n"
    )
    files = {"METADATA": bytes(metadata.as_rfc822()), "WHEEL": description.encode()}
    files |= {f"licenses/{path.as_posix()}": path.read_bytes() for path in project.licences}
    scripts = {"console_scripts": metadata.scripts, "gui_scripts": metadata.gui_scripts}
    sections = [
        f"[{group}]\n" + "".join(f"{name} = {value}\n" for name, value in points.items())
        for group, points in (scripts | metadata.entrypoints).items()
        if points
    ]
    return files | ({"entry_points.txt": "\n".join(sections).encode()} if sections else {})


def record(files: Files, own_name: str) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for name, data in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
        writer.writerow([name, f"sha256={digest}", len(data)])
    writer.writerow([own_name, "", ""])
    return text.getvalue().encode()


def sdist(folder: Path, project: Project, files: Files) -> str:
    metadata = project.metadata
    if metadata.auto_metadata_version == "2.1":
        metadata.metadata_version = "2.2"
    files = files | {"PKG-INFO": bytes(metadata.as_rfc822())}
    path = folder / f"{project.file_stem}.tar.gz"
    with (
        gzip.GzipFile(path, "wb", mtime=timestamp()) as stream,
        tarfile.open(fileobj=stream, mode="w", format=tarfile.PAX_FORMAT) as archive,
    ):
        for name, data in sorted(files.items()):
            member = tarfile.TarInfo(f"{project.file_stem}/{name}")
            member.size, member.mtime = len(data), timestamp()
            archive.addfile(member, io.BytesIO(data))
    return path.name
