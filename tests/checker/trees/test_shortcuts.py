"""False claims against the rules "orbits", "traces" and "dominated", and damaged packed classes."""

import random
import tracemalloc
from itertools import accumulate, combinations, product

import numpy as np
import pytest
from oracles import trees
from shortcuts import forced, symmetric_class, tall_class, with_spare_points
from support import accelerating, assert_rejected, certificate_of, entry_of, judge, verify

import certify
from certify.certificates.blobs import blob_of, integer_blob, loaded_numbers
from certify.certificates.certificate import Certificate

BRANCH, EXHAUST, EXCLUDE = range(3)
NO_CANDIDATES, NONE_IN_CELL_1 = [1, 0, EXCLUDE, 0], [1, 1, EXCLUDE, 0]
# Only the last two points are shattered.
LAST_PAIR = [(0, 0, 0), (0, 0, 1), (0, 1, 0), (0, 1, 1)]
SINGLETONS = [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1)]


@pytest.fixture(autouse=True)
def in_process(monkeypatch):
    monkeypatch.setenv("CERTIFY_IN_PROCESS", "1")


def piece(goal, start=0, stop=3, more=()):
    lemmas = [[0, 0, *goal], *more]
    ends, steps = accumulate(map(len, lemmas), initial=0), [step for lemma in lemmas for step in lemma]
    return {"start": start, "stop": stop, "lemmas": integer_blob([*ends]), "steps": integer_blob(steps)}


def step(points, goal=NO_CANDIDATES, proofs=1):
    return {"points": points, "proofs": [[piece(goal)]] * proofs}


def orbits(symmetries, *steps):
    moves = [{"points": integer_blob(x), "hypotheses": integer_blob(h)} for x, h in symmetries]
    return {"points": integer_blob(range(3)), "height": 64, "symmetries": moves, "steps": list(steps)}


ROTATION, FIRST = ([1, 2, 0], [0, 2, 3, 1]), step([0], NONE_IN_CELL_1)


def test_a_proof_by_hand():
    assert verify(certificate_of(SINGLETONS, "vc <= 1", "orbits", orbits([ROTATION], FIRST, step([]))))


@pytest.mark.parametrize(
    ("evidence", "message"),
    [
        (orbits([ROTATION], FIRST, step([])), "does not take the sides of point 0"),
        (orbits([([1, 2, 0], range(4))], FIRST, step([])), "does not take the sides of point 0"),
        (orbits([([1, 1, 2], range(4))], FIRST, step([])), "points is not a permutation"),
        (orbits([([1, 2, 0], [0] * 4)], FIRST, step([])), "rows is not a permutation"),
        (orbits([], FIRST), "no step rules out the empty set"),
        (orbits([], step([0], proofs=0), step([])), "enough points are left"),
        # Neither a later step nor the step itself bars anything.
        (orbits([([0, 2, 1], [0, 2, 1, 3])], step([1]), step([])), "enough points are left"),
        (orbits([], step([1]), step([2]), step([])), "enough points are left"),
        (orbits([], step([]), step([])), "enough points are left"),
        # A pair that is ruled out bars nothing until one of its points is given.
        (orbits([], step([0, 1], proofs=0), step([])), "enough points are left"),
        (orbits([], step([0, 1], proofs=0), step([2]), step([])), "enough points are left"),
        (orbits([], step([1, 2]), step([1]), step([])), "enough points are left"),
        (orbits([], step([1], proofs=0), step([])), "must have 1 entries"),
        (orbits([], {"points": [1], "proofs": [[]]}, step([])), "no piece covers"),
        (orbits([], {"points": [1], "proofs": [[piece(NO_CANDIDATES, stop=2)]]}, step([])), "no piece covers"),
        (orbits([], step([1, 1]), step([])), "repeats a point"),
        (orbits([], step([0, 1, 2]), step([])), "too many points"),
        (orbits([], step([-1]), step([])), "whole number"),
        (orbits([], step([3]), step([])), "below 3"),
        (orbits([], step([])) | {"pairs": integer_blob([])}, "unknown field"),
        (orbits([], step([])) | {"height": 0}, "at least 1"),
    ],
)
def test_false_orbits(evidence, message):
    assert_rejected(LAST_PAIR, "vc <= 1", "orbits", evidence, message)


def test_a_symmetry_keeps_stars():
    rows = [(0, 0, 0), ("*", 1, 0)]
    evidence = orbits([([1, 0, 2], [0, 1])], step([0]), step([]))
    assert_rejected(rows, "vc <= 0", "orbits", evidence, "does not take the sides")


def test_every_split_at_a_given_point_needs_a_proof():
    rows = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (2, 0, 0), (2, 1, 0)]
    for proofs, message in (2, "must have 3 entries"), (3, "enough points are left"):
        assert_rejected(rows, "natarajan <= 1", "orbits", orbits([], step([0], proofs=proofs), step([])), message)


