"""Each built-in provider against a loopback server that answers in the service's shape."""

import re
from typing import NamedTuple

import pytest

from provlsp.refs.providers.builtin import DEFINITIONS
from provlsp.refs.providers.registry import built_in
from tests.support.web import reply

VERSE = "قُلْ هُوَ ٱللَّهُ أَحَدٌ"
SAYING = "إِنَّمَا الأَعْمَالُ بِالنِّيَّاتِ وَإِنَّمَا لِكُلِّ امْرِئٍ مَا نَوَى"
HADITH_PAGE = f"""<html><body><div class="english_hadith_full"><div class=hadith_narrated>Narrated Umar:</div>
<div class=text_details>Deeds are judged by <b>intentions</b>.</div></div>
<div class="arabic_hadith_full arabic"><span class="arabic_sanad"></span><span>{SAYING}</span></div>
<table><tr><td class=english_grade><b>Grade</b>:</td><td class=english_grade>&nbsp;<b>Sahih</b> (Darussalam)</td>
<td class="arabic_grade arabic">صحيح الإسناد</td><td class="arabic_grade arabic">حكم:</td></tr></table></body></html>"""
WORK = {
    "DOI": "10.5555/tide.7",
    "title": ["Tides of <i>Mare</i> Frigoris"],
    "container-title": ["Journal of Harbours &amp; Piers"],
    "issued": {"date-parts": [[2012, 3]]},
    "publisher": "Quay Press",
}


class Case(NamedTuple):
    locator: dict
    path: str
    answer: object
    fields: dict
    contains: str
    empty: object


CASES = {
    "quran-uthmani": Case(
        {"surah": 112, "ayah": 1},
        "/api/v4/quran/verses/uthmani?chapter_number=112",
        {"verses": [{"verse_key": "112:11", "text_uthmani": "غير"}, {"verse_key": "112:1", "text_uthmani": VERSE}]},
        {"text": VERSE},
        "هو الله احد",
        {"verses": [{"verse_key": "1:1", "text_uthmani": VERSE}]},
    ),
    "quran-translation": Case(
        {"translation": 20, "surah": 112, "ayah": 1},
        "/api/v4/quran/translations/20?verse_key=112:1",
        {
            "translations": [{"resource_id": 20, "text": "Say, He is One,<sup foot_note=7>1</sup> alone."}],
            "meta": {"translation_name": "A rendering", "author_name": "A committee"},
        },
        {"text": "Say, He is One, alone.", "translator": "A rendering", "translatorAuthor": "A committee"},
        "He is One, alone",
        {"translations": [], "meta": {"translation_name": "A rendering", "author_name": "A committee"}},
    ),
    "quran-tafsir": Case(
        {"tafsir": 14, "surah": 112, "ayah": 1},
        "/api/v4/tafsirs/14/by_ayah/112:1",
        {"tafsir": {"resource_name": "A commentary", "text": f"<h2>سورة</h2><p>{VERSE}</p>"}},
        {"text": f"سورة {VERSE}", "work": "A commentary", "verses": ""},
        "قل هو",
        {"tafsir": {"resource_name": "A commentary", "text": ""}},
    ),
    "sunnah": Case(
        {"path": "bukhari:1"},
        "/bukhari:1",
        HADITH_PAGE,
        {
            "text": SAYING,
            "english": "Narrated Umar: Deeds are judged by intentions.",
            "grade": "Sahih (Darussalam)",
            "gradeVerbatim": "صحيح الإسناد",
            "grades": "Sahih (Darussalam)",
            "gradesVerbatim": "صحيح الإسناد",
        },
        "الاعمال بالنيات",
        "<html><body><p>You have entered an incorrect URL.</p></body></html>",
    ),
    "hadith-api-record": Case(
        {"edition": "ara-bukhari", "number": 1},
        "/gh/fawazahmed0/hadith-api@1/editions/ara-bukhari/1.json",
        {"metadata": {"name": "Bukhari"}, "hadiths": [{"hadithnumber": 1, "text": SAYING, "grades": []}]},
        {"text": SAYING},
        "لكل امرئ ما نوى",
        {"metadata": {}, "hadiths": []},
    ),
    "openlibrary-search": Case(
        {"query": "tides & piers"},
        "/search.json?q=tides%20%26%20piers&limit=1&fields=title,author_name,first_publish_year,publisher,key",
        {"numFound": 1, "docs": [{"title": "Tides", "author_name": ["A. Quay", "B. Pier"], "first_publish_year": 1931, "key": "/works/OL1W"}]},
        {"text": "Tides", "authors": "A. Quay; B. Pier", "year": "1931", "publisher": "", "key": "/works/OL1W"},
        "tides",
        {"numFound": 0, "docs": []},
    ),
    "crossref-doi": Case(
        {"doi": "10.5555/tide.7"},
        "/works/10.5555%2Ftide.7",
        {"status": "ok", "message-type": "work", "message": WORK},
        {"text": "Tides of Mare Frigoris", "container": "Journal of Harbours & Piers", "year": "2012", "publisher": "Quay Press", "subtitle": "", "authors": "", "printYear": "", "onlineYear": ""},
        "Mare Frigoris",
        {"status": "ok", "message": WORK | {"title": []}},
    ),
    "wikipedia-summary": Case(
        {"title": "AC/DC_(band)"},
        "/en/api/rest_v1/page/summary/AC%2FDC_(band)",
        {"type": "standard", "title": "AC/DC", "extract": "A rock band – formed in 1973."},
        {"text": "A rock band – formed in 1973.", "title": "AC/DC"},
        "band - formed in 1973",
        {"type": "no-extract", "title": "AC/DC", "extract": ""},
    ),
    "generic-json": Case(
        {"url": "/d", "path": "rows[1].name"}, "/d", {"rows": [{}, {"name": "North pier"}]}, {"text": "North pier"}, "pier", {"rows": []}
    ),
    "generic-html": Case(
        {"url": "/p"}, "/p", "<p>North pier</p><script>x()</script><p>is shut.</p>", {"text": "North pier is shut."}, "pier is shut", "<p> </p>"
    ),
}  # fmt: skip


