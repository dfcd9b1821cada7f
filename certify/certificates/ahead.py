"""Compressing a certificate's members before the rest of it is known, on a core that would be idle."""

import threading
import zlib
from collections.abc import Iterable
from types import SimpleNamespace
from typing import IO
from weakref import WeakKeyDictionary

from ..checker.core.archive import Blob

LEVEL = 1
_deflated: WeakKeyDictionary[Blob, tuple[threading.Thread, list[bytes]]] = WeakKeyDictionary()


def deflate_ahead(blobs: Iterable[Blob]) -> None:
    results = {blob: list[bytes]() for blob in blobs}

    def deflate() -> None:
        for blob, result in results.items():
            result.append(zlib.compress(blob.read(), LEVEL, wbits=-15))

    thread = threading.Thread(target=deflate, daemon=True)
    thread.start()
    _deflated.update({blob: (thread, result) for blob, result in results.items()})


def use_deflated(blob: Blob, member: IO[bytes]) -> None:
    """Spare a zip file's new member the work that has been done. It still takes the checksum from the blob itself."""
    if blob in _deflated:
        thread, result = _deflated[blob]
        thread.join()
        if result:
            # zipfile has no public way to take bytes that are already compressed.
            vars(member)["_compressor"] = SimpleNamespace(compress=lambda data: b"", flush=lambda: result[0])
