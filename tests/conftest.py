import signal

import pytest


@pytest.fixture(autouse=True)
def patches_reach_the_solvers(request):
    """Jobs normally run in a worker process, which would not see what a test has patched."""
    if "monkeypatch" in request.fixturenames:
        request.getfixturevalue("monkeypatch").setenv("CERTIFY_IN_PROCESS", "1")


@pytest.fixture(autouse=True)
def ctrl_c_raises():
    """A CP-SAT solver with default parameters, as some tests run one, leaves SIGINT set to kill the process."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