def verified(desk, name, answer, locator=None, **more):
    """Verify with the provider's real definition, its host replaced by the loopback server."""
    case, base = CASES[name], desk.site.base
    locator = case.locator | (locator or {})
    if name.startswith("generic"):
        locator["url"] = base + locator["url"]
    else:
        url = re.sub(
            "^https://[^/]+", base + "/{lang}" * ("{lang}" in DEFINITIONS[name]["url"]), DEFINITIONS[name]["url"]
        )
        assert url.startswith(base)
        desk.write({"providers.json": {name: DEFINITIONS[name] | {"url": url}}})
    desk.site.routes = {case.path: answer}
    return desk.verify({"id": "a", "source": name, "locator": locator} | more)["a"]


def test_every_provider_has_a_case():
    assert CASES.keys() == built_in().providers.keys()


@pytest.mark.parametrize("name", CASES)
def test_answer(desk, name):
    record = verified(desk, name, CASES[name].answer, **{"assert": {"contains": CASES[name].contains}})
    assert (record["status"], record["fields"]) == ("VERIFIED", CASES[name].fields)
    assert record["profile"] == DEFINITIONS[name]["profile"]
    assert desk.rules() == []


@pytest.mark.parametrize("name", CASES)
def test_errors_and_empty_answers_fail_without_blaming_the_quotation(desk, name):
    answers = {
        "HTTP 404": reply("Resource not found.", "text/plain", status=404),
        "HTTP 503": reply({"error": "later"}, status=503),
        "bot check": "<title>Just a moment...</title><p>Enable JavaScript and cookies to continue</p>",
        "could not read": CASES[name].empty,
        "no text": reply(b"", "text/plain"),
    }
    for cause, answer in answers.items():
        record = verified(desk, name, answer, **{"assert": {"contains": CASES[name].contains}})
        assert (record["status"], record["assertions"]) == ("FAILED", []), cause
        assert cause in record["error"]
        assert desk.rules() == ["ref-failed"]


def test_crossref_404_does_not_call_the_doi_invented(desk):
    assert "another agency" in verified(desk, "crossref-doi", reply("", status=404))["error"]


def update(kind):
    return {"DOI": "10.5555/notice", "type": kind, "updated": {"date-time": "2014-02-06T00:00:00Z"}}


@pytest.mark.parametrize(
    ("changes", "retractions"),
    [
        ({"updated-by": [update("correction"), update("retraction"), update("retraction")]}, ["retraction of 2014-02-06 (doi:10.5555/notice)"]),
        ({"title": ["RETRACTED: Tides"]}, ["its title says so"]),
        ({"updated-by": [update("correction"), update("new_version")]}, None),
        ({"update-to": [update("retraction")], "title": ["Retraction: Tides"]}, None),
        ({"updated-by": [None, 3, {"type": []}]}, None),
    ],
)  # fmt: skip
def test_retraction(desk, changes, retractions):
    record = verified(desk, "crossref-doi", {"message": WORK | changes})
    assert record.get("retractions") == retractions
    assert desk.rules() == (["retracted"] if retractions else [])


def test_disambiguation_page_is_said(desk):
    record = verified(desk, "wikipedia-summary", {"type": "disambiguation", "extract": "AC/DC may refer to:"})
    assert "disambiguation" in record["notices"][0]


def test_a_grades_label_is_never_taken_for_a_short_grade(desk):
    page = HADITH_PAGE.replace(" (Darussalam)", "").replace("صحيح الإسناد", "حسن").replace("حكم:", "حكم&nbsp;&nbsp;:")
    fields = verified(desk, "sunnah", page)["fields"]
    assert (fields["grade"], fields["gradeVerbatim"]) == ("Sahih", "حسن")


