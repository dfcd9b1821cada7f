"""Seeded changes to honest certificates. Nothing is changed in place, so the originals serve again."""

import random
import re
import zipfile
from collections import defaultdict
from fractions import Fraction
from functools import cached_property

from .archives import Member, members_of, opened, verbatim, zipped
from .honest import kind_of

INSIDE = None  # the step of a path that enters a Member
EDGES = [
    0,
    1,
    2,
    -1,
    -2,
    31,
    32,
    33,
    63,
    64,
    65,
    127,
    128,
    255,
    256,
    2**15,
    2**26 - 1,
    10**9,
    2**31 - 1,
    2**31,
    -(2**31),
]
EDGES += [2**32, 2**32 + 1, 2**63 - 1, 2**63, -(2**63), 2**64, 10**30, 10**399, 10**4000, -(10**4000)]
TEXTS = [
    "",
    "*",
    "0",
    "1",
    "-1",
    "true",
    "x0",
    "x9",
    "1/2",
    "1/0",
    "-1/3",
    "0/1",
    "2/4",
    "inf",
    "subsets",
    "\0",
    "\ud800",
]
TEXTS += ["[/b]\x1b[2J", "</svg>\\end{", "é\n", "٣", "x" * 5000, "9" * 2000, "1/" + "9" * 2000, "../x"]
ODDITIES = [None, True, False, [], {}, [[]], [None], [{}], {"": 0}, {"member": 0}, {"member": "certificate.json"}]
ODDITIES += [Member("bin", b""), Member("int32", [0]), Member("json", {}), Member("json", [])]
ODDITIES += map(verbatim, ["1.0", "1e400", "NaN", "-0", "9" * 4300, "9" * 5000, '{"a":1,"a":1}'])
ODDITIES += [verbatim(a * n + "0" + b * n) for n in (7, 90, 450, 900, 9000) for a, b in (("[", "]"), ('{"tree":', "}"))]
NUMBERS = [
    "0",
    "1",
    "2",
    "3",
    "4",
    "33",
    "64",
    "10**9",
    "1000000000",
    "9" * 399,
    "inf",
    "-1",
    "1/2",
    "1/3",
    "1/4",
    "1/5",
]
NUMBERS += ["2/5", "0.49", "0.499999", "1e-9", "1e-399", "1/" + "9" * 30, "0." + "3" * 30, "1e999", "True"]
PARAMETERS = ["indifferent=True", "nodes=sets", "k=2", "d=1", "bits=1", "bits=64", "labeled=False", "ordered=True"]
PARAMETERS += ["proper=True", "sample_size=1", "sample_size=0", "eps=1/3"]
_NUMBER = re.compile(r"inf|\d+(/\d+)?")


def _steps(value):
    if isinstance(value, Member):
        return [(INSIDE, value.value)]
    return value.items() if type(value) is dict else enumerate(value) if type(value) is list else ()


def _walk(value, path=()):
    yield path, value
    for step, entry in _steps(value):
        yield from _walk(entry, (*path, step))


def _role(path, value):
    """Places with one role hold the same sort of thing, in any certificate."""
    names = [step for step in path if type(step) is str]
    depth = next((i for i, step in enumerate(reversed(path)) if type(step) is str), 0)
    return tuple(names[-2:]), depth, type(value)


def changed(value, path, change):
    """A copy with `change` applied at the path, or as far along it as earlier changes have left."""
    step = path[0] if path else ...
    if isinstance(value, Member) and step is INSIDE:
        return Member(value.suffix, changed(value.value, path[1:], change))
    if (type(value) is dict and step in value) or (type(value) is list and type(step) is int and step < len(value)):
        copy = value.copy()
        copy[step] = changed(value[step], path[1:], change)
        return copy
    return change(value)


