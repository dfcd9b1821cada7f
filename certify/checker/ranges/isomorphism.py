"""That no two listed classes are isomorphic: colour refinement, with a case analysis where it stalls."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from ..errors import Rejected
from .scope import Pattern

Graph = dict[Any, list[Any]]
Colours = dict[Any, int]


def _graph(words: set[Pattern], relabel: bool) -> tuple[Graph, Colours]:
    """Words are joined to their cells and cells to their points. A cell's colour is its code, where that must stay."""
    graph: Graph = defaultdict(list)
    colours: Colours = {}
    for word in words:
        colours["word", word] = -3
        for x, a in enumerate(word):
            for end in [("word", word)] if ("cell", x, a) in colours else [("word", word), ("point", x)]:
                graph["cell", x, a].append(end)
                graph[end].append(("cell", x, a))
            colours["point", x], colours["cell", x, a] = -4, min(a, 0) if relabel else a
    return graph, colours


def _refined(graph: Graph, colours: Colours) -> Colours:
    # An isomorphism keeps these colours even if hashes collide, so different colours do prove that there is none.
    while True:
        finer = {v: hash((colour, *sorted(colours[u] for u in graph[v]))) for v, colour in colours.items()}
        if len(set(finer.values())) <= len(set(colours.values())):
            return finer
        colours = finer


def _may_match(first: Graph, ours: Colours, second: Graph, theirs: Colours) -> bool:
    cases = [(ours, theirs)]
    while cases:
        ours, theirs = _refined(first, cases[-1][0]), _refined(second, cases.pop()[1])
        sizes = Counter(ours.values())
        if sizes != Counter(theirs.values()):
            continue
        [(colour, size)] = sizes.most_common(1)
        if size == 1:
            return True
        # An isomorphism would send one vertex of this colour to some vertex of this colour.
        mark = hash((colour, len(sizes)))
        marked = {**ours, next(v for v in ours if ours[v] == colour): mark}
        cases += [(marked, {**theirs, v: mark}) for v in theirs if theirs[v] == colour]
    return False


def require_distinct(classes: Sequence[set[Pattern]], relabel: bool) -> None:
    """Reject if permuting the points, and with `relabel` each point's labels, turns one class into another."""
    alike: dict[tuple[int, ...], list[tuple[int, Graph, Colours]]] = defaultdict(list)
    for number, words in enumerate(classes):
        graph, colours = _graph(words, relabel)
        colours = _refined(graph, colours)
        rivals = alike[tuple(sorted(colours.values()))]
        for other, its_graph, its_colours in rivals:
            if _may_match(graph, colours, its_graph, its_colours):
                raise Rejected(f"classes {other} and {number} are isomorphic")
        rivals.append((number, graph, colours))
