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


def pytest_make_parametrize_id(val, argname):
    """Bytes may hold a time stamp, as gzip's do, and parallel runs need the same ids in every process."""
    return argname if isinstance(val, bytes) else None
