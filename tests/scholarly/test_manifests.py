import json

import pytest

from provlsp.refs.providers.builtin import DEFINITIONS
from provlsp.refs.providers.registry import built_in
from provlsp.refs.providers.requests import provider_request
from provlsp.refs.records.notices import retractions_in
from tests.scholarly.catalogues import PAPER, crossref_record, openalex_record, update
from tests.support.project import write_files
from tests.support.web import reply

LOCAL = "--allow-private-network"
# What c5de02b stored as the `request` of this DOI.
DOI, RELEASED_FINGERPRINT = "10.5555/tide.7", "7f339944ff8cbfcf"


def manifest(root, catalogues, asserts, fields=None):
    """The built-in definition at the loopback address, with only its first `fields`."""
    built = DEFINITIONS["crossref-doi"]
    provider = built | {
        "url": catalogues.mirrors["crossref"] + "/works/{doi|url}",
        "extract": built["extract"][:fields],
    }
    entry = {"id": "a", "source": "crossref-doi", "locator": {"doi": DOI}, "assert": asserts}
    write_files(root, {"providers.json": {"crossref-doi": provider}, "refs.json": {"refs": [entry]}})


def test_the_released_fingerprint_is_still_known():
    request = provider_request("crossref-doi", built_in().providers["crossref-doi"], {"doi": DOI})
    assert RELEASED_FINGERPRINT in request.fingerprints


def test_a_record_without_the_new_fields_is_fresh_until_it_needs_one(catalogues, provlsp, tmp_path):
    catalogues.papers = [PAPER.but(doi=DOI)]
    manifest(tmp_path, catalogues, {"contains": "Salt marshes"}, fields=4)
    assert provlsp("verify", LOCAL)[0] == 0
    manifest(tmp_path, catalogues, {"contains": "Salt marshes"})
    assert provlsp("check", "--strict")[0] == 0

    manifest(tmp_path, catalogues, {"field": "authors", "contains": "Ortega"})
    assert "stale-record" in provlsp("check")[1]
    assert provlsp("verify", LOCAL)[0] == 0
    (record,) = json.loads((tmp_path / "verification/records.json").read_bytes())["records"]
    assert record["fields"] == {
        "text": "Salt marshes as sea walls", "container": PAPER.venue, "year": "2017", "publisher": "",
        "subtitle": "evidence from forty estuaries", "authors": "Inés Ortega; Piet van Dam", "printYear": "2018", "onlineYear": "",
    }  # fmt: skip


@pytest.mark.parametrize(
    ("doi_org", "status"), [(None, 1), (reply({"responseCode": 1}), 0), (reply("", status=404), 0)]
)
def test_an_invented_doi_is_no_outage(catalogues, provlsp, tmp_path, doi_org, status):
    catalogues.instead |= {"doi": doi_org} if doi_org else {}
    manifest(tmp_path, catalogues, {"contains": "Salt marshes"})
    provlsp("verify", LOCAL)
    found, output = provlsp("qa-records", "--records", "verification/records.json", "--allow-failed")
    assert (found, "does not exist" in output) == (status, bool(status))


RETRACTED, SOUND = (
    crossref_record(PAPER.but(updates=("retraction",))),
    crossref_record(PAPER.but(title="Dykes", doi=DOI)),
)


@pytest.mark.parametrize(
    ("data", "texts", "is_retracted"),
    [
        ({"message": {"items": [RETRACTED, SOUND]}}, [], True),
        ({"message": {"items": [RETRACTED, SOUND]}}, ["Dykes"], False),
        ({"message": {"items": [SOUND, RETRACTED]}}, ["Salt marshes as sea walls"], True),
        ({"message": SOUND | {"update-to": [update("retraction", DOI)]}}, [], True),
        ({"message": crossref_record(PAPER.but(updates=("partial_retraction",)))}, [], True),
        ({"message": crossref_record(PAPER.but(updates=("retraction", "reinstatement")))}, [], False),
        ({"results": [openalex_record(PAPER.but(flagged=True))]}, [], True),
        (openalex_record(PAPER), [], False),
        ({"title": "Retracted: a film"}, [], False),
    ],
)
def test_retractions_in_any_providers_answer(data, texts, is_retracted):
    assert bool(retractions_in(data, texts)) == is_retracted
