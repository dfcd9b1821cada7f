"""A small range, and what both files of forgeries need."""

import pytest

import certify
from certify.checker import verify

RANGE = {"points": ["x0", "x1"], "labels": ["0", "1"], "partial": False, "max_size": None}
RANGE |= {"contains": [], "symmetry": []}
SAME = {"points": [0, 1], "labels": [[0, 1], [0, 1]]}
SWAP, FLIP = {**SAME, "points": [1, 0]}, {**SAME, "labels": [[1, 0], [0, 1]]}


def rejected(certificate, message):
    with pytest.raises(certify.Rejected, match=message):
        verify.check(certificate)


def proved(rows, claim):
    document = certify.prove(rows, claim).certificate.document
    return {"class": document["class"], "claims": document["claims"]}
