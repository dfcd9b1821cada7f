"""Kernels compiled by numba, and kept on disk. Whatever goes wrong with either, a stand-in is called instead.

numba's own cache is not used: it has no checksum, ignores settings and helpers, and loads from any folder.
"""

import os
import pickle
import stat
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache, partial
from importlib import import_module
from pathlib import Path
from types import CodeType, FunctionType, SimpleNamespace
from typing import Any, Protocol, TypeVar

import numpy as np

from .instructions import teach

Kernel = Callable[..., Any]
Function = TypeVar("Function", bound=Kernel)
_helpers: list[Kernel] = []
_inner: set[Kernel] = set()


class Compilation(Protocol):
    """A variant that is being compiled elsewhere."""

    def pending(self) -> bool: ...

    def wait(self) -> None: ...


# The product sets this. The checker on its own compiles in the thread that needs the code.
elsewhere: "Callable[[Variant], Compilation | None] | None" = None


def helper(function: Function) -> Function:
    """Mark a function that kernels call. Neither may be recursive."""
    _helpers.append(function)
    return function


def inner(function: Function) -> Function:
    """Mark a helper that makes and returns no array. Its arrays and their slices then need no reference counts."""
    _inner.add(function)
    return helper(function)


def in_checker(function: Kernel) -> bool:
    return function.__module__.startswith("certify.checker.")


def interpret(kernel: Kernel, *arguments: Any) -> Any:
    with np.errstate(over="ignore"):
        return kernel(*arguments)


def compiled(
    kernel: Kernel, instead: Callable[..., Kernel | None] | None = None, plain: Kernel | None = None
) -> Kernel:
    """The kernel as machine code, which releases the GIL. A kernel of the checker is bounds-checked.

    `plain` is how to interpret it. When a call finds no code on disk, `instead(variant, plain, arguments)` may name a
    function to call in its place.
    """
    interpreted = plain or partial(interpret, kernel)

    def run(*arguments: Any) -> Any:
        try:
            return _dispatcher(kernel)(*arguments)
        except _Missing as missing:
            variant = missing.args[0]
        if instead and not variant.failed and (substitute := instead(variant, interpreted, arguments)):
            return substitute(*arguments)
        return (_dispatcher(kernel) if variant.build() else interpreted)(*arguments)

    return run if load_numba() else interpreted


@cache
def load_numba() -> Any:
    """None if it is absent, broken or switched off."""
    with suppress(Exception):
        import numba.extending

        return None if vars(numba.config)["DISABLE_JIT"] else numba
    return None


class _Missing(Exception):
    """A call did not start, for want of this variant."""


@cache
def _dispatcher(kernel: Kernel) -> Any:
    """Picks the variant for a call's arguments. It never compiles, since its cache either has the code or raises."""

    def load(signature: Any, context: Any) -> Any:
        variant = variant_of(kernel, signature)
        if not variant.load():
            raise _Missing(variant)
        return variant.code

    dispatcher = load_numba().njit(kernel)
    dispatcher._cache = SimpleNamespace(load_overload=load)
    return dispatcher


class Variant:
    """A kernel for one tuple of argument types. Its file is a checksum, then the code."""

    def __init__(self, kernel: Kernel, signature: Any) -> None:
        from hashlib import sha256

        self.kernel, self.signature, self.failed = kernel, signature, False
        self.code: Any = None
        self.path: Path | None = None
        with suppress(Exception):
            self._target = load_numba().core.registry.cpu_target.target_context
            recipe = _source(kernel, teach.__wrapped__, _options), in_checker(kernel), signature, _settings()
            self._key = sha256(repr((recipe, self._target.codegen().magic_tuple())).encode())
            if folder := cache_folder():
                self.path = folder / f"{kernel.__module__}.{kernel.__name__}.{self._key.hexdigest()[:24]}.nbc"

    def _checksum(self, data: bytes) -> bytes:
        checksum = self._key.copy()
        checksum.update(data)
        return checksum.digest()

    def load(self) -> bool:
        if self.code is None and self.path:
            with suppress(Exception):
                data = self.path.read_bytes()
                if _private(self.path) and data[:32] == self._checksum(data[32:]):
                    # Machine code needs the allocator only. A refresh of the target would load the whole compiler.
                    import_module("numba.core.runtime").rtsys.initialize(self._target)
                    self.code = load_numba().core.compiler.CompileResult._rebuild(
                        self._target, *pickle.loads(data[32:])
                    )
        return self.code is not None

    def build(self) -> bool:
        """Load the code, or else compile and store it. False if that fails."""
        with load_numba().core.compiler_lock.global_compiler_lock:
            if not self.failed and not self.load():
                try:
                    self.code = _compile(self.kernel, self.signature)
                except Exception as error:
                    self.failed = True
                    warnings.warn(f"cannot compile {self.kernel.__name__}, so it will be slow: {error}", stacklevel=1)
                with suppress(Exception):
                    self._store(load_numba().core.serialize.dumps(self.code._reduce()))
        return not self.failed

    def _store(self, data: bytes) -> None:
        # A file that is still being written, or never finished, fails its checksum.
        if self.path and not self.code.library.has_dynamic_globals:
            self.path.unlink(missing_ok=True)
            with open(self.path, "xb", opener=partial(os.open, mode=0o600)) as file:
                file.write(self._checksum(data) + data)


