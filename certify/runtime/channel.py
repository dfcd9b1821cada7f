"""Messages between a process and a worker that it started. Files cross as descriptors, so proofs are not copied."""

import copyreg
import io
import os
import pickle
import select
import socket
import struct
import threading
from collections import deque
from collections.abc import Callable, Mapping
from typing import IO, Any, TypeVar, cast

import numpy as np

from ..certificates.opening import Archive
from .spool import File

Owner = TypeVar("Owner")
Recipe = tuple[Callable[..., object], tuple[object, ...]]  # for pickle: a function, and its arguments
_HEADER = struct.Struct("<?Q")  # of a frame: whether it is a message or an array of the next one, and its size
_FILES_AT_ONCE, _LARGE = 200, 1 << 16
_reading = threading.local()


class Channel:
    def __init__(self, end: socket.socket) -> None:
        self.socket = end
        self._bytes, self._files, self._arrays = bytearray(), deque[File](), list[memoryview]()
        self._unfilled = memoryview(b"")  # the part of the last array that has not yet arrived

    def send(self, message: object) -> None:
        files, arrays, stream = list[File](), list[memoryview](), io.BytesIO(bytes(_HEADER.size))

        def by_descriptor(file: File) -> Recipe:
            files.append(file)
            return _next_file, ()

        def within(buffer: pickle.PickleBuffer) -> bool:
            """A large array goes ahead of the pickle, straight from its own memory to that of its copy."""
            if (array := buffer.raw()).nbytes >= _LARGE:
                arrays.append(array)
            return array.nbytes < _LARGE

        stream.seek(_HEADER.size)
        pickler = pickle.Pickler(stream, pickle.HIGHEST_PROTOCOL, buffer_callback=within)
        pickler.dispatch_table = {**copyreg.dispatch_table, File: by_descriptor, Archive: _archive_parts}
        pickler.dump(message)
        for start in range(0, len(files), _FILES_AT_ONCE):
            descriptors = [file.descriptor for file in files[start : start + _FILES_AT_ONCE]]
            socket.send_fds(self.socket, [_HEADER.pack(True, 0)], descriptors)
        for array in arrays:
            self.socket.sendall(_HEADER.pack(False, array.nbytes))
            self.socket.sendall(array)
        frame = stream.getbuffer()
        _HEADER.pack_into(frame, 0, True, len(frame) - _HEADER.size)
        self.socket.sendall(frame)

    def ready(self, seconds: float) -> bool:
        return bool(ready({self: self}, seconds))

    def read(self) -> list[Any]:
        """Wait for some bytes, and return the messages that they complete. Raises EOFError if the other end is gone."""
        try:
            if self._unfilled and (count := self.socket.recv_into(self._unfilled)):
                self._unfilled = self._unfilled[count:]
                return []
            data, descriptors, _, _ = socket.recv_fds(self.socket, _LARGE, _FILES_AT_ONCE)
        except ConnectionError:
            raise EOFError from None
        if not data:
            raise EOFError
        for descriptor in descriptors:
            os.set_inheritable(descriptor, False)
            self._files.append(File(descriptor))
        self._bytes += data
        messages, _reading.files = [], self._files
        while len(self._bytes) >= _HEADER.size:
            is_message, size = _HEADER.unpack_from(self._bytes)
            end = _HEADER.size + size
            if not is_message:
                array, arrived = np.empty(size, np.uint8).data, self._bytes[_HEADER.size : end]
                array[: len(arrived)], self._unfilled = arrived, array[len(arrived) :]
                self._arrays.append(array)
            elif len(self._bytes) < end:
                break
            elif size:
                arrays, self._arrays, self._unfilled = self._arrays, [], memoryview(b"")
                messages.append(pickle.loads(memoryview(self._bytes)[_HEADER.size : end], buffers=arrays))
            del self._bytes[:end]
        return messages


def ready(owners: Mapping[Channel, Owner], seconds: float | None = None) -> list[Owner]:
    """Wait that long at most for some channels to have bytes to read, and return their owners."""
    # Unlike select, poll takes descriptors of any size.
    poll, by_descriptor = select.poll(), {channel.socket.fileno(): owner for channel, owner in owners.items()}
    for descriptor in by_descriptor:
        poll.register(descriptor, select.POLLIN)
    return [by_descriptor[descriptor] for descriptor, _ in poll.poll(seconds and 1000 * max(seconds, 0))]


def _next_file() -> File:
    return _reading.files.popleft()


class _Archive(Archive):
    """A certificate that another process opened. It stays the same file even if its path is given to another."""

    def __init__(self, file: File) -> None:
        super().__init__(file.blob().open())
        self._file = file

    def __reduce__(self) -> Recipe:
        return _Archive, (self._file,)


def _archive_parts(archive: Archive) -> Recipe:
    source = cast(IO[bytes], archive.fp)
    return (Archive, (source,)) if isinstance(source, io.BytesIO) else (_Archive, (File(os.dup(source.fileno())),))
