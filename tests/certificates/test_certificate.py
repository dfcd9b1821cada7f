"""The file, its envelope and its table: everything unexpected is a rejection."""

import json
import zipfile

import numpy as np
import pytest
from support import verify

import certify
from certify.certificates.blobs import integer_blob
from certify.certificates.certificate import Certificate, replacing
from certify.checker.core.table import read_table
from certify.classes.comparison import check_same_class
from certify.classes.table import Table
from certify.cli import run


@pytest.fixture
def members(tmp_path):
    certify.prove("warmuth()", "vc == 2").certificate.save(tmp_path / "good.cert")
    with zipfile.ZipFile(tmp_path / "good.cert") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def check_members(tmp_path, members, compression=zipfile.ZIP_STORED):
    with zipfile.ZipFile(tmp_path / "altered.cert", "w", compression) as archive:
        for name, data in members:
            archive.writestr(name, data)
    return verify(tmp_path / "altered.cert")


def test_a_repacked_certificate_is_valid(tmp_path, members):
    report = check_members(tmp_path, members.items())
    assert report.claims == ["vc >= 2", "vc <= 2"]
    assert "class of 10 hypotheses on 5 points" in str(report)
    assert "the VC dimension" in str(report)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda d: d.update(format=3), "version is 3"),
        (lambda d: d.update(format=True), "no format version"),
        (lambda d: d.update(about="other"), '"about" must be'),
        (lambda d: d.update(note="trust me"), "unknown field 'note'"),
        (lambda d: d.update(proved="vc == 3"), "do not show"),
        (lambda d: d.update(proved="littlestone >= 4"), "do not show"),
        (lambda d: d.update(refuted="vc == 2"), "do not show"),
        (lambda d: d.update(refuted="littlestone == 3"), "do not show"),
        (lambda d: d.update(proved="vc ="), "cannot read"),
        (lambda d: d.update(on=["x0"]), r"claims\[0\]"),
        (lambda d: d.update(on=["x0", "x0"]), "repeats a point"),
        (lambda d: d.update(on=None), "must be a list"),
        (lambda d: d["claims"].pop(0), "do not show"),
        (lambda d: d["claims"][0].update(rule="count"), "no rule 'count'"),
        (lambda d: d["claims"][0].update(rule="zero", evidence={}), "no rule 'zero'"),
        (lambda d: d["claims"][0].update(claim="vc <= 0", rule="zero", evidence={}), "no rule 'zero'"),
        (lambda d: d["claims"][0].update(claim="vc >= 0", rule="zero"), "unknown field 'tree'"),
        (lambda d: d["claims"][0].update(claim="vc > 1"), "not a bound"),
        (lambda d: d["claims"][0].update(claim=2), "must be text"),
        (lambda d: d["claims"][0].pop("rule"), "lacks the field 'rule'"),
        (lambda d: d["claims"][1].update(claim="vc <= 1"), r"claims\[1\]: vc <= 1: piece 0"),
        (lambda d: d["claims"][1]["evidence"].update(height=0.5), "0.5 is inexact"),
        (lambda d: d["class"].update(note="trust me"), "nothing refers"),
        (lambda d: d["claims"][1]["evidence"].update(hypotheses=[0]), "must be a member"),
        (lambda d: d["claims"][1]["evidence"].update(points={"member": "../x"}), "is missing"),
    ],
)
def test_altered_documents(tmp_path, members, change, message):
    document = json.loads(members["certificate.json"])
    change(document)
    with pytest.raises(certify.Rejected, match=message):
        check_members(tmp_path, (members | {"certificate.json": json.dumps(document)}).items())


@pytest.mark.parametrize("claim", ["vc >= 0", "threshold >= 0"])
def test_a_conclusion_needs_its_quantities_to_fit(claim):
    content = {"class": certify.load("hexagon()").stored(), "claims": [], "proved": claim}
    with pytest.raises(certify.Rejected, match="binary"):
        verify(Certificate.about("table", content))


def test_a_threshold_needs_to_know_which_label_is_1():
    content = {"class": certify.load([["a"], ["b"]]).stored(), "claims": [], "proved": "threshold >= 0"}
    with pytest.raises(certify.Rejected, match="which is 1"):
        verify(Certificate.about("table", content))


@pytest.mark.filterwarnings("ignore:Duplicate name")
def test_altered_archives(tmp_path, members):
    index = members["certificate.json"]
    for altered, message in [
        ([*members.items(), ("extra", b"")], "nothing refers"),
        ([*members.items(), ("certificate.json", index)], "same name"),
        (
            (members | {"certificate.json": index.replace(b'"format": 2', b'"format": 2, "format": 2')}).items(),
            "repeats",
        ),
        ((members | {"certificate.json": index[:-9]}).items(), "not readable JSON"),
        ((members | {"certificate.json": b"[" * 100_000}).items(), "not readable JSON"),
    ]:
        with pytest.raises(certify.Rejected, match=message):
            check_members(tmp_path, altered)
    with pytest.raises(certify.Rejected, match="neither stored nor deflated"):
        check_members(tmp_path, members.items(), zipfile.ZIP_BZIP2)
    for name, data in members.items():
        with pytest.raises(certify.Rejected, match="missing"):
            check_members(tmp_path, [member for member in members.items() if member[0] != name])
        for cut in 1, 4:
            with pytest.raises(certify.Rejected):
                check_members(tmp_path, (members | {name: data[:-cut]}).items())


