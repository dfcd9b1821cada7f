"""Graphs, whatever their source. The class is the neighbourhoods of the undirected graph."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from ...errors import BadInput
from ..concept_class import ConceptClass
from ..labels import Ints, brief
from .grid import Vocabulary
from .lines import sorted_names
from .options import Reading


class Graph(NamedTuple):
    vertices: Sequence[str]
    ends: Ints  # two positions in `vertices` for each edge

    @classmethod
    def of_ends(cls, names: list[str], ends: Ints, lone: Sequence[str] = ()) -> "Graph":
        """The vertices are the names that the edges use, and `lone`."""
        vertices, members = sorted_names(names, ends.ravel(), lone)
        return cls(vertices, members.reshape(-1, 2))

    @classmethod
    def declared(cls, keys: Sequence[Hashable], names: list[str], edges: Iterable[Iterable[Hashable]]) -> "Graph":
        """From a list of vertices, whose keys the edges use."""
        vertices = Vocabulary[Hashable]()
        vertices.number(keys)
        if len(vertices) < len(keys) or len(set(names)) < len(names):
            raise BadInput("two vertices of the graph have the same name when written as text")
        ends = vertices.number(chain.from_iterable(edges))
        if len(vertices) > len(keys):
            raise BadInput(f"an edge ends at {brief(list(vertices)[len(keys)])}, which is not a vertex")
        return cls(names, ends.reshape(-1, 2))

    def concepts(self, reading: Reading, *options: str) -> ConceptClass:
        """`options` are those that the graph's format has used."""
        reading.only("a graph", "neighbourhoods", *options)
        return neighbourhoods_of(self.vertices, self.ends, is_closed(reading.neighbourhoods))


def is_closed(neighbourhoods: object) -> bool:
    if neighbourhoods not in ("open", "closed", None):
        raise BadInput(f"neighbourhoods must be open or closed, not {brief(neighbourhoods)}")
    return neighbourhoods != "open"


def neighbourhoods_of(vertices: Sequence[str], ends: Ints, closed: bool) -> ConceptClass:
    """A loop puts a vertex in its own open neighbourhood."""
    own = np.arange(len(vertices) * closed, dtype=np.int32)
    owners, columns = (np.concatenate((*sides, own), dtype=np.int32) for sides in (ends.T, ends.T[::-1]))
    concepts = ConceptClass.from_members(len(vertices), vertices, owners, columns)
    concepts.notes = (f"{'closed' if closed else 'open'} neighbourhoods",)
    return concepts