variant_of = cache(Variant)


def _options(function: Kernel) -> dict[str, Any]:
    counted = function not in _inner
    return {
        "boundscheck": in_checker(function),
        "error_model": "numpy",
        "no_cfunc_wrapper": True,
        "_nrt": counted,
        "forceinline": not counted,
    }


def _compile(kernel: Kernel, signature: Any) -> Any:
    numba = load_numba()
    teach()
    while _helpers:
        function = _helpers.pop()
        numba.extending.register_jitable(**_options(function))(function)
    # NUMBA_BOUNDSCHECK=0 would overrule the option. Reloading now keeps the compiler from reading it anew.
    numba.config.reload_config()
    setting, numba.config.BOUNDSCHECK = numba.config.BOUNDSCHECK, numba.config.BOUNDSCHECK or None
    try:
        dispatcher = numba.njit(kernel, nogil=True, **_options(kernel))
        dispatcher.compile(signature)
        # As if loaded from a file: the metadata belongs to this dispatcher.
        return dispatcher.overloads[signature]._replace(metadata=None)
    finally:
        numba.config.BOUNDSCHECK = setting


def _settings() -> list[Any]:
    """All else that may change the code."""
    numba = load_numba()
    numba.config.reload_config()
    settings = {**vars(numba.config), "BOUNDSCHECK": numba.config.BOUNDSCHECK or None}
    names = [name for name in settings if name.isupper() and "CACHE" not in name and "THREAD" not in name]
    return [sys.version, np.__version__, numba.__version__, *((name, settings[name]) for name in sorted(names))]


def _source(*functions: Any) -> list[Any]:
    """The bytecode and constants of the functions, and of all that they call."""
    parts: list[Any] = []
    found = [(function, function.__code__) for function in functions]
    for function, code in found:
        parts += code.co_code, code.co_names, function.__defaults__, function in _inner
        for value in *code.co_consts, *map(function.__globals__.get, code.co_names):
            if isinstance(value, CodeType):
                found.append((function, value))
            elif isinstance(value, FunctionType) and (value, value.__code__) not in found:
                found.append((value, value.__code__))
            elif isinstance(value, int | float | str | tuple | np.generic | np.ndarray):
                parts.append(value.tolist() if isinstance(value, np.ndarray) else value)
            else:
                parts.append(getattr(value, "_fields", None))
    return parts


@cache
def cache_folder() -> Path | None:
    """The first place that we can write and other users cannot. A checker that runs from an archive keeps nothing."""
    with suppress(OSError):
        for place in _places() if os.path.isfile(__file__) else ():
            with suppress(OSError, RuntimeError):
                folder = place.expanduser().resolve()
                for part in (*reversed(folder.parents), folder):
                    if not part.exists():
                        part.mkdir(0o700, exist_ok=True)
                    if not _private(part, sticky_suffices=part != folder):
                        raise PermissionError(part)
                if os.access(folder, os.W_OK):
                    return folder
    return None


def _places() -> Iterator[Path]:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen, "certify")
    yield Path(__file__).with_name("__pycache__") / "kernels"
    yield Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache", "certify")
    if os.name == "posix":
        import tempfile

        yield Path(tempfile.gettempdir(), f"certify-{os.geteuid()}")


def _private(path: Path, sticky_suffices: bool = False) -> bool:
    """In a sticky folder, such as /tmp, others may add entries but cannot replace ours."""
    status = path.lstat()
    shared = status.st_mode & 0o022 and not (sticky_suffices and status.st_mode & stat.S_ISVTX)
    return os.name != "posix" or (status.st_uid in (0, os.geteuid()) and not shared)