def test_a_barred_point_may_serve_below_the_root():
    """The one tree has the middle point at its root, and the others below it."""
    rows = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (1, 1, 1)]
    root = {"points": [1], "proofs": [[piece([1, 0, EXCLUDE, 1, 2, 0, 1], more=[[1, 1, 2, *NO_CANDIDATES]])]]}
    evidence = orbits([], step([0]), step([2]), root, step([]))
    assert_rejected(rows, "littlestone <= 1", "orbits", evidence, "lemma 1: enough points are left")


def traces(*pieces):
    return {"points": integer_blob(range(3)), "height": 64, "pieces": list(pieces)}


def test_equal_traces_count_once():
    """The first two points have two hypotheses on each side, but only one trace."""
    rows = [(0, 0, 0), (0, 0, 1), (1, 1, 0), (1, 1, 1)]
    evidence = traces(piece(NO_CANDIDATES, stop=2), piece([1, 0, BRANCH, *NO_CANDIDATES], start=2))
    assert_rejected(rows, "vc <= 1", "traces", evidence, "piece 1")
    assert_rejected(rows, "vc <= 1", "cases", evidence, "piece 0")


@pytest.mark.parametrize(
    ("claim", "evidence", "message"),
    [
        ("vc <= 1", traces(piece(NO_CANDIDATES)), "enough points are left"),
        ("vc <= 1", traces(piece(NO_CANDIDATES, stop=2)), "no piece covers"),
        ("vc <= 1", traces(piece(NO_CANDIDATES, stop=2), piece(NO_CANDIDATES, start=2)), "enough points are left"),
        ("vc <= 2", traces(piece(NO_CANDIDATES, more=[[0, 0, *NO_CANDIDATES]])), "more than one lemma"),
        ("vc <= 2", traces(piece(NO_CANDIDATES)) | {"pairs": integer_blob([])}, "unknown field"),
        ("littlestone <= 1", traces(piece(NO_CANDIDATES)), "no rule"),
    ],
)
def test_false_traces(claim, evidence, message):
    assert_rejected(LAST_PAIR, claim, "traces", evidence, message)


@pytest.mark.parametrize(("rule", "evidence"), [("cases", traces()), ("orbits", orbits([], step([])))])
def test_a_huge_shape_is_rejected_in_little_memory(rule, evidence):
    assert_rejected(LAST_PAIR, "vcl(d=41) <= 0", rule, evidence, "too large")  # loads the twins
    tracemalloc.start()
    try:
        assert_rejected(LAST_PAIR, "vcl(d=1000000000) <= 0", rule, evidence, "too large")
        assert tracemalloc.get_traced_memory()[1] < 1 << 24
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("threads", [0, 1])
def test_a_rejection_names_the_step_at_fault(threads):
    evidence = orbits([], step([0], NONE_IN_CELL_1), step([1], NONE_IN_CELL_1), step([2], [1, 1, BRANCH]), step([]))
    with accelerating(), pytest.raises(certify.Rejected, match=r"step 2\b.*piece 0\b.*lemma 0"):
        judge(certificate_of(SINGLETONS, "vc <= 1", "orbits", evidence).document, threads)


def dominated(covers, rule="cases"):
    """With one point left to split, two splits are too many."""
    cases = {"points": integer_blob(range(2)), "height": 64, "pieces": [piece(NO_CANDIDATES, stop=2)]}
    return {"covers": integer_blob(covers), "rule": rule, "evidence": cases}


def test_a_point_gives_way_to_one_that_dominates_it():
    rows = [(0, 1), (1, 0), (0, "*"), (1, "*"), ("*", "*"), (2, 2), (2, "*")]
    assert verify(certificate_of(rows, "natarajan <= 1", "dominated", dominated([0, 0]))).claims
    assert_rejected(rows, "natarajan <= 1", "dominated", dominated([1, 1]), "do not lie within")
    assert_rejected(rows, "natarajan <= 0", "dominated", dominated([0, 0]), "enough points")


@pytest.mark.parametrize(
    ("rows", "covers", "message"),
    [
        ([(0, 0), (0, 1), (1, 0), (1, 1)], [0, 0], "do not lie within"),
        ([(0, 0), (0, 1)], [0, 0], "do not lie within"),  # two sides within one
        ([("*", 0), (0, 1)], [0, 0], "do not lie within"),  # a side within `*`
        ([("*", 0), ("*", 1)], [0, 0], "do not lie within"),
        ([(0, 0), (0, 1)], [0], "must have a cover"),
        ([(0, 0), (0, 1)], [], "must have a cover"),
        ([(0, 0), (0, 1)], [0, -1], "must have a cover"),  # Python would read point 1, and then drop it
        ([(0, 0), (0, 1)], [0, 2], "must have a cover"),
        ([(0, 0), (1, 1)], [1, 0], "enough points"),  # each covers the other, so both stay
    ],
)
def test_false_covers(rows, covers, message):
    assert_rejected(rows, "natarajan <= 0", "dominated", dominated(covers), message)


@pytest.mark.parametrize("rule", ["count", "clauses", "dominated", "tree", ["cases"], None])
def test_only_a_case_analysis_follows_the_covers(rule):
    assert_rejected([(0, 0), (1, 1)], "vc <= 1", "dominated", dominated([0, 0], rule), "must be one of")


