import pytest

from tests.support.web import serve


@pytest.fixture
def site():
    with serve() as running:
        yield running


@pytest.fixture
def other():
    with serve(host="127.0.0.2") as running:
        yield running
