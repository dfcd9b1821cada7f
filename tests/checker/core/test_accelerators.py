"""The twins for tables give what the plain functions give, on valid tables and on damaged ones."""

import random
from contextlib import nullcontext

import numpy as np
import pytest
from support import random_class, reading

import certify
from certify.certificates.blobs import blob_of, integer_blob
from certify.checker.core.accelerators.tables import ArrayTable, Cells, _alike
from certify.checker.core.restriction import read_restriction
from certify.checker.core.table import read_table
from certify.checker.trees.agreement import indicators


def outcomes(make):
    """What each reading makes of it: the table in full, or the words of the rejection."""
    found = []
    for kind in "plain", "interpreted":
        try:
            with reading(kind):
                table = make()
            assert isinstance(table, ArrayTable) == (kind != "plain")
            rows = [list(row.items()) for row in table.rows]
            found.append((list(table.points.items()), list(table.labels.items()), rows, table.partial, table.sides))
        except certify.Rejected as error:
            found.append(str(error))
    return found


def some_class(seed, stars=0.1):
    rng = random.Random(seed)
    return certify.load(random_class(seed, rng.randint(1, 9), rng.randint(1, 5), rng.randint(1, 4), stars * (seed % 3)))


def test_damaged_tables():
    rng, seen = random.Random(0), set()
    for seed in range(1500):
        concepts = some_class(seed % 100)
        stored, part = concepts.in_place(), rng.choice(["starts", "columns", "codes"])
        numbers = getattr(concepts, part).tolist()
        at = rng.randrange(len(numbers) + 1)
        numbers[at : at + rng.choice([0, 1, 1, 1, 99])] = rng.choice(
            [[], *([n] for n in (-2, -1, 0, 1, 2, 3, 2**31 - 1))]
        )
        plain, twin = outcomes(lambda: read_table(stored | {part: integer_blob(numbers)}))  # noqa: B023
        assert plain == twin, seed
        seen.add(plain if type(plain) is str else "valid")
    assert len(seen) == 7


@pytest.mark.parametrize("seed", range(60))
def test_restrictions(seed):
    concepts, rng = some_class(seed), random.Random(seed)
    on = rng.sample(concepts.points, rng.randint(0, len(concepts.points)))
    plain, twin = outcomes(lambda: read_restriction(read_table(concepts.in_place()), on))
    assert plain == twin
    labels = [name for name, _ in plain[1]] + ["*"]
    spelled = [tuple(labels[dict(row).get(x, 0)] for x in range(len(on))) for row in plain[2]]
    assert spelled == list(dict.fromkeys(tuple(row[concepts.point(x)] for x in on) for row in concepts.rows))


@pytest.mark.parametrize("seed", range(30))
def test_indicators(seed):
    plain, twin = outcomes(lambda: indicators(read_table(some_class(seed, stars=0).in_place())))
    assert plain == twin


@pytest.mark.parametrize("repeat", [None, 0, 123_456])
def test_rows_that_share_a_hash_are_compared_in_full(repeat):
    """Among this many rows, some different ones have the same 32 bits."""
    pairs = np.column_stack(np.triu_indices(800, 1))
    pairs = pairs if repeat is None else np.vstack([pairs, pairs[repeat]])
    cells = Cells(*(np.array(part, np.int32).ravel() for part in (range(0, pairs.size + 1, 2), pairs, pairs * 0 + 1)))
    assert len(_alike(cells)) > 2
    stored = {"points": [*map(str, range(800))], "labels": ["0", "1"]}
    stored |= {name: integer_blob(part) for name, part in cells._asdict().items()}
    with reading("interpreted"), nullcontext() if repeat is None else pytest.raises(certify.Rejected, match="repeats"):
        assert read_table(stored).size == len(pairs)


@pytest.mark.parametrize("points", [3, 64, 65, 130])
@pytest.mark.parametrize("repeat", [False, True])
def test_packed_rows_that_differ_only_at_the_last_point(points, repeat):
    rows = [1, 2, 1 + 2 ** (points - 1), *[2] * repeat]
    bits = blob_of(b"".join(row.to_bytes((points + 7) // 8, "little") for row in rows))
    stored = {"points": [*map(str, range(points))], "labels": ["0", "1"], "bits": bits}
    plain, twin = outcomes(lambda: read_table(stored))
    assert plain == twin and (plain == "the class repeats a hypothesis") == repeat