def refutations(rule, quantity, seeds):
    for seed in seeds:
        rows = symmetric_class(seed, 6) if rule != "traces" else tall_class(seed, 8)
        rows = with_spare_points(rows, seed) if rule == "dominated" else rows
        with forced(rule):
            result = certify.measure(rows, quantity, jobs=2)
        if (entry := entry_of(result.certificate, "<="))["rule"] == rule:
            yield rows, result.value, entry["evidence"]


def altered(value, rng):
    """A copy with one number changed, or one entry of a list dropped."""
    if isinstance(value, dict):
        key = rng.choice([key for key in value if key not in ("height", "rule")])
        return value | {key: altered(value[key], rng)}
    if isinstance(value, int):
        return value + rng.choice([-1, 1])
    if not isinstance(value, list):
        return integer_blob(altered(loaded_numbers(value).tolist(), rng))
    i = rng.randrange(len(value) or 1)
    return value[:i] + [altered(entry, rng) for entry in value[i : i + 1] if rng.random() < 0.8] + value[i + 1 :]


@pytest.mark.parametrize(
    ("rule", "quantity", "oracle"),
    [
        ("orbits", "natarajan", trees.natarajan),
        ("orbits", "littlestone", trees.littlestone),
        ("traces", "vc", trees.vc),
        ("dominated", "natarajan", trees.natarajan),
        ("dominated", "littlestone", trees.littlestone),
    ],
)
def test_altered_proofs_and_classes(rule, quantity, oracle):
    """Both readings agree on each, and neither accepts a false bound."""
    rng, rejected = random.Random(0), 0
    for rows, value, evidence in refutations(rule, quantity, range(16)):
        assert verify(certificate_of(rows, f"{quantity} <= {value}", rule, evidence))
        for _ in range(12):
            other, bound = [list(row) for row in rows], value - (value > 0 and rng.random() < 0.2)
            if rng.random() < 0.5:
                rng.choice(other)[rng.randrange(len(rows[0]))] = rng.randrange(2)
            try:
                verify(certificate_of(other, f"{quantity} <= {bound}", rule, altered(evidence, rng)))
            except certify.Rejected:
                rejected += 1
            else:
                assert oracle([*map(tuple, other)]) <= bound
    assert rejected > 30


def packed(data, points=3, labels=("0", "1"), **more):
    table = {"points": [f"x{x}" for x in range(points)], "labels": list(labels), "bits": blob_of(bytes(data)), **more}
    return Certificate.about(
        "table", {"class": table, "claims": [{"claim": "vc >= 0", "rule": "zero", "evidence": {}}]}
    )


@pytest.mark.parametrize(
    ("certificate", "message"),
    [
        (packed([1, 8]), "beyond the last point"),
        (packed([1, 2, 1]), "repeats a hypothesis"),
        (packed([1, 0, 2], points=9), "do not divide into rows"),
        (packed([], points=0), "do not divide into rows"),
        (packed([]), "no hypothesis"),
        (packed([0]), "exactly the labels"),
        (packed([0, 1], labels="012"), "exactly the labels"),
        (packed([0, 1], labels="0"), "exactly the labels"),
        (packed([0, 1], rows=[]), "unknown field"),
        (packed([0, 1], codes=blob_of(b"")), "unknown field"),
    ],
)
def test_damaged_packed_classes(certificate, message):
    with pytest.raises(certify.Rejected, match=message):
        verify(certificate)


@pytest.mark.parametrize(("size", "points"), [*product((2, 64, 65, 700), (7, 8, 9, 70))])
def test_a_packed_class_is_the_same_class(size, points, tmp_path):
    cells = np.random.default_rng(size).integers(2, size=(size, points))
    cells[:, 3], cells[:2, 0] = 0, (0, 1)
    sparse = certify.load(cells)
    with forced("traces"):
        concepts = certify.load(cells)
    assert concepts.bits is not None
    assert (concepts.rows, concepts.merged, concepts.row(1)) == (sparse.rows, sparse.merged, sparse.row(1))
    for name in "starts", "columns", "codes":
        assert np.array_equal(getattr(concepts, name), getattr(sparse, name))
    claim = f"vc <= {min(size.bit_length() - 2, 3) if size > 2 else 1}"
    result = certify.prove(concepts, claim)
    assert bool(result) == bool(certify.prove(sparse, claim))
    Certificate(result.certificate.document | {"class": concepts.in_place()}).save(tmp_path / "c.cert")
    assert verify(tmp_path / "c.cert").claims == certify.check(tmp_path / "c.cert", sparse).claims


@pytest.mark.parametrize("copies", [1, 2])
def test_symmetry_adds_at_most_150_trusted_lines(copies):
    rows = [tuple(int(x in pair) for x in range(6)) for pair in combinations(range(6), 2)]
    with forced("orbits", "dominated"):
        symmetric = certify.measure([row * copies for row in rows], "vc")
    with_it, without = (certify.check(r, audit=True).trusted for r in (symmetric, certify.measure(rows, "vc")))
    assert 0 < sum(with_it.values()) - sum(without.values()) <= 150
