"""A proposition is mathematics, and says no more than was checked."""

import os
import shutil
import subprocess
from dataclasses import dataclass

import pytest

import certify
from certify.certificates.certificate import Certificate
from certify.checker.core.claims import parse_claim, parse_quantity, term_of
from certify.checker.core.quantity import Quantity
from certify.checker.core.syntax import parse
from certify.checker.trees.definitions.vcl import Vcl
from certify.figures.latex_text import prose
from certify.figures.mathematics import claim_latex, term_latex
from certify.quantities import notation

QUANTITIES = [
    *("size", "points", "vc", "littlestone", "natarajan", "graph", "strong_vcl", "vcl(1)", "vcl(2)", "vcl(2, True)"),
    *("ds", "ds(2)", "orientation", "orientation(2)", "threshold", "threshold(1/3, sets)", "least_eps(2)", "good(0)"),
    *("good(1/3)", "good(1/3, sets)", "good_set(1/3)", "excellent_set(1/3)", "approx_littlestone(1/4)"),
    *("approx_threshold(1/4)", "compression", "compression(labeled=False)", "compression(ordered=True)"),
    *("compression(bits=1)", "compression(proper=True, sample_size=1)", "dual(size)", "dual(vc)", "dual(dual(vc))"),
]
TERMS = {
    "2 ** (vc + 1) - 1": "2^{v + 1} - 1",
    "size - (vc - 1)": "s - (v - 1)",
    "(size - vc) - 1": "s - v - 1",
    "(vc + 1) * -2": r"(v + 1) \cdot (- 2)",
    "-vc ** 2": "- v^{2}",
    "(-vc) ** 2": "(- v)^{2}",
    "(vc ** 2) ** 3": "(v^{2})^{3}",
    "(vc / 2) ** size": r"\left( \frac{v}{2} \right)^{s}",
    "0.5 ** vc": "(1/2)^{v}",
    "size // (vc + 1)": r"\left\lfloor \frac{s}{v + 1} \right\rfloor",
    "2 * size % 3 + 1": r"((2 \cdot s) \bmod 3) + 1",
    "min(vc, 2, inf)": r"\min\{v, 2, \infty\}",
    "sum(comb(points, i) for i in range(vc + 1))": r"\sum_{i = 0}^{v} \binom{p}{i}",
    "sum(i + 1 for i in range(2, vc)) + 1": r"\left( \sum_{i = 2}^{v - 1} (i + 1) \right) + 1",
    "sum(a_b for a_b in range(3))": r"\sum_{\textsf{a\_b} = 0}^{2} \textsf{a\_b}",
    "sum(i for i in range(vc, 0, -2))": r"\sum_{\substack{i = v \\ \text{in steps of } - 2 \\ \text{short of } 0}} i",
}


def initial(quantity):
    return quantity.name[0]


def source(result, tmp_path):
    certify.export(result, tmp_path / "a.tex")
    return (tmp_path / "a.tex").read_text("utf-8")


@pytest.mark.parametrize(("term", "latex"), TERMS.items())
def test_terms(term, latex):
    assert term_latex(term_of(*parse(term)), initial) == latex


def test_logic_keeps_its_brackets():
    latex = claim_latex(parse_claim("vc != 1 and (size < 2 or not 1 <= vc <= 2)"), initial)
    plain = latex.replace(r"\textup{(}", "(").replace(r"\textup{)}", ")")
    assert plain == r"$v \ne 1$ and ($s < 2$ or not ($1 \le v$ and $v \le 2$))"


def test_different_quantities_have_different_symbols_and_definitions():
    notations = [notation(parse_quantity(text), "H") for text in QUANTITIES]
    assert len({n.symbol for n in notations}) == len({n.words for n in notations}) == len(QUANTITIES)
    assert not any("textnormal" in n.symbol for n in notations)


def test_a_quantity_or_a_parameter_without_notation_gets_the_default():
    @dataclass(frozen=True)
    class Packing(Quantity):
        distance: int = 1
        name, meaning = "my_packing", r"100% \input"

    @dataclass(frozen=True)
    class Extended(Vcl):
        tidy: bool = False
        name = "vcl"

    symbol, words, _ = notation(Packing(3), "H")
    assert symbol == r"\textnormal{my\_packing}_{\textnormal{distance=3}}(H)" and r"100\% $\backslash$input" in words
    assert "tidy=True" in notation(Extended(2, tidy=True), "H").symbol


def test_only_whole_numbered_names_become_subscripts():
    assert prose("x0, h12. x01 ax1 x1a x1.5 x1_") == r"$x_{0}$, $h_{12}$. x01 ax1 x1a x1.5 x1\_"


