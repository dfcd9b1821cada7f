"""From whatever names a class to the class."""

import os
import re

from ..errors import BadInput
from .concept_class import ConceptClass
from .families import NAMES
from .labels import suggestion
from .readers.options import PLAIN


def load(source: object, **options: object) -> ConceptClass:
    """The class in a file ("-" is standard input), named by an expression such as "intervals(13)", or held in a list
    of rows or sets, an array, a DataFrame, a sparse matrix or a graph.

    The options are those of the command line: `header=False` is `--no-header`, and so on.
    """
    reading = PLAIN.changed(options) if options else PLAIN
    if isinstance(source, ConceptClass):
        if reading.given:
            raise BadInput("reading options do not apply to a class that is already loaded")
        return source
    if not isinstance(source, str | os.PathLike):
        if not reading.given and "certify" in getattr(source, "attrs", ()):
            from .views import own_cells

            if cells := own_cells(source):
                return ConceptClass.from_codes(*cells)
        from .readers.objects import read_object

        return read_object(source, reading)
    if isinstance(source, str) and is_expression(source):
        from .expressions import build

        return build(source, reading)
    if isinstance(source, str) and source.isidentifier() and not os.path.exists(source):
        raise BadInput(f"there is no file or family {source[:200]!r}; {suggestion(source, list(NAMES))}")
    from .readers.files import read_file

    return read_file(os.fsdecode(source), reading)


def input_files(source: str) -> list[str]:
    """The files that `load(source)` would open, found without opening any. "-" is standard input."""
    if not is_expression(source):
        return [os.path.expanduser(source)]
    from .expressions import files_in

    return list(dict.fromkeys(map(os.path.expanduser, files_in(source))))


def is_expression(source: str) -> bool:
    looks = source in NAMES or re.match(r"\s*(\[|\w+\s*\((?!.*\.\w+$))", source)
    return bool(looks) and not os.path.exists(source)
