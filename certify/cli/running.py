"""Reading the class that a command names, and calling a verb with a progress display."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TypeVar

from ..asking.keeping.paths import is_page
from ..asking.sources import Source, read
from ..classes.concept_class import ConceptClass
from ..classes.readers.options import Reading
from ..errors import Interrupted
from ..machine import in_process
from ..quantities.halfspaces.space import dimension_in
from ..runtime.crew import stand_by
from ..runtime.options import Options
from ..runtime.supervisor import ON_TICK
from .reading import summary

Result = TypeVar("Result")
_QUIET_SECONDS = 0.7
_SLOW_TO_SAVE = 100_000  # stored cells


@contextmanager
def progress_line(doing: str = "starting") -> Iterator[Callable[[str], None] | None]:
    """A function that sets the text of a line on the terminal. The line appears only once the run proves long."""
    if not sys.stderr.isatty():
        yield None
        return
    started, shown, display = time.monotonic(), "", None

    def set_text(text: str) -> None:
        nonlocal doing
        doing = text

    def draw(note: str) -> None:
        nonlocal shown, display
        seconds = time.monotonic() - started
        line = f"{int(seconds) // 60}:{int(seconds) % 60:02}  {doing}" + (f"  ({note})" if note else "")
        if seconds < _QUIET_SECONDS or line == shown:
            return
        from rich.console import Console
        from rich.live import Live
        from rich.text import Text

        # With no thread of its own, the display does not stand in the way of forking a worker.
        display = display or stack.enter_context(Live(console=Console(stderr=True), transient=True, auto_refresh=False))
        display.update(Text(shown := line), refresh=True)

    with ExitStack() as stack:
        stack.callback(ON_TICK.reset, ON_TICK.set(draw))
        yield set_text


def class_to_read(source: str | None, options: dict[str, object], output: str | None = None) -> Source | str | None:
    """A CLASS for a verb to read once its clock has started. This takes the reading options out of `options`."""
    reading = {name: options.pop(name, None) for name in Reading._fields}
    if source is None or dimension_in(source):
        return source  # Half-spaces are infinite, so only their name can be passed on.

    def announce(concepts: ConceptClass) -> None:
        print(f"read {summary(concepts)}", file=sys.stderr, flush=True)
        slow_to_save = output and not is_page(output) and concepts.nonzero > _SLOW_TO_SAVE
        if slow_to_save and options["jobs"] != 1 and not in_process():
            stand_by(1)  # Beside a thread, the worker could not be forked.
            concepts.store_ahead()

    return Source(source, reading, announce)


def class_read(source: str, options: dict[str, object]) -> object:
    """For a verb that has no limits."""
    concepts = class_to_read(source, options)
    return read(concepts, Options()) if isinstance(concepts, Source) else concepts


def watched(verb: Callable[..., Result], *arguments: object, **options: object) -> tuple[Result, bool]:
    """Call a verb with progress on the terminal. Return its result, and whether Ctrl-C cut it short."""
    try:
        with progress_line() as progress:
            return verb(*arguments, progress=progress, **options), False
    except Interrupted as interruption:
        if interruption.result is None:
            raise
        return interruption.result, True
