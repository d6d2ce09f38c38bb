import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from provlsp.sources.scholarly import storing
from provlsp.sources.scholarly.asking import ORIGINS
from provlsp.sources.scholarly.catalogues import (
    crossref,
    datacite,
    doi,
    europepmc,
    openalex,
    semanticscholar,
    unpaywall,
)
from provlsp.sources.scholarly.catalogues.replies import OddReplyError
from provlsp.sources.scholarly.judging import judge
from provlsp.sources.scholarly.lookup import MOST_REQUESTS, look_up
from provlsp.sources.scholarly.works import Lookup, Reference, Work
from tests.scholarly.catalogues import PAPER, PREPRINT
from tests.support.web import in_turn, reply

CITED = Reference(PAPER.title, ("Ortega, I.", "van Dam, P."), False, 2018, "J. Estuar. Eng.", "article", ("doi:10.5555/jee.18.4",))  # fmt: skip
BY_TITLE = CITED._replace(identifiers=())
INVENTED = BY_TITLE._replace(title="Neural forecasts of mussel beds", authors=("Roe, A.",))
NEIGHBOUR = PAPER.but(title="Dredging and its discontents", authors=("Bo Poe",), doi="10.5555/jee.18.5")
DOWN = reply("Service Unavailable", status=503)


def looked_up(catalogues, *references, **options):
    return catalogues.run(lambda asker: look_up(references, asker), **options)


def verdict(catalogues, reference, **options):
    """By way of JSON, as `check` has it."""
    (lookup,) = looked_up(catalogues, reference, **options)
    return judge(reference, storing.from_json(json.loads(json.dumps(storing.to_json(lookup)))))


def summary(verdict):
    return " ".join([verdict.outcome, *(each.field for each in verdict.differences)])


@pytest.mark.parametrize("authors", [(), ("{The Marsh Study Group}",), ("王伟", "李娜")])
@pytest.mark.parametrize("reference", [CITED, BY_TITLE])
def test_authors_that_cannot_be_compared_are_neither_confirmed_nor_denied(reference, authors):
    work = Work("crossref", PAPER.title, "", authors, (2018,), (PAPER.venue,), CITED.identifiers)
    judged = judge(reference, Lookup("", dict.fromkeys(CITED.identifiers, "exists"), PAPER.title, (work,)))
    assert (summary(judged), judged.by_hand) == ("unchecked", True)


def test_a_work_is_not_confirmed_while_all_who_know_of_retractions_are_away():
    work = Work("semanticscholar", PAPER.title, "", CITED.authors, (2018,), (PAPER.venue,), CITED.identifiers)
    lookup = Lookup(works=(work,), asked=("semanticscholar",), failures={"crossref": "is down", "openalex": "is down"})
    assert "whether it is retracted is unknown" in judge(BY_TITLE, lookup).unchecked
    assert judge(BY_TITLE, lookup._replace(failures={})).outcome == "confirmed"