def test_files_that_are_no_certificates(tmp_path):
    (tmp_path / "text").write_text("x0,x1\n")
    with pytest.raises(certify.Rejected, match="not a readable zip"):
        verify(tmp_path / "text")
    with pytest.raises(certify.BadInput, match="cannot read"):
        verify(tmp_path / "absent")


def stored(points="ab", labels="01", starts=(0, 1, 2), columns=(0, 1), codes=(1, 1)):
    arrays = {"starts": starts, "columns": columns, "codes": codes}
    return {"points": [*points], "labels": [*labels], **{name: integer_blob(a) for name, a in arrays.items()}}


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (stored(points="aa"), "distinct texts"),
        (stored(points=["a", 1]), "distinct texts"),
        (stored(labels="00"), "distinct texts"),
        (stored(labels="0*"), "cannot be a label"),
        (stored(labels="012"), "exactly the labels"),
        (stored(starts=[0, 2], labels="01"), "exactly the labels"),
        (stored(labels="", codes=[-1, -1]), "exactly the labels"),
        (stored(starts=[0], columns=[], codes=[]), "no hypothesis"),
        (stored(starts=[1, 1, 2]), "row starts"),
        (stored(starts=[0, 3, 2]), "row starts"),
        (stored(starts=[0, 1, 3]), "row starts"),
        (stored(codes=[1]), "row starts"),
        (stored(columns=[0, 2]), "out of range"),
        (stored(columns=[-1, 1]), "out of range"),
        (stored(starts=[0, 0, 2], columns=[1, 1]), "out of order"),
        (stored(codes=[1, 0]), "code 0"),
        (stored(codes=[1, 2]), "exactly the labels"),
        (stored(codes=[1, -2]), "exactly the labels"),
        (stored(columns=[1, 1]), "repeats a hypothesis"),
        ({"points": ["a"], "labels": ["0"], "rows": [["0"], ["0"]]}, "repeats a hypothesis"),
        ({"points": ["a"], "labels": ["0"], "rows": [["1"]]}, "has no label"),
        ({"points": ["a"], "labels": ["0"], "rows": [["0", "0"]]}, "must have 1 entries"),
    ],
)
def test_invalid_tables(table, message):
    with pytest.raises(certify.Rejected, match=message):
        verify(Certificate.about("table", {"class": table, "claims": []}))


@pytest.mark.parametrize("source", ["warmuth()", "random(700, 40, labels=3)", "grid_graph(20, 20)"])
def test_a_class_comes_back_whole(tmp_path, source):
    concepts = certify.load(source)
    certify.measure(concepts, "size").certificate.save(tmp_path / "c.cert")
    [(checked, _)] = verify(tmp_path / "c.cert").exhibits
    table = Table.of(checked)
    assert (table.points, table.labels) == (concepts.points, concepts.labels)
    assert np.array_equal(table.dense, concepts.dense)


def test_the_same_class_in_any_order():
    def table(points, labels, *rows):
        return Table.of(read_table({"points": [*points], "labels": [*labels], "rows": [[*row] for row in rows]}))

    ours = table("ab", "012", "01", "2*", "11")
    for same in table("ab", "012", "11", "01", "2*"), table("ba", "210", "10", "*2", "11"):
        check_same_class(ours, same)
    for other in [
        table("ba", "012", "01", "2*", "11"),
        table("ab", "012", "01", "2*"),
        table("ab", "012", "01", "2*", "11", "00"),
        table("ab", "012", "01", "20", "11"),
        table("ab", "102", "10", "2*", "00"),
        table("ac", "012", "01", "2*", "11"),
        table("ab", "013", "01", "3*", "11"),
    ]:
        with pytest.raises(certify.Rejected, match="another class"):
            check_same_class(ours, other)


def test_the_index_spreads_only_its_long_outer_values_over_lines(tmp_path):
    document = {"short": [[1]], "long": 10**200, "deep": [[[[[[[[[0] * 50]]]]]]]]}
    Certificate(document).save(tmp_path / "c.cert")
    with zipfile.ZipFile(tmp_path / "c.cert") as archive:
        text = archive.read("certificate.json").decode()
    assert json.loads(text) == document
    assert '\n "short": [[1]],\n' in text and "[[[0, 0" in text


def test_a_failed_write_leaves_the_old_file(tmp_path):
    (tmp_path / "out").write_bytes(b"old")
    for name in "out", "new":
        with pytest.raises(KeyboardInterrupt), replacing(tmp_path / name) as file:
            file.write(b"new")
            raise KeyboardInterrupt
    with pytest.raises(certify.BadInput, match="out: No such file"), replacing(tmp_path / "absent" / "out"):
        pass
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


@pytest.mark.parametrize("source", ["random(20000, 60, labels=3)", "random(20000, 60)"], ids=["sparse", "packed"])
def test_a_class_that_is_compressed_ahead_gives_the_same_members(tmp_path, source):
    certify.measure(source, "size").certificate.save(tmp_path / "plain.cert")
    assert run(["measure", source, "size", "-o", str(tmp_path / "ahead.cert")]) == 0
    with zipfile.ZipFile(tmp_path / "plain.cert") as plain, zipfile.ZipFile(tmp_path / "ahead.cert") as ahead:
        assert [*map(ahead.read, ahead.namelist())] == [*map(plain.read, plain.namelist())]
    assert certify.check(tmp_path / "ahead.cert", source).claims
