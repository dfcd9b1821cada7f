import pytest


@pytest.fixture(autouse=True)
def patches_reach_the_solvers(request):
    """Jobs normally run in a worker process, which would not see what a test has patched."""
    if "monkeypatch" in request.fixturenames:
        request.getfixturevalue("monkeypatch").setenv("CERTIFY_IN_PROCESS", "1")