CASES = {
    "another subtitle, which OpenAlex leaves out": (
        BY_TITLE._replace(title="Salt marshes as sea walls: a randomised trial"), [PAPER], "mismatch title",
    ),
    "by DOI": (CITED, [PAPER], "confirmed"),
    "by title": (BY_TITLE, [PAPER], "confirmed"),
    "the year online": (CITED._replace(year=2017), [PAPER], "confirmed"),
    "no subtitle": (BY_TITLE._replace(title="Salt marshes as sea walls"), [PAPER], "confirmed"),
    "only in the last catalogue": (BY_TITLE, [PAPER.but(held_by=("semanticscholar",))], "confirmed"),
    "a DataCite DOI": (CITED, [PAPER.but(held_by=("datacite",))], "confirmed"),
    "another agency's DOI": (CITED, [PAPER.but(held_by=("agency",))], "confirmed"),
    "a DOI that nobody describes": (CITED, [PAPER.but(held_by=())], "unchecked"),
    "a PubMed id": (Reference(identifiers=("pmid:77",)), [PAPER.but(pmid="77", held_by=("europepmc",))], "confirmed"),
    "an unknown PubMed id": (Reference(identifiers=("pmid:78",)), [PAPER], "not-found doi"),
    "the preprint of a published paper": (BY_TITLE._replace(venue="arXiv", year=2016), [PAPER], "confirmed"),
    "the paper, with its preprint's id": (CITED._replace(identifiers=("arxiv:1703.00042",)), [PREPRINT, PAPER], "confirmed"),
    "a preprint given a venue": (BY_TITLE._replace(year=2017), [PREPRINT], "mismatch venue"),
    "a preprint that names its venue": (
        CITED._replace(identifiers=("arxiv:1703.00042",)),
        [PREPRINT.but(comment="To appear in Journal of Estuarine Engineering")],
        "confirmed",
    ),
    "an unknown arXiv id": (Reference(identifiers=("arxiv:1703.99999",)), [PREPRINT], "not-found doi"),
    "a record with no authors": (BY_TITLE, [PAPER.but(authors=())], "unchecked"),
    "no authors, but another catalogue has them": (BY_TITLE, [PAPER.but(authors=(), held_by=("crossref",)), PAPER.but(doi="10.5555/b", held_by=("openalex",))], "confirmed"),
    "a garbled DOI": (BY_TITLE._replace(odd_doi="10.5555"), [PAPER], "mismatch doi"),
    "retracted, beside a notice of the same title": (BY_TITLE, [PAPER.but(doi="10.5555/n"), PAPER.but(updates=("retraction",))], "retracted"),
    "a wrong year": (CITED._replace(year=2019), [PAPER], "mismatch year"),
    "a wrong year, by title": (BY_TITLE._replace(year=2019), [PAPER], "mismatch year"),
    "a wrong venue": (BY_TITLE._replace(venue="Nature"), [PREPRINT, PAPER], "mismatch venue"),
    "a wrong word": (BY_TITLE._replace(title=PAPER.title.replace("forty", "fifty")), [PAPER.but(held_by=("crossref",))], "mismatch title"),
    "a wrong subtitle, which OpenAlex lacks": (CITED._replace(title=PAPER.title.replace("forty", "fifty")), [PAPER], "mismatch title"),
    "an author left out": (CITED._replace(authors=("Ortega, I.",)), [PAPER], "mismatch authors"),
    "other authors": (BY_TITLE._replace(authors=("Roe, A.",)), [PAPER], "mismatch authors"),
    "another work's DOI": (CITED._replace(identifiers=("doi:10.5555/jee.18.5",)), [PAPER, NEIGHBOUR], "mismatch doi"),
    "invented, with another work's DOI": (INVENTED._replace(identifiers=CITED.identifiers), [PAPER], "mismatch doi"),
    "an invented DOI": (CITED._replace(identifiers=("doi:10.5555/nil",)), [PAPER], "not-found doi"),
    "invented": (INVENTED, [PAPER], "not-found"),
    "a book, of which only a review is known": (BY_TITLE._replace(kind="book", authors=("Roe, A.",)), [PAPER], "not-found"),
    "another edition of a book": (BY_TITLE._replace(kind="book", year=2024), [PAPER], "unchecked"),
    "retracted": (CITED, [PAPER.but(updates=("correction", "retraction"))], "retracted"),
    "retracted, by title": (BY_TITLE, [PAPER.but(updates=("withdrawal",))], "retracted"),
    "retracted, as only the notice says": (CITED, [PAPER.but(noticed=("retraction",))], "retracted"),
    "retracted, as only OpenAlex says": (BY_TITLE, [PAPER.but(flagged=True)], "retracted"),
    "reinstated": (CITED, [PAPER.but(updates=("retraction", "reinstatement"), flagged=True)], "confirmed"),
    "withdrawn from arXiv": (Reference(identifiers=("arxiv:1703.00042",)), [PREPRINT.but(comment="This paper has been withdrawn")], "retracted"),
}  # fmt: skip


