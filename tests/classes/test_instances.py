"""The tables of instances/README.md are true."""

import re
import shlex
from itertools import product
from pathlib import Path

import pytest

import certify
from certify.cli import run

FOLDER = Path(__file__).parents[2] / "instances"
README = (FOLDER / "README.md").read_text(encoding="utf-8")
COMMANDS = dict(re.findall(r"^\| `(\S+)` \| `certify (make .*)` \|$", README, re.MULTILINE))
VALUES = dict(re.findall(r"^\| `(\S+)` \| [^|]+ \| (.*) \|$", README, re.MULTILINE))


def test_every_file_is_listed():
    assert set(COMMANDS) == set(VALUES) == {path.name for path in FOLDER.glob("*.csv")}


@pytest.mark.parametrize("name", COMMANDS)
def test_the_command_rebuilds_the_file(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run(shlex.split(COMMANDS[name])) == 0
    assert Path(name).read_text() == (FOLDER / name).read_text()


@pytest.mark.parametrize("name", VALUES)
def test_the_values_are_certified(name):
    answer = certify.prove(FOLDER / name, " and ".join(re.findall("`(.*?)`", VALUES[name])), jobs=1)
    assert answer.verdict is certify.Verdict.PROVED
    certify.check(answer.certificate, FOLDER / name)


def test_every_binary_filling_of_the_partial_class_shatters_two_points():
    text = " ".join("".join(row) for row in certify.load(FOLDER / "partial_5x3.csv").rows).replace("*", "{}")
    assert {certify.measure(text.format(*bits).split(), "vc").value for bits in product("01", repeat=2)} == {2}
