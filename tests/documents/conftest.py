import pytest

from tests.support.documents import ROUTES
from tests.support.web import serve


@pytest.fixture
def site():
    with serve(dict(ROUTES)) as served:
        yield served