@pytest.mark.parametrize("name", CASES)
def test_verdict(catalogues, name):
    reference, catalogues.papers, expected = CASES[name]
    assert summary(verdict(catalogues, reference)) == expected
    assert catalogues.asked.total() <= MOST_REQUESTS


def test_not_found_names_who_was_asked(catalogues):
    assert verdict(catalogues, INVENTED).not_found.endswith("in Crossref, OpenAlex or Semantic Scholar")
    assert verdict(catalogues, INVENTED, only=["crossref"]).not_found.endswith("in Crossref")
    assert "PROVLSP_SERVICES" in verdict(catalogues, INVENTED, only=[]).unchecked


@pytest.mark.parametrize("answer", [DOWN, reply("<p>Maintenance</p>"), reply({}), reply("<p>No such page</p>", status=404)])  # fmt: skip
@pytest.mark.parametrize("service", ["crossref", "openalex", "semanticscholar"])
def test_one_outage_leaves_an_absent_title_unchecked(catalogues, service, answer):
    catalogues.instead[service] = answer
    assert summary(verdict(catalogues, INVENTED)) == "unchecked"


@pytest.mark.parametrize("answer", [DOWN, reply("<p>No such page</p>", status=404), reply({"responseCode": 2})])
def test_only_doi_org_denies_a_doi(catalogues, answer):
    catalogues.instead["doi"] = answer
    assert summary(verdict(catalogues, Reference(identifiers=("doi:10.5555/nil",)))) == "unchecked"


def test_others_stand_in_for_a_service_that_is_down(catalogues):
    catalogues.papers = [PAPER, PREPRINT.but(held_by=("datacite",))]
    catalogues.instead |= {"crossref": DOWN, "arxiv": DOWN}
    assert summary(verdict(catalogues, CITED)) == "confirmed"
    assert summary(verdict(catalogues, Reference(identifiers=("arxiv:1703.00042",)))) == "confirmed"


def test_an_id_that_spoils_arxivs_batch_is_put_to_doi_org(catalogues):
    catalogues.instead["arxiv"] = reply("", status=400)
    assert summary(verdict(catalogues, Reference(identifiers=("arxiv:1713.99999",)))) == "not-found doi"


def test_another_version_may_be_with_the_service_that_is_down(catalogues):
    catalogues.instead["semanticscholar"] = DOWN
    assert summary(verdict(catalogues, BY_TITLE._replace(venue="ICCE"))) == "unchecked"
    assert summary(verdict(catalogues, CITED._replace(venue="ICCE"))) == "mismatch venue"


def test_dois_are_asked_in_batches(catalogues):
    catalogues.papers = [PAPER.but(doi=f"10.5555/{number}") for number in range(80)]
    references = [CITED._replace(identifiers=(f"doi:{paper.doi}",)) for paper in catalogues.papers]
    lookups = looked_up(catalogues, *references)
    assert {judge(*pair).outcome for pair in zip(references, lookups, strict=True)} == {"confirmed"}
    assert catalogues.asked == {"crossref": 4, "openalex": 2}


def test_a_doi_with_a_comma_stays_out_of_the_filters(catalogues):
    looked_up(catalogues, CITED, Reference(identifiers=("doi:10.5555/a,b",)), Reference(identifiers=("doi:10.5555/c",)))
    assert not any("a,b" in request.query.get("filter", "") for request in catalogues.site.requests)


@pytest.mark.parametrize(
    "answer",
    [reply({}, status=429, headers={"Retry-After": "7200"}), reply({"results": []}, headers={"X-RateLimit-Remaining": "0"})],
)  # fmt: skip
def test_a_service_that_says_to_wait_is_left_alone(catalogues, answer):
    catalogues.instead["openalex"] = answer
    references = [INVENTED._replace(title=f"Mussel beds, part {number}") for number in range(6)]
    last = looked_up(catalogues, *references)[-1]
    assert catalogues.asked["openalex"] == 1
    assert "OPENALEX_API_KEY" in judge(references[-1], last).unchecked


