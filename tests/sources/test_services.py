import pytest

from provlsp.core.errors import UserError
from provlsp.sources.services import NotAskedError, Services
from tests.sources.pages import article, read
from tests.support.web import redirect

MIRRORS = Services.parse(" DOI = https://mirror.test/doi/ ,")


def test_a_mirror_stands_for_the_scheme_and_host():
    assert MIRRORS.mirror_of("http://DX.doi.org:80/10.1/x?y") == "https://mirror.test/doi/10.1/x?y"
    assert Services.parse("").mirror_of("https://doi.org/10.1/x") is None


@pytest.mark.parametrize(
    "url",
    [
        "https://doi.org.test/a",
        "https://doi.org@a.test/",
        "https://a.test/https://doi.org/",
        "https://www.ebi.ac.uk/ena",
    ],
)
def test_an_ordinary_link_is_left_alone(url):
    assert MIRRORS.mirror_of(url) is None


@pytest.mark.parametrize(
    "url", ["https://arxiv.org/abs/1", "https://pubmed.ncbi.nlm.nih.gov/1/", "https://www.ebi.ac.uk/europepmc/a"]
)
def test_a_service_that_is_not_named_is_not_asked(url):
    with pytest.raises(NotAskedError, match="PROVLSP_SERVICES does not name it"):
        MIRRORS.mirror_of(url)


@pytest.mark.parametrize("value", ["crosref=https://a.test", "doi", "doi=a.test", "doi=file:///x"])
def test_a_wrong_value_is_refused(value):
    with pytest.raises(UserError, match="PROVLSP_SERVICES"):
        Services.parse(value)


def test_only_the_mirror_is_exempt_from_the_guard(site, other):
    site.routes.update({"/near": redirect("/text"), "/text": article(), "/far": redirect(other.url())})
    options = {"allow_private_network": False, "services": Services({"doi": site.base})}
    assert read("https://doi.org/near", **options).obstacle is None
    for url in ("https://doi.org/far", site.url("/text")):
        obstacle = read(url, **options).obstacle
        assert (obstacle.kind, obstacle.remedy) == (
            "refused-address",
            "If you trust this URL, pass --allow-private-network.",
        )
    assert other.paths == []
