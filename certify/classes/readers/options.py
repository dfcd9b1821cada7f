"""The reading options. None leaves a matter to the rules."""

from contextvars import ContextVar
from typing import Any, NamedTuple

from ...errors import BadInput
from ..labels import brief, suggestion

FOR_TEXT = ("markdown", "mtx", "cxt", "hmetis", "graph6", "dimacs", "konect", "metis", "gml", "graphml")
FORMATS = ("table", "words", "long", "sets", "edges", "weighted-edges", "json", "npy", "xlsx", *FOR_TEXT)
CHOICES = {"input_format": FORMATS, "neighbourhoods": ("closed", "open"), "blank": ("skip", "set")}
# The first line of a file whose names or labels the rules would change or doubt.
VERBATIM = "# certify: exact cells under a header. A leading apostrophe marks percent-encoded text."
_TYPES: dict[str, tuple[type, ...]] = {"skip": (int,), "delimiter": (str,), "encoding": (str,), "sheet": (str,)}
_TYPES["empty"] = (str, int, bool)
_DELIMITERS = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}


class Reading(NamedTuple):
    input_format: str | None = None
    header: bool | None = None
    row_names: bool | None = None
    transpose: bool | None = None
    delimiter: str | None = None
    skip: int | None = None
    comments: bool | None = None
    empty: str | None = None
    any_labels: bool | None = None
    neighbourhoods: str | None = None
    blank: str | None = None
    sheet: str | None = None
    encoding: str | None = None

    def changed(self, options: dict[str, Any]) -> "Reading":
        options = {name: value for name, value in options.items() if value is not None}
        for name, value in options.items():
            if name not in self._fields:
                raise BadInput(f"there is no reading option {brief(name)}; {suggestion(name, self._fields)}")
            if name in CHOICES:
                if value not in CHOICES[name]:
                    raise BadInput(f"{name} must be one of {', '.join(CHOICES[name])}, not {brief(value)}")
            elif type(value) not in _TYPES.get(name, (bool,)) or (name == "skip" and value < 0):
                raise BadInput(f"{name} cannot be {brief(value)}")
        if "delimiter" in options:
            mark = options["delimiter"] = _DELIMITERS.get(options["delimiter"], options["delimiter"])
            if len(mark) != 1 or not mark.isascii() or mark in '"\r\n\0':
                raise BadInput(f"the delimiter must be one ASCII character, or tab or space, not {brief(mark)}")
        if "empty" in options:
            options["empty"] = str(options["empty"])
        return self._replace(**options)

    @property
    def given(self) -> list[str]:
        return [_flag(name) for name, value in zip(self._fields, self) if value is not None]

    @property
    def for_edges(self) -> tuple[str, ...]:
        """The option that applies if rows are read as edges."""
        return ("neighbourhoods",) if self.input_format in ("edges", "weighted-edges") else ()

    def only(self, kind: str, *names: str) -> None:
        """Refuse the options that would have no effect, since their user expects one."""
        for name, value in zip(self._fields, self):
            if value not in (None, False) and name not in (*names, "input_format", "transpose", "encoding"):
                raise BadInput(f"{_flag(name)} does not apply to {kind}")


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


PLAIN = Reading()
# The options for the files that a construction names.
FOR_FILES = ContextVar("reading", default=PLAIN)