def test_a_short_wait_is_waited_out(catalogues):
    catalogues.instead["openalex"] = in_turn(reply({}, status=429, headers={"Retry-After": "0.01"}), {"results": []})
    assert summary(verdict(catalogues, INVENTED)) == "not-found"


def test_keys_and_contact_go_to_their_own_services_and_are_not_stored(catalogues, monkeypatch):
    for name, value in {"OPENALEX_API_KEY": "k-one", "SEMANTIC_SCHOLAR_API_KEY": "k-two", "PROVLSP_CONTACT": "a@b.example"}.items():  # fmt: skip
        monkeypatch.setenv(name, value)
    catalogues.instead["openalex"] = reply("", status=401)
    (lookup,) = looked_up(catalogues, INVENTED)
    sent = [(each.query.get("mailto"), each.query.get("api_key"), each.headers.get("x-api-key")) for each in catalogues.site.requests]  # fmt: skip
    assert sent == [("a@b.example", None, None), (None, "k-one", None), (None, None, "k-two")]
    assert lookup.failures == {"openalex": "refused the key in OPENALEX_API_KEY"}


def test_an_edited_entry_is_judged_by_the_stored_answers(catalogues):
    (lookup,) = looked_up(catalogues, BY_TITLE)
    edits = {
        "mismatch year": BY_TITLE._replace(year=2011),
        "mismatch title": BY_TITLE._replace(title=PAPER.title.replace("walls", "wells")),
        "confirmed": CITED,
    }
    assert [summary(judge(each, lookup)) for each in edits.values()] == list(edits)
    assert summary(judge(INVENTED, lookup)) == "unchecked"
    assert summary(judge(CITED._replace(identifiers=("doi:10.5555/new",)), lookup)) == "unchecked"


def test_a_failure_never_replaces_a_record(catalogues):
    catalogues.papers = [PAPER.but(noticed=("retraction",))]
    (good,) = looked_up(catalogues, CITED)
    for down in (["crossref"], ORIGINS):
        catalogues.instead = dict.fromkeys(down, DOWN)
        assert judge(CITED, storing.merged(good, *looked_up(catalogues, CITED))).outcome == "retracted"
    catalogues.papers, catalogues.instead = [PAPER], {}
    assert judge(CITED, storing.merged(good, *looked_up(catalogues, CITED))).outcome == "confirmed"


KEYS = "message items DOI doi title author authors authorships family name issued date-parts updated-by update-to type data attributes titles creators results paperId externalIds resultList result locations source abstract_inverted_index best_oa_location url works years asked service notices failures"
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.sampled_from(["", "10.5555/a", "crossref", "\ud800"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=5),
)


@given(ANY_JSON)
def test_any_reply_is_read_or_called_odd(record):
    record = record | {"DOI": "10.5555/a", "doi": "10.5555/a"} if isinstance(record, dict) else record
    lists = {"message": {"items": [record]}, "results": [record], "resultList": {"result": [record]}}
    for data in (record, lists | {"data": [record]}, {"data": {"attributes": record}}):
        for service in (crossref, datacite, doi, europepmc, openalex, semanticscholar, unpaywall):
            try:
                lookup = Lookup(works=tuple(service.read(json.dumps(data).encode())))
            except OddReplyError:
                continue
            assert judge(CITED, storing.from_json(storing.to_json(lookup))).outcome


@pytest.mark.parametrize("data", [[], {"works": [{}]}, {"works": [{"service": "crossref", "years": ["x"]}]}, {"asked": ["nobody"]}, {"failures": 3}])  # fmt: skip
def test_a_damaged_record_is_refused(data):
    with pytest.raises(ValueError, match="catalogues"):
        storing.from_json(data)


def test_judging_loads_nothing_heavy():
    code = "import sys, provlsp.sources.scholarly.judging, provlsp.sources.scholarly.storing; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {"httpx", "pydantic", "asyncio"}.isdisjoint(loaded)
