"""Figures cut down to what a medium can hold, with every text made safe to print. A caption says what was cut."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, partial
from itertools import islice
from typing import NamedTuple, TypeVar, cast

from .kinds import Branch, Figure, Grid, Network, Note, Tree


class Room(NamedTuple):
    rows: int
    columns: int
    leaves: int
    vertices: int
    characters: int  # in one cell, node or edge


EVERYTHING = Room(*[1 << 60] * 5)
# What one picture can hold and still be read on a printed page.
PICTURE = Room(rows=40, columns=18, leaves=32, vertices=64, characters=200)
_EDGES_PER_VERTEX = 6
Kind = TypeVar("Kind", bound=Figure)


def visible(text: str, most: int = EVERYTHING.characters) -> str:
    """The text with control characters, and others that print nothing, spelled as Python spells them."""
    if len(text) > most:
        text = text[: most - 1] + "…"
    return text if text.isprintable() else "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def summarise(figure: Kind, room: Room) -> Kind:
    return cast(Kind, _cut(figure, room))


def _cut(figure: Figure, room: Room) -> Figure:
    match figure:
        case Grid():
            return _grid(figure, room)
        case Tree():
            return _tree(figure, room)
        case Network():
            return _network(figure, room)
    return Note(visible(figure.text))


def _caption(caption: str, *parts: tuple[int, int, str]) -> str:
    cuts = [f"{shown:,} of {total:,} {what}" for shown, total, what in parts if shown < total]
    return visible(caption) + (f" (showing {' and '.join(cuts)})" if cuts else "")


def _grid(grid: Grid, room: Room) -> Grid:
    # The first column names the row, and the marked ones are the point of the figure.
    ranked = sorted(range(len(grid.header)), key=lambda column: column > 0 and column not in grid.marked)
    columns = sorted(ranked[: room.columns])

    shown = cache(partial(visible, most=room.characters))

    def cells(row: Sequence[str]) -> list[str]:
        return [shown(row[column]) for column in columns]

    rows = [cells(row) for row in islice(grid.rows, room.rows)]
    caption = _caption(grid.caption, (len(rows), len(grid.rows), "rows"), (len(columns), len(grid.header), "columns"))
    marked = frozenset(place for place, column in enumerate(columns) if column in grid.marked)
    return Grid(caption, cells(grid.header), rows, marked)


def edge_list(network: Network) -> Grid:
    """For where there is no picture."""
    rows = [[kind, " — ".join(network.vertices[v] for v in members)] for kind, members in network.edges]
    joined = {vertex for _, members in network.edges for vertex in members}
    rows += [["none", name] for vertex, name in enumerate(network.vertices) if vertex not in joined]
    return Grid(network.caption, ["edge", "joins"], rows)


def count_leaves(branch: Branch) -> int:
    return sum(count_leaves(child) for _, child in branch.children) or 1


def _tree(tree: Tree, room: Room) -> Tree:
    """As many whole levels as there is room for; if not even one, the root's first children."""
    levels, frontier = 0, [tree.root]
    while any(branch.children for branch in frontier):
        frontier = [child for branch in frontier for _, child in branch.children or [("", branch)]]
        if levels and len(frontier) > room.leaves:
            break
        levels += 1

    def cut(branch: Branch, left: int) -> Branch:
        label = visible(branch.label, room.characters)
        if branch.children and not left:
            return Branch(f"{label} … {count_leaves(branch):,} leaves")
        shown = branch.children[: room.leaves]
        return Branch(label, [(visible(edge, room.characters), cut(child, left - 1)) for edge, child in shown])

    root, total = cut(tree.root, levels), count_leaves(tree.root)
    return Tree(
        visible(tree.caption) + f" (showing the top; it has {total:,} leaves)" * (count_leaves(root) < total), root
    )


def _network(network: Network, room: Room) -> Network:
    """The vertices nearest to the first, and the edges among them."""
    kept: Sequence[int] = range(len(network.vertices))
    if len(kept) > room.vertices:
        kept = _nearest(network, room.vertices)
    number = {vertex: place for place, vertex in enumerate(kept)}
    inside = ((kind, [number[v] for v in members if v in number]) for kind, members in network.edges)
    edges = [(visible(kind, room.characters), members) for kind, members in inside if len(members) > 1]
    del edges[_EDGES_PER_VERTEX * room.vertices :]
    sizes = (len(kept), len(network.vertices), "vertices"), (len(edges), len(network.edges), "edges")
    return Network(
        _caption(network.caption, *sizes), [visible(network.vertices[v], room.characters) for v in kept], edges
    )


def _nearest(network: Network, count: int) -> list[int]:
    edges_at = defaultdict(list)
    for _, members in network.edges:
        for vertex in members:
            edges_at[vertex].append(members)
    reached, unreached = [0], iter(range(len(network.vertices)))
    for vertex in reached:
        near = dict.fromkeys(v for members in edges_at[vertex] for v in members[:count] if v not in reached)
        reached.extend(islice(near, count - len(reached)))
        if len(reached) == count:
            break
        if vertex == reached[-1]:
            reached.append(next(v for v in unreached if v not in reached))
    return reached
