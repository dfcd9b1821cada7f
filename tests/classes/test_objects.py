import random

import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.sparse

import certify
from certify.checker.core.table import read_table

WARMUTH = certify.load("warmuth()")
ARRAY = np.array(WARMUTH.dense)
SETS = [set(row.nonzero()[0].tolist()) for row in ARRAY]


@pytest.mark.parametrize(
    "source",
    [
        ARRAY,
        ARRAY > 0,
        ARRAY * 2.0 - 1,
        ARRAY.astype(str),
        list(ARRAY),
        ARRAY.tolist(),
        ["".join(row) for row in WARMUTH.rows],
        set(WARMUTH.rows),
        (row for row in WARMUTH.rows),
        SETS,
        set(map(frozenset, SETS)),
        pd.DataFrame(ARRAY),
        pd.DataFrame(ARRAY).astype({0: bool, 1: float, 2: "Int64", 3: "category"}),
        pd.DataFrame(ARRAY).assign(name=list("abcdefghij")),
        scipy.sparse.csc_matrix(ARRAY),
        scipy.sparse.coo_array(ARRAY > 0),
    ],
)
def test_warmuths_class_in_every_container(source):
    concepts = certify.load(source)
    assert sorted(concepts.dense.tolist()) == ARRAY.tolist()
    assert [result.value for result in certify.measure(concepts, "size", "vc", "littlestone")] == [10, 2, 3]


@pytest.mark.parametrize("size", [1, 8, 100, 3000])
@pytest.mark.parametrize("labels", [[0, 1], [-1, 1], [5], [0, 2, 10, "*"], ["*"], [-100, 100, 7], [3, 10**12]])
def test_rows_keep_their_first_appearance_and_labels_are_sorted(size, labels):
    rng = random.Random(size)
    rows = [rng.choices(labels, k=5) for _ in range(size)]
    expected = list(dict.fromkeys(tuple(map(str, row)) for row in rows))
    sources = [rows, np.array(rows)]
    if "*" not in labels:
        sources += [np.array(rows, float), scipy.sparse.csr_array(rows), pd.DataFrame(rows)]
        sources += [np.array(rows, np.int8)] if max(labels) < 128 else []
    for source in sources:
        concepts = certify.load(source)
        read_table(concepts.in_place())
        assert (concepts.rows, concepts.merged) == (expected, size - len(expected))
        assert list(concepts.labels) == sorted(concepts.labels, key=int)


def test_graphs_keep_lone_vertices_and_forget_directions():
    graph = nx.MultiDiGraph([("a", "b"), ("a", "b"), ("c", "b")])
    graph.add_node("d")
    assert certify.load(graph).dense.tolist() == [[1, 1, 0, 0], [1, 1, 1, 0], [0, 1, 1, 0], [0, 0, 0, 1]]
    assert certify.load(graph, neighbourhoods="open").dense.tolist() == [[0, 1, 0, 0], [1, 0, 1, 0], [0, 0, 0, 0]]


def test_a_sparse_matrix_stays_sparse():
    concepts = certify.load(scipy.sparse.eye_array(200_000))
    assert (concepts.size, len(concepts.codes)) == (200_000, 200_000)


def test_a_frame_is_transposed_with_its_index():
    concepts = certify.load(pd.DataFrame([[0, 1, 1], [0, 1, 0]], index=["p", "q"]), transpose=True)
    assert (concepts.points, concepts.size) == (("p", "q"), 3)


@pytest.mark.parametrize(
    "source, message",
    [
        ([], "at least one"),
        (np.zeros((0, 3)), "at least one"),
        (pd.DataFrame(), "at least one"),
        ([[0, 1], [1]], "row 1 has 1 cells"),
        ([0, 1], "list of rows"),
        (["0,1", "1,1"], "one character for each point"),
        ([[[0], [1]]], "container"),
        ([{1}, [0, 1]], "not a set"),
        ([{1, "1"}], "same name"),
        (np.zeros(3), "shape"),
        (np.full((40, 40), np.nan), "--empty"),
        (np.ma.masked_equal(np.eye(40), 1), "--empty"),
        (pd.DataFrame({"a": [1, None]}, dtype="Int64"), "--empty"),
        (pd.DataFrame([[0, 1]], columns=["a", "a"]), "two points"),
        ({"h": [0, 1]}, "cannot read a class"),
        (None, "cannot read a class"),
    ],
)
def test_bad_objects(source, message):
    with pytest.raises(certify.BadInput, match=message):
        certify.load(source)


@pytest.mark.parametrize(
    ("size", "points", "density"), [(3, 2, 0), (3, 2, 1), (900, 12, 0.1), (9000, 130, 0.02), (9000, 130, 0.4)]
)
def test_pairs_in_any_order_give_the_distinct_sets(size, points, density):
    rng = np.random.default_rng(0)
    cells = (rng.random((size, points)) < density)[rng.integers(size, size=size)]
    pairs = np.argwhere(cells)
    owners, members = rng.permutation(np.vstack([pairs, pairs[::7]])).T
    concepts = certify.ConceptClass.from_members(size, [*map(str, range(points))], owners, members)
    expected = list(dict.fromkeys(map(tuple, cells.astype(int).astype(str).tolist())))
    assert (concepts.rows, concepts.merged) == (expected, size - len(expected))