class Original:
    def __init__(self, certificate, sparse):
        self.certificate, self.sparse = certificate, sparse

    @cached_property
    def document(self):
        return opened(self.certificate.document, self.sparse)

    @cached_property
    def places(self):
        """By role, so that a rare field is altered as often as the literals of all the clauses together."""
        found = defaultdict(list)
        for path, value in _walk(self.document):
            found[_role(path, value)].append((path, value))
        return found

    @cached_property
    def roles(self):
        """Those of claims, of classes, of evidence, and all."""
        claims = [role for role in self.places if role[0][-1:] in (("claim",), ("proved",), ("refuted",))]
        rows = [
            role for role in self.places if role[0] in (("class", "rows"), ("class", "codes"), ("class", "columns"))
        ]
        rows += [role for role in self.places if {"range", "on", "dimension"} & {*role[0]}]
        deep = [role for role, [(path, _), *_] in self.places.items() if {"evidence", "optimal", "complete"} & {*path}]
        return {"claim": claims, "class": rows, "evidence": deep, "any": list(self.places)}


class Alterer:
    def __init__(self, certificates):
        kinds = defaultdict(list)
        for certificate in certificates:
            kinds[kind_of(certificate.document)] += [Original(certificate, sparse) for sparse in (False, False, True)]
        self.by_notion = defaultdict(list)
        for kind, originals in kinds.items():
            self.by_notion[kind[:2]] += originals
        # A search has far more conditions than any one rule.
        self.kinds = [(kind, kinds[kind]) for kind in kinds for _ in range(3 if kind[0] == "search" else 1)]

    def altered(self, seed):
        """The kind of the original, and the members or the zip's bytes of a changed copy."""
        rng = self.rng = random.Random(seed)
        self.kind, self.siblings = rng.choice(self.kinds)
        self.original = rng.choice(self.siblings)
        document = self.original.document
        plans = [["claim"], ["class"], ["evidence"], ["any"], ["any", "any"], ["bytes"], ["zip"]]
        plans += [["claim", "class"], ["evidence"] * 2, ["claim", "claim"], ["class", "class"]]
        plans += [[first, *["evidence"] * n] for first in ("claim", "class") for n in (1, 1, 2, 3)]
        plan = rng.choice(plans)
        for target in plan:
            if target not in ("bytes", "zip"):
                role = rng.choice(self.original.roles[target] or self.original.roles["any"])
                path, _ = rng.choice(self.original.places[role])
                document = changed(document, path, lambda value, r=role, t=target: self._value(value, r, t))
        members = members_of(document)
        if plan == ["bytes"]:
            name = rng.choice(list(members))
            members[name] = self._bytes(members[name])
        if plan == ["zip"]:
            return self.kind, self._archive(zipped(members, rng.choice([zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])))
        return self.kind, zipped(members) if rng.random() < 0.03 else members

    def _donor(self, role):
        """What stands in the same role here, under the same rule, under the same notion, or anywhere."""
        rng = self.rng
        pools = [[self.original], self.siblings, self.by_notion[self.kind[:2]], rng.choice(self.kinds)[1]]
        places = rng.choice(rng.choice(pools)).places
        return rng.choice(places.get(role) or rng.choice(list(places.values())))[1]

    def _value(self, value, role, target):
        rng = self.rng
        wild = 0.35 if target == "any" else 0.15 if target == "evidence" else 0.02
        if rng.random() < wild:
            return rng.choice(rng.choice([ODDITIES, ODDITIES, EDGES, TEXTS, [[value], self._as_member(value)]]))
        if rng.random() < 0.2:
            return self._donor(role)
        if type(value) is bool:
            return not value
        if type(value) is int:
            return rng.choice([value + 1, value - 1, value + 1, value - 1, -value, value ^ 2, rng.choice(EDGES)])
        if type(value) is str:
            return self._text(value, role)
        if type(value) is list:
            return self._list(value, role)
        if type(value) is dict:
            return self._record(value, role)
        if isinstance(value, Member):
            return Member(value.suffix, self._bytes(value.data)) if rng.random() < 0.7 else value.value
        return self._bytes(value) if type(value) is bytes else rng.randrange(6)

    def _as_member(self, value):
        return Member("int32" if type(value) is list else "json", value)

    def _text(self, text, role):
        rng = self.rng
        if re.search("[<>=]", text):
            return self._claim(text)
        if re.fullmatch(r"-?\d{1,9}/[1-9]\d{0,9}", text):
            return str(Fraction(text) * rng.choice([0, -1, 2, Fraction(9, 10), Fraction(11, 10), 10**30]))
        if text in ("0", "1"):
            return rng.choice([str(1 - int(text))] * 8 + ["2", "*"])
        return self._donor(role)

    def _claim(self, text):
        rng, numbers = self.rng, list(_NUMBER.finditer(text))
        way = rng.randrange(10)
        if way < 6 and numbers:
            number = numbers[-1] if way < 4 else rng.choice(numbers)
            if way < 3 and number[0] != "inf" and len(number[0]) < 99:
                # One step further than was proved.
                step = Fraction(1, rng.choice([12, 10**20])) if "/" in number[0] else 1
                new = str(Fraction(number[0]) + (step if ">" in text else -step))
            else:
                new = rng.choice(NUMBERS)
            return text[: number.start()] + new + text[number.end() :]
        if way == 6:
            return re.sub("[<>=!]=|[<>]", lambda _: rng.choice(["<=", ">=", "<=", ">=", "<", ">", "==", "!="]), text)
        if way == 7:
            other = rng.choice(rng.choice(self.kinds)[1]).document.get("claims") or [{"claim": "vc >= 1"}]
            return re.sub(r"^\w+(\(.*?\))?", other[0]["claim"].rsplit(" ", 2)[0], text)
        if way == 8 and "(" in text:
            return re.sub(r"(, )?\w+=[^,)]*\)", ")", text, count=1)
        extra = rng.choice(PARAMETERS)
        return text.replace(")", f", {extra})", 1) if "(" in text else text.replace(" ", f"({extra}) ", 1)

    def _list(self, entries, role):
        rng, entries = self.rng, list(entries)
        i, j = (rng.randrange(len(entries) or 1) for _ in range(2))
        way = rng.randrange(9) if entries else 0
        if way == 0:
            donor = self._donor(role)
            entries.insert(i, rng.choice(donor) if type(donor) is list and donor else rng.choice([0, [], "x0"]))
        elif way < 3:
            del entries[i]
        elif way == 3:
            entries.insert(i, entries[j])
        elif way == 4:
            entries[i] = entries[j]
        elif way == 5:
            entries[i], entries[j] = entries[j], entries[i]
        else:
            return rng.choice([entries[:i], entries[i:], entries[::-1], entries * 2, entries + entries[-1:] * 70, []])
        return entries

    def _record(self, record, role):
        rng, donor = self.rng, self._donor(role)
        field = rng.choice(list(record) or [""])
        way = rng.randrange(5)
        if way == 0:
            return {name: entry for name, entry in record.items() if name != field}
        if way == 1:
            return {**record, field: record.get(rng.choice(list(record) or [""]))}
        if way == 2:
            renamed = {"proved": "refuted", "refuted": "proved", "optimal": "complete", "complete": "optimal"}
            renamed[field] = renamed.get(field) or rng.choice(["x0", "x1", "x2", rng.choice(TEXTS)])
            return {renamed[name] if name == field else name: entry for name, entry in record.items()}
        if type(donor) is not dict or not donor:
            return {**record, field: record}
        field = rng.choice(list(donor))
        return {**record, field: donor[field]}

    def _bytes(self, data, at=None):
        rng = self.rng
        i = rng.randrange(len(data) + 1) if at is None else at
        j = rng.randrange(len(data) + 1)
        old, length = data[i : i + 1] or b"\0", rng.choice([1, 1, 2, 4, 8])
        steps = data.split(b"\0")
        del steps[rng.randrange(len(steps))]
        written = [bytes([old[0] ^ 1 << rng.randrange(8)]), bytes([(old[0] + 2) % 256]), data[j : j + length]]
        written += [bytes(length), b"\xff" * length, b"\xff" * (length - 1) + b"\x7f", rng.randbytes(length)]
        new = rng.choice(written)
        others = [data[:i], data[i:], data[:i] + data[i + length :], data[:i] + new + data[i:], data[:i] + data[j:]]
        others += [b"\0".join(steps), data + data, data + b"a\xfe\xff\x7f\0\0"]
        return data[:i] + new + data[i + len(new) :] if rng.random() < 0.6 else rng.choice(others)

    def _archive(self, data):
        """Mostly in the headers, since a checksum guards the rest."""
        rng = self.rng
        for _ in range(rng.choice([1, 1, 2, 3])):
            headers = [match.start() for match in re.finditer(b"PK", data)]
            data = self._bytes(
                data, rng.choice(headers) + rng.randrange(50) if headers and rng.random() < 0.8 else None
            )
        return data
