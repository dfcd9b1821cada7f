"""Certificates as people make them: unzipped, zipped again with a folder around, or typed as bare witnesses.

Nothing here is trusted. It builds an ordinary certificate, which the checker then judges like any other.
"""

import codecs
import io
import os
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

from ..checker import fields
from ..checker.blob import MAX_JSON_BYTES, Blob, names_member, parse_json
from ..checker.certificate import DAMAGE, INDEX, Certificate, members_of
from ..checker.errors import BadInput, Rejected
from ..classes.concept_class import ConceptClass


def read_certificate(source: Any, concepts: ConceptClass | None) -> Certificate:
    """The certificate in a file, a folder, or Python's form of the JSON. A bare witness is about `concepts`."""
    if isinstance(source, Certificate):
        return source
    if isinstance(source, dict | list):
        return _from_json(source, concepts)
    if not isinstance(source, str | os.PathLike):
        raise BadInput(f"{fields.brief(source)} is not a certificate, a path, a result or a witness as a dict")
    path = Path(source)
    try:
        if path.is_dir():
            path /= "certificate.cert" if (path / "certificate.cert").exists() else INDEX
        with open(path, "rb") as file:
            start = file.peek(64).removeprefix(codecs.BOM_UTF8).lstrip()
            if start.startswith(b"PK") or not (path.suffix == ".json" or start.startswith((b"{", b"["))):
                return _from_archive(path)
            data = file.read(MAX_JSON_BYTES)
        find = partial(_file_in, path.parent, cache(lambda: set(os.listdir(path.parent))))
        return _from_json(_document(data, path.name, find), concepts)
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}") from None


def _from_json(document: Any, concepts: ConceptClass | None) -> Certificate:
    if type(document) is dict and "format" in document:
        return Certificate(document)
    from .witness import translate

    return translate(document, concepts)


def _document(data: bytes, what: str, find: Callable[[str], Blob | None]) -> Any:
    def resolve(record: dict[str, Any]) -> Any:
        if not names_member(record):
            return record
        name = record["member"]
        if (blob := find(name)) is None:
            raise Rejected(f"the member {fields.brief(name)} is missing")
        if (suffix := name.rpartition(".")[2]).isalnum():
            blob.suffix = suffix
        return blob

    return parse_json(data, what, resolve)


def _file_in(folder: Path, names: Callable[[], set[str]], name: str) -> Blob | None:
    """A name that leads out of the folder finds nothing."""
    file = (folder / name).absolute()
    if name not in names() or file.is_symlink() or not file.is_file():
        return None
    return Blob(partial(io.FileIO, file), file.stat().st_size)


def _from_archive(path: Path) -> Certificate:
    """Zipping a folder puts its name before every member, and a file manager adds files of its own."""
    members = members_of(path)
    indexes = [name for name in members if name.rpartition("/")[2] == INDEX]
    littered = any(name.startswith("__MACOSX/") or name.endswith(".DS_Store") for name in members)
    if len(indexes) != 1 or not (littered or indexes != [INDEX]):
        return Certificate.of(members)
    folder = indexes[0].removesuffix(INDEX)
    inside = {name.removeprefix(folder): blob for name, blob in members.items() if name.startswith(folder)}
    try:
        return Certificate(_document(inside[INDEX].read(INDEX, MAX_JSON_BYTES), INDEX, inside.get))
    except DAMAGE as error:
        raise Rejected(f"{INDEX} is damaged: {error}") from None