@pytest.mark.parametrize(
    ("other", "asserted", "rules"),
    [
        ("Da'if (Zai)", {"field": "grade", "contains": "Sahih"}, ["grades-differ"]),
        ("Da'if (Zai)", {"field": "grades", "contains": "Sahih"}, ["grades-differ"]),
        ("Da'if (Zai)", {"field": "grades", "equals": "Sahih (Darussalam); Da'if (Zai)"}, []),
        ("Da'if (Zai)", {"field": "english", "contains": "intentions"}, []),
        ("Ṣaḥīḥ (Zai (2))", {"field": "grade", "contains": "Sahih"}, []),
    ],
)
def test_every_grade_is_kept_and_a_difference_is_said(desk, other, asserted, rules):
    row = f"<tr><td class=english_grade></td><td class=english_grade>&nbsp;{other}</td></tr></table>"
    record = verified(desk, "sunnah", HADITH_PAGE.replace("</table>", row), **{"assert": asserted})
    assert record["fields"]["grades"] == f"Sahih (Darussalam); {other}"
    assert any("graders differ" in each for each in record.get("notices", [])) == ("Da'if" in other)
    assert desk.rules() == rules


def test_a_tafsir_shows_its_range_of_verses(desk):
    verses = {f"2:{number}": {"id": number} for number in (8, 9, 10)}
    record = verified(desk, "quran-tafsir", {"tafsir": {"verses": verses, "text": SAYING}})
    assert record["fields"]["verses"] == "2:8; 2:9; 2:10"
    assert "2:8 to 2:10" in record["notices"][0]


def test_a_withdrawn_translation_is_said(desk):
    assert "withdrawn" in verified(desk, "quran-translation", {"translations": [], "meta": {}})["error"]


def test_absent_grade_is_no_failure_until_it_is_asserted(desk):
    page = HADITH_PAGE.partition("<table>")[0]
    assert verified(desk, "sunnah", page)["status"] == "RETRIEVED"
    assert verified(desk, "sunnah", page, **{"assert": {"field": "grade", "contains": "Sahih"}})["status"] == "FAILED"


@pytest.mark.parametrize(
    ("locator", "text"),
    [
        ({"selector": "p.b"}, "Two 2"),
        ({"regex": r"<p class=b>(.{3})"}, "Two"),
        ({"selector": ".b", "regex": r"(\d)"}, "2"),
    ],
)
def test_generic_html_picks_a_part(desk, locator, text):
    assert verified(desk, "generic-html", "<p>One 1</p><p class=b>Two 2</p>", locator)["fields"]["text"] == text


@pytest.mark.parametrize(("selector", "is_noticed"), [("p", True), ("p.b", False)])
def test_elements_that_a_selector_passes_over_are_noticed(desk, selector, is_noticed):
    record = verified(desk, "generic-html", "<p>One 1</p><p class=b>Two 2</p><p class=b></p>", {"selector": selector})
    assert any("Of 2 elements" in notice for notice in record.get("notices", ())) == is_noticed


def test_a_selector_reads_all_of_an_xml_elements_text(desk):
    feed = "<rss><title/><item><description><![CDATA[It is not <b>so</b> safe]]></description></item></rss>"
    record = verified(desk, "generic-html", reply(feed, "application/rss+xml"), {"selector": "item description"})
    assert record["fields"]["text"] == "It is not so safe"


@pytest.mark.parametrize(("name", "sought"), [("generic-json", "rows[1].name"), ("quran-uthmani", "verse_key = 112:1")])
def test_an_empty_answer_names_what_was_looked_for(desk, name, sought):
    assert sought in verified(desk, name, CASES[name].empty)["error"]


def test_hadith_book_corpus(desk):
    url = DEFINITIONS["hadith-api-book"]["url"].replace("https://cdn.jsdelivr.net", desk.site.base)
    desk.write(
        {
            "providers.json": desk.read("providers.json")
            | {"hadith-api-book": DEFINITIONS["hadith-api-book"] | {"url": url}}
        }
    )
    items = [
        {"hadithnumber": 1, "text": VERSE},
        {"hadithnumber": 402.2, "text": "قال: انما الاعمال بالنيات، وانما لكل امرئ ما نوى."},
    ]
    desk.site.routes = {
        "/a": {"text": SAYING},
        "/gh/fawazahmed0/hadith-api@1/editions/ara-muslim.min.json": {"hadiths": items},
    }
    cross = {"via": "corpus", "corpus": "hadith-api-book", "locator": {"edition": "ara-muslim"}}
    record = desk.verify(
        {"id": "a", "source": "api", "locator": {"key": "a", "edition": "ara-bukhari"}, "crossCheck": cross}
    )["a"]
    assert record["crossCheck"]["matchedIds"] == [402.2]
