"""A certificate about a range of classes: some that satisfy a claim, and proofs that none is smaller or left out."""

from typing import Any

from .. import fields
from ..errors import Rejected
from ..language import parse_claim
from ..ranges.isomorphism import require_distinct
from ..ranges.refutation import check_none
from ..ranges.scope import Range, counted
from ..ranges.values import relabelable
from ..restriction import check_same_class
from ..table import Table
from ..verify import Ledger, Report
from .table import accept_all, conclude, describe


def check(content: dict[str, Any], expected: Table | None) -> Report:
    fields.record(content, "the certificate", "claim", "range", "classes", optional=("optimal", "complete"))
    with fields.within("the claim"):
        claim = parse_claim(fields.text(content["claim"], "it"))
    with fields.within("the range"):
        scope = Range(content["range"])
        scope.require_fit(claim)

    ledgers, listed = [], []
    for number, entry in enumerate(fields.items(content["classes"], "the classes")):
        with fields.within(f"classes[{number}]"):
            ledger = Ledger(fields.record(entry, "it", "class", "claims")["class"])
            listed.append(scope.words_of(ledger.table))
            scope.require_member(listed[-1])
            accept_all(ledger, entry["claims"])
            conclude({"proved": content["claim"]}, ledger.known, ledger.table)
            ledgers.append(ledger)
    if expected is not None:
        if len(ledgers) != 1:
            raise Rejected(f"the certificate holds {counted(len(ledgers), 'class')}, not the one class given")
        check_same_class(ledgers[0].table, expected)
    require_distinct(listed, relabelable(claim))

    size = None
    if "optimal" in content:
        with fields.within('the field "optimal"'):
            if len({len(words) for words in listed}) != 1:
                raise Rejected("it needs a class, or several of one size")
            size = len(listed[0])
            check_none(scope, claim, size - 1, [], content["optimal"])
    if "complete" in content:
        with fields.within('the field "complete"'):
            check_none(scope, claim, size, listed, content["complete"])

    lines = []
    moves = "the points and each point's labels" if relabelable(claim) else "the points"
    if len(ledgers) == 1:
        lines.append(f"So the claim {claim} holds for a {describe(ledgers[0].table)}, which has those bounds.")
    elif ledgers:
        lines.append(f"The claim {claim} holds for {len(ledgers)} classes that differ however one permutes {moves}.")
    if size is not None:
        lines.append(f"It holds for no class of this range with fewer than {counted(size, 'hypothesis')}.")
    if "complete" in content and ledgers:
        sized = "" if size is None else " and size"
        lines.append(f"It holds for no other class of this range{sized}, up to permuting {moves}.")
    elif "complete" in content:
        lines.append(f"The claim {claim} holds for no class of this range.")
    if lines and len(ledgers) != 1:
        lines += [f"  where {quantity} is {quantity.meaning}." for quantity in claim.quantities]

    details = {
        "claim": str(claim),
        "search": "found" if ledgers else "none" if "complete" in content else "unknown",
        "count": len(ledgers),
        "optimal": "optimal" in content,
        "complete": "complete" in content,
    }
    bounds = tuple(fact.bound for fact in ledgers[0].facts) if len(ledgers) == 1 else ()
    exhibits = tuple((ledger.table, tuple(ledger.facts)) for ledger in ledgers)
    # Bounds hold for the class that was found, not for the whole range.
    return Report(f"one class among {scope}" if bounds else str(scope), bounds, tuple(lines), details, exhibits)
