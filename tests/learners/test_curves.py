import json
import sys

import pytest

from certify.cli import run
from certify.learners import learning_curves, plot_curves
from certify.learners.curves import LEARNERS

QUICK = ["curve", "thresholds(7)", "--sizes", "1,4,16", "--trials", "10"]


@pytest.mark.parametrize("distribution", ["uniform", "hard"])
def test_simulated_errors_lie_between_the_bounds(distribution):
    curves = learning_curves("thresholds(7)", LEARNERS, sizes=[1, 4, 16], trials=60, distribution=distribution)
    assert [(row.size, row.learner) for row in curves.rows] == [(n, name) for n in (1, 4, 16) for name in LEARNERS]
    for row in curves.rows:
        assert (row.lower_bound or 0) - 3 * row.standard_error <= row.error
        assert row.error <= (row.upper_bound or 1) + 3 * row.standard_error
        assert (row.lower_bound is None) == (distribution == "uniform" or row.learner == "list")
    assert [row.upper_bound for row in curves.rows if row.size == 16][:3] == [3 / 17, 1 / 17, None]


def test_a_row_depends_on_the_seed_alone():
    def row(learners, sizes, seed):
        return learning_curves("intervals(6)", learners, sizes=sizes, trials=20, seed=seed).rows[-1]

    assert (
        row(["one-inclusion"], [3], 1) == row(["experts", "one-inclusion"], [1, 3], 1) != row("one-inclusion", [3], 2)
    )


@pytest.mark.parametrize(
    ("concepts", "learners"),
    [("hexagon()", LEARNERS[:2]), ([[0, "*"], [1, 1], ["*", "*"]], LEARNERS[0:3:2]), ("singletons(70)", LEARNERS[:3])],
)
def test_the_default_learners_fit_the_class(concepts, learners):
    assert tuple(row.learner for row in learning_curves(concepts, sizes=[2], trials=2).rows) == learners


def test_every_output_says_that_it_is_a_simulation(tmp_path, capsys):
    assert run([*QUICK, "-o", str(tmp_path / "curve.png")]) == 0
    assert capsys.readouterr().out.startswith("Simulation, not a certificate")
    assert (tmp_path / "curve.png").read_bytes().startswith(b"\x89PNG")
    assert run([*QUICK, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["kind"] == "simulation"
    [axes] = plot_curves(learning_curves("thresholds(7)", sizes=[2], trials=2, distribution="hard")).axes
    assert axes.get_title("left").startswith("Simulation, not a certificate")
    assert [bars.has_yerr for bars in axes.containers] == [True] * 3


def test_without_matplotlib_the_numbers_are_still_printed(tmp_path, capsys, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert run(QUICK) == 0
    numbers = capsys.readouterr().out
    assert run([*QUICK, "-o", str(tmp_path / "curve.png")]) == 2
    printed = capsys.readouterr()
    assert printed.out == numbers
    assert "certify-learning[plot]" in printed.err


def test_a_time_limit_gives_unknown(capsys):
    assert run(["curve", "intervals(9)", "--trials", "1000000", "--time-limit", "0.3"]) == 3
    assert "unfinished: the time limit" in capsys.readouterr().out


@pytest.mark.parametrize(
    "more", [["--sizes", "a"], ["--sizes", "0"], ["--sizes", ""], ["--trials", "1"], ["-o", "curve.txt"], ["-d", "0"]]
)
def test_bad_input(more):
    assert run([*QUICK, *more]) == 2
