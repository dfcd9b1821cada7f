"""LRAT."""

from typing import Any

from .errors import Rejected


def check_refutation(clauses: list[list[int]], proofs: Any) -> None:
    """Reject unless `proofs` show that no assignment satisfies all the clauses."""
    raise Rejected("proofs are not read yet")