@pytest.mark.parametrize("concepts", [lambda: "intervals(13)", lambda: certify.families.intervals(13)])
def test_the_family_is_named(concepts, tmp_path):
    certify.prove(concepts(), "vc <= 2").certificate.save(tmp_path / "c.cert")
    text = source(tmp_path / "c.cert", tmp_path)
    assert "Let $H$ be the class of intervals on 13 points" in text and "Then $\\mathrm{VC}(H) \\le 2$.\n" in text
    assert r"Here $\mathrm{VC}(H)$ is the VC dimension" in text and "(by computer)" in text


@pytest.mark.parametrize(
    "hint",
    [
        *(
            "singletons(3)",
            "thresholds(4)",
            "cube(40)",
            "thresholds(",
            "",
            "grid(2)",
            "nothing(3)",
            7,
            ["thresholds(3)"],
        ),
        *("dual('pipe')", "file('pipe')", "thresholds(file('pipe'))", "rectangles(pipe)", "pipe", "'pipe'", "['pipe']"),
        *("dual(" * 300 + "cube(1)" + ")" * 300, "union(thresholds(3), ['000'])", "thresholds(3) + 1"),
    ],
)
def test_a_hint_that_is_not_borne_out_is_ignored(hint, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CERTIFY_IN_PROCESS", "1")
    document = certify.measure("thresholds(3)", "vc").certificate.document
    opened = []
    monkeypatch.setattr("certify.classes.readers.files.read_file", lambda *args: opened.append(args))
    monkeypatch.setattr("certify.classes.families.geometric.read_coordinates", opened.append)
    assert "Let $H$ be the class of 4 hypotheses" in source(Certificate(document | {"hint": hint}), tmp_path)
    assert not opened


def test_no_file_is_named_in_a_certificate(tmp_path):
    (tmp_path / "h.csv").write_text("a,b\n0,1\n0,0\n")
    assert "hint" not in certify.measure(f"dual({os.fspath(tmp_path / 'h.csv')!r})", "vc").certificate.document


def test_an_optimum_is_claimed_only_with_its_proof(tmp_path):
    result = certify.search("natarajan <= 1", points=2, labels=3, maximize="size", jobs=1)
    text = source(result, tmp_path)
    assert "the classes on 2 points with at most 3 labels" in text and "the maximum of $|H|$ is $6$." in text
    assert "does better is by computer" in text
    text = source(Certificate({k: v for k, v in result.certificate.document.items() if k != "optimal"}), tmp_path)
    assert "the maximum of $|H|$ is at least $6$." in text and "does better" not in text


def test_a_row_is_named_only_if_its_label_builds_its_class(tmp_path):
    result = certify.table("intervals(n)", "littlestone - vc", over={"n": [3, 4]}, jobs=1)
    text = source(result, tmp_path)
    assert r"$\mathrm{Ldim}(H) - \mathrm{VC}(H)$" in text and "intervals on 4 points (with the empty set) & $1$" in text
    text = source(certify.table([[[0], [1]]], "vc", jobs=1), tmp_path)
    assert "is only a label" in text and "'' & $1$" in text


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
@pytest.mark.parametrize(
    "result",
    [
        lambda: certify.measure("cube(2)", QUANTITIES, jobs=1),
        lambda: certify.prove("intervals(3)", " and ".join(f"{term} < 1000" for term in TERMS), jobs=1),
        lambda: certify.prove("dual(product(rectangles(2, 2), hexagon()))", "size > 9", on="h0,h1", jobs=1),
        lambda: certify.prove("halfspaces(2)", "vc >= 2"),
        lambda: certify.search("vc == 1", 3, all=True, minimize=True, symmetry="cyclic", jobs=1),
        lambda: certify.search("vc > 2", 2, partial=True, jobs=1),
        lambda: certify.table("thresholds(n)", "vc", "size / 2", over={"n": range(1, 43)}, jobs=1),
    ],
)
def test_it_compiles(result, tmp_path):
    source(result(), tmp_path)
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-draftmode", "a.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=100, check=False)
    assert done.returncode == 0, done.stdout[-1000:]


def test_a_term_with_a_variable_has_one_column(tmp_path):
    text = source(certify.table("cube(4)", "vcl(d=n)", "vc", over={"n": [1, 2, 4]}), tmp_path)
    assert r"row & $H$ & value & $\mathrm{VC}(H)$ \\" in text and "dash" not in text
    assert all(rf"& $\mathrm{{VCL}}_{{{d}}}(H) = {4 // d}$ & $4$ \\" in text for d in (1, 2, 4))


def test_a_long_list_of_classes_is_one_table(tmp_path):
    result = certify.search("vc == 1", 3, all=True, jobs=1)
    text = source(result, tmp_path)
    assert len(result.classes) > 3 and text.count(r"\ref") == text.count(r"\begin{table}") == 1
    for number, concepts in enumerate(result.classes, 1):
        assert f"{number} & {', '.join(map(''.join, concepts.rows))} & $1$" in text
