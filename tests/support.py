"""Seeded small classes, and ways to alter a certificate."""

import copy
import operator
import random
from itertools import combinations, product

import pytest

import certify
from certify.checker import verify
from certify.checker.blob import Blob
from certify.checker.certificate import Certificate

BACKENDS = ["auto", "bitset", "sat", "cpsat"]
RELATIONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}


def all_binary_classes(points):
    words = list(product((0, 1), repeat=points))
    return [list(rows) for size in range(1, len(words) + 1) for rows in combinations(words, size)]


def random_class(seed, hypotheses, points, labels=2, stars=0.0):
    """Distinct rows, at most `hypotheses` of them; a cell is "*" with probability `stars`."""
    rng = random.Random(seed)
    rows = [
        tuple("*" if rng.random() < stars else rng.randrange(labels) for _ in range(points)) for _ in range(hypotheses)
    ]
    return list(dict.fromkeys(rows))


def certificate_of(rows, claim, rule, evidence):
    """A certificate with one entry, true or not."""
    entry = {"claim": claim, "rule": rule, "evidence": evidence}
    return Certificate.about("table", {"class": certify.load(rows), "claims": [entry]})


def entry_of(certificate, relation):
    """A copy of the certificate's first entry with that relation, ">=" or "<=", to alter at will."""
    entry = next(entry for entry in certificate.document["claims"] if f" {relation} " in entry["claim"])
    return copy.deepcopy(entry)


def assert_rejected(rows, claim, rule, evidence, message=None):
    with pytest.raises(certify.Rejected, match=message):
        verify.check(certificate_of(rows, claim, rule, evidence))


def clausal_evidence(variables, clauses, groups=()):
    """Evidence with no proof, for showing that the checker stops at an unjustified clause."""
    return {"formula": Blob.of_json({"variables": variables, "groups": list(groups), "clauses": clauses}), "proofs": []}
