"""The built-in providers and corpora, written as a user would write them in providers.json."""

from typing import Any

_QURAN = "https://api.quran.com/api/v4"
_HADITH = "https://cdn.jsdelivr.net/gh/fawazahmed0/hadith-api@1/editions"


def _paths(**fields: str) -> list[dict[str, Any]]:
    return [{"as": name, "path": path} for name, path in fields.items()]


# The label's cell has the class of a grade, and is longer than a bare "Sahih".
_ENGLISH_GRADE = {"selector": "td.english_grade", "regex": r"^(?!Grade\s*:?$)(.+)"}
_ARABIC_GRADE = {"selector": "td.arabic_grade", "regex": r"^(?!حكم\s*:?$)(.+)"}

# Fields that a built-in provider has gained. A record made without them is fresh for as long as it needs none.
LATER_FIELDS: dict[str, list[dict[str, Any]]] = {
    "crossref-doi": _paths(
        subtitle="message.subtitle[0]",
        authors="message.author",
        printYear="message.published-print.date-parts[0][0]",
        onlineYear="message.published-online.date-parts[0][0]",
    ),
    "quran-tafsir": [{"as": "verses", "path": "tafsir.verses", "keys": True}],
    "sunnah": [{"as": "grades", **_ENGLISH_GRADE, "all": True}, {"as": "gradesVerbatim", **_ARABIC_GRADE, "all": True}],
}

DEFINITIONS: dict[str, dict[str, Any]] = {
    "quran-uthmani": {
        "description": "A verse of the Qur'an in the Uthmani script, from Quran.com.",
        "mode": "json",
        "url": _QURAN + "/quran/verses/uthmani?chapter_number={surah|url}",
        "extract": [
            {"as": "text", "array": "verses", "where": {"verse_key": "{surah}:{ayah}"}, "value": "text_uthmani"}
        ],
        "profile": "arabic",
    },
    "quran-translation": {
        "description": "A translated verse, by Quran.com's number for the translation.",
        "mode": "json",
        "url": _QURAN + "/quran/translations/{translation|url}?verse_key={surah|url}:{ayah|url}",
        "extract": _paths(
            text="translations[0].text", translator="meta.translation_name", translatorAuthor="meta.author_name"
        ),
        "profile": "latin",
    },
    "quran-tafsir": {
        "description": "The commentary on a verse, by Quran.com's number for the work.",
        "mode": "json",
        "url": _QURAN + "/tafsirs/{tafsir|url}/by_ayah/{surah|url}:{ayah|url}",
        "extract": _paths(text="tafsir.text", work="tafsir.resource_name") + LATER_FIELDS["quran-tafsir"],
        "profile": "arabic",
    },
    "sunnah": {
        "description": "A hadith with its translation and grades from sunnah.com, by a path such as muslim:8a.",
        "mode": "html",
        "url": "https://sunnah.com/{path}",
        "extract": [
            {"as": "text", "selector": ".arabic_hadith_full"},
            {"as": "english", "selector": ".english_hadith_full"},
            {"as": "grade", **_ENGLISH_GRADE, "longest": True},
            {"as": "gradeVerbatim", **_ARABIC_GRADE, "longest": True},
            *LATER_FIELDS["sunnah"],
        ],
        "profile": "arabic",
    },
    "hadith-api-record": {
        "description": "One hadith of a hadith-api edition, by that edition's own number.",
        "mode": "json",
        "url": _HADITH + "/{edition|url}/{number|url}.json",
        "extract": _paths(text="hadiths[0].text"),
        "profile": "arabic",
    },
    "openlibrary-search": {
        "description": "The first book that an Open Library search finds. Assert its title: it may be another book.",
        "mode": "json",
        "url": "https://openlibrary.org/search.json?q={query|url}&limit={limit|url}"
        "&fields=title,author_name,first_publish_year,publisher,key",
        "defaults": {"limit": 1},
        "extract": _paths(
            text="docs[0].title",
            authors="docs[0].author_name",
            year="docs[0].first_publish_year",
            publisher="docs[0].publisher",
            key="docs[0].key",
        ),
        "profile": "latin",
    },
    "crossref-doi": {
        "description": "A work's title, authors, journal, years and publisher from Crossref, and any retraction.",
        "mode": "json",
        "url": "https://api.crossref.org/works/{doi|url}",
        "headers": {"Accept": "application/json"},
        "extract": _paths(
            text="message.title[0]",
            container="message.container-title[0]",
            year="message.issued.date-parts[0][0]",
            publisher="message.publisher",
        )
        + LATER_FIELDS["crossref-doi"],
        "profile": "latin",
    },
    "wikipedia-summary": {
        "description": "The first paragraph of a Wikipedia article, and no more of it.",
        "mode": "json",
        "url": "https://{lang}.wikipedia.org/api/rest_v1/page/summary/{title|url}",
        "defaults": {"lang": "en"},
        "extract": _paths(text="extract", title="title"),
        "profile": "latin",
    },
    "generic-json": {
        "description": "The value at a path, such as data[0].title, in any JSON answer.",
        "mode": "json",
        "url": "{url}",
        "extract": _paths(text="{path}"),
        "profile": "unicode",
    },
    "generic-html": {
        "description": "The visible text of any page or PDF, or the part that a selector or a regex picks.",
        "mode": "html",
        "url": "{url}",
        "defaults": {"selector": "", "regex": ""},
        "extract": [{"as": "text", "selector": "{selector}", "regex": "{regex}"}],
        "profile": "unicode",
    },
    "hadith-api-book": {
        "description": "A whole hadith-api edition, searched by content.",
        "url": _HADITH + "/{edition|url}.min.json",
        "array": "hadiths",
        "id": "hadithnumber",
        "text": "text",
        "profile": "arabic",
    },
}

# What a service's answer does not show, said beside the error.
NOT_FOUND_NOTES = {
    "crossref-doi": "Crossref also answers so for a real DOI of another agency, such as DataCite",
}
# The path of a list that a service leaves empty, with HTTP 200, in place of an error.
EMPTY_LIST_NOTES = {
    "quran-translation": (
        "translations",
        "Quran.com sent an empty list: the translation was withdrawn, its number is wrong, or it has no such verse",
    ),
}
