"""Which names an output may have. A command asks before its work starts, and again as it writes."""

import os
import stat
from collections.abc import Callable, Iterable
from itertools import count
from pathlib import Path

from ...classes.load import input_files
from ...errors import BadInput
from ...figures.pages import PAGES
from ..sources import Source

Name = str | os.PathLike[str]
_NEVER_WRITTEN = (".pdf", ".png", ".jpg", ".jpeg")
_TEXTS = (".csv", ".tsv", ".txt", ".md", ".gz", ".cnf")


def files_of(*names: object) -> tuple[str, ...]:
    """Those that are paths, as they can be found from any working directory."""
    return tuple(os.path.realpath(name) for name in names if isinstance(name, str | os.PathLike))


def class_files(concepts: object) -> tuple[str, ...]:
    """The files behind a CLASS, with "-" for standard input. A class that is already in memory has none."""
    name = concepts.name if isinstance(concepts, Source) else concepts
    if not isinstance(name, str | os.PathLike):
        return ()
    files = input_files(name) if isinstance(name, str) else [os.path.expanduser(name)]
    return tuple(file if file == "-" else os.path.realpath(file) for file in files if "\0" not in file)


def same_file(one: Name, other: Name | int) -> bool:
    """Whether both exist and are one stored file. Writing to a terminal or a pipe replaces nothing."""
    try:
        status = os.stat(one)
        return stat.S_ISREG(status.st_mode) and os.path.samestat(status, os.stat(other))
    except OSError:
        return False


def require_writable(output: Name, inputs: Iterable[str] = ()) -> None:
    """Refuse an output that cannot be written, or that would replace an input under any of its names."""
    folder = os.path.dirname(os.path.realpath(output))
    if os.path.exists(output):
        # A stored file is replaced by a draft beside it, so its folder must be writable too.
        fits = not os.path.isdir(output) and os.access(output, os.W_OK)
        fits = fits and (not os.path.isfile(output) or os.access(folder, os.W_OK))
    else:
        fits = bool(os.path.basename(output)) and os.path.isdir(folder) and os.access(folder, os.W_OK)
    if not fits:
        raise BadInput(f"cannot write {output}: it must be a file in a folder that exists and is writable")
    require_no_input(output, inputs)


def require_no_input(output: Name, inputs: Iterable[str]) -> None:
    if any(same_file(output, 0 if file == "-" else file) for file in inputs):
        raise BadInput(f"{output} is an input of this command; choose another output")


def require_distinct(*outputs: Name | None) -> None:
    given = [output for output in outputs if output is not None]
    for number, one in enumerate(given):
        for other in given[:number]:
            if same_file(one, other) or (not os.path.exists(one) and os.path.realpath(one) == os.path.realpath(other)):
                raise BadInput(f"{other} and {one} are the same file; the outputs need different files")


def is_page(output: Name) -> bool:
    return Path(output).suffix.lower() in PAGES


def require_certificate_name(output: Name) -> None:
    """A certificate is a zip file, which must not pass for something else."""
    from ...classes.readers.formats import format_of

    suffix = Path(output).suffix.lower()
    if not is_page(output) and (suffix in _TEXTS + _NEVER_WRITTEN or format_of(os.fspath(output))):
        raise BadInput(
            f"cannot write {output}: a certificate is not a {suffix} file; "
            "end the name with .cert, or with .html, .svg or .tex for a page"
        )


def require_class_name(output: Name) -> None:
    if (suffix := Path(output).suffix.lower()) in (*PAGES, *_NEVER_WRITTEN, ".cert"):
        raise BadInput(f"cannot write {output}: a class is not a {suffix} file; end the name with .csv")


def holds_something(path: Name) -> bool:
    return os.path.isfile(path) and os.path.getsize(path) > 0


def beside(path: Name, taken: Callable[[Path], bool] = os.path.lexists) -> Path:
    """A free name for what a stopped run must not put at `path`: c_stopped.cert, then c_stopped2.cert, and so on."""
    stem, dot, suffixes = Path(path).name.partition(".")
    names = (Path(path).with_name(f"{stem}_stopped{n if n > 1 else ''}{dot}{suffixes}") for n in count(1))
    return next(name for name in names if not taken(name))


def set_aside(path: Name, other: Name, why: str) -> str:
    """What to tell the user after writing `other` in place of `path`."""
    return f"{path} is left as it was, since {why}; the stopped run's result is in {other}"
