import pytest

from tests.report.samples import PAGES
from tests.support.documents import ROUTES
from tests.support.web import reply, serve


@pytest.fixture
def site():
    with serve({**ROUTES, **PAGES, "/closed": reply("Forbidden", status=403)}) as served:
        yield served
