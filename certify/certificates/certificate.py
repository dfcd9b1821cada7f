"""A certificate as Python holds it, and saving it."""

import json
import os
import shutil
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, Self

from ..checker.core.archive import INDEX, Blob
from ..checker.core.errors import BadInput
from ..checker.core.verdict import FORMAT
from .ahead import LEVEL, use_deflated
from .blobs import blob_of
from .opening import document_of, members_in


class Certificate:
    """The contents of `certificate.json`, with a Blob wherever it names a member."""

    def __init__(self, document: Any) -> None:
        self.document = document

    @classmethod
    def about(cls, subject: str, content: Mapping[str, object]) -> Self:
        return cls({"format": FORMAT, "about": subject, **content})

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        return cls(document_of(members_in(path)))

    def save(self, path: str | os.PathLike[str]) -> None:
        blobs: dict[str, Blob] = {}

        def plain(value: object, field: str) -> object:
            if isinstance(value, Blob):
                suffix = value.name.rpartition(".")[2]
                stem = field if field.isidentifier() else "part"
                name = f"{len(blobs)}-{stem}.{suffix if suffix.isalnum() else 'bin'}"
                blobs[name] = value
                return {"member": name}
            if type(value) is dict:
                return {key: plain(entry, key) for key, entry in value.items()}
            return [plain(entry, field) for entry in value] if type(value) is list else value

        index = blob_of(_layout(plain(self.document, ""), "").encode())
        with replacing(path) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=LEVEL) as archive:
            for name, blob in {INDEX: index, **blobs}.items():
                with blob.open() as source, archive.open(name, "w", force_zip64=blob.size > 1 << 30) as target:
                    use_deflated(blob, target)
                    shutil.copyfileobj(source, target, 1 << 20)


def _layout(value: object, indent: str) -> str:
    """JSON with the outer levels spread over lines, and whatever is short or deep kept on one."""
    line = json.dumps(value)
    if len(line) <= 100 or len(indent) > 6 or not isinstance(value, dict | list):
        return line
    inner = indent + " "
    if isinstance(value, dict):
        entries = [f"{inner}{json.dumps(key)}: {_layout(entry, inner)}" for key, entry in value.items()]
    elif any(type(entry) in (dict, list) for entry in value):
        entries = [inner + _layout(entry, inner) for entry in value]
    else:
        return line
    return f"{line[0]}\n" + ",\n".join(entries) + f"\n{indent}{line[-1]}"


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[IO[bytes]]:
    """A file that takes the place of `path` only once it is whole."""
    target = Path(path).resolve()
    draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.part")
    try:
        if target.exists() and not target.is_file():
            # Renaming over a device or a pipe would destroy it.
            with open(path, "wb") as file:
                yield file
            return
        try:
            with open(draft, "xb") as file:
                yield file
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror or error}") from None
