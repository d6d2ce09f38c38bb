import json
import re
import sys
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from provlsp.match.prepared import SearchText
from provlsp.page import pdf as pdfs
from provlsp.page.excerpt import find_excerpt
from provlsp.page.html import Document
from provlsp.page.markup import markup_to_text
from provlsp.page.read import read_page


@pytest.mark.parametrize(
    ("body", "content_type", "text"),
    [
        ("<p>Żółw".encode("utf-16"), "text/html; charset=iso-8859-1", "Żółw"),
        ("<p>Żółw".encode("utf-8-sig"), None, "Żółw"),
        ("<meta charset=euc-jp><p>Żółw".encode(), 'text/html;Charset="UTF-8"', "Żółw"),
        ("<p>“café” €".encode("cp1252"), "text/html; charset=ISO-8859-1", "“café” €"),
        (
            "<meta http-equiv=Content-Type content='text/html; charset=x-sjis'><p>①海".encode("cp932"),
            "text/html",
            "①海",
        ),
        ("<meta charset=gb2312><p>镕".encode("gbk"), "text/html; charset=nonsense", "镕"),
        (
            f"<!-- <meta charset=utf-8> {' ' * 5000}--><meta charset=windows-1251><p>Море".encode("cp1251"),
            "text/html",
            "Море",
        ),
        ("<meta charset=utf-16><p>é".encode(), "text/html", "é"),
        ("<p>é".encode(), "text/html; charset=rot13", "é"),
        (
            "<?xml version='1.0' encoding='iso-8859-2'?><html><head><script src='a'/></head><body>Łódź</body></html>".encode(
                "iso-8859-2"
            ),
            "application/xhtml+xml",
            "Łódź",
        ),
        (b"<p>one \xff byte", "text/html; charset=utf-8", "one \ufffd byte"),
        (b"if a <b> c:\r\n    pass\r\n", "text/x-python", "if a <b> c:\n    pass"),
        ("<p>Le café ferme à midi".encode("latin-1"), "text/html", "Le café ferme à midi"),
        ('"Łódź"'.encode(), "application/json; charset=iso-8859-1", '"Łódź"'),
        ("Żółw".encode("utf-32"), "text/plain", "Żółw"),
    ],
    ids=range(15),
)
def test_decoding(body, content_type, text):
    assert read_page(body, content_type).text == text


def pdf(*lines):
    """A one-page PDF whose font has the fi ligature at code 1."""
    content = "BT /F 12 Tf 14 TL 72 700 Td " + " ".join(f"({line}) Tj T*" for line in lines) + " ET"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>>",
        f"<</Length {len(content)}>>stream\n{content}\nendstream",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica/Encoding<</Differences[1/fi]>>>>",
    ]
    numbered = "".join(f"{number} 0 obj\n{body}\nendobj\n" for number, body in enumerate(objects, 1))
    return f"%PDF-1.4\n{numbered}trailer<</Root 1 0 R>>\n%%EOF".encode()


@pytest.mark.parametrize(
    ("body", "content_type", "cause"),
    [
        (b"<p>a</p>" * 800_000, "text/html", "too-large"),
        (("<p>" + "море " * 20).encode("cp1251"), "text/html; charset=utf-8", "undecodable"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", None, "binary"),
        (b"GIF89a", "image/gif", "binary"),
        (b"", "text/html", "empty"),
        (b"<div id=root></div><script src=a.js></script>", "text/html", "needs-javascript"),
        (
            b"<body><noscript>You need to enable JavaScript to run this app.</noscript><script></script>",
            "text/html",
            "needs-javascript",
        ),
        (b"<b><p>" * 100_000, "text/html", "too-deep"),
        (b"<p><b>row</b><br>" * 12_000, "text/html", None),
        (pdf(), "application/pdf", "scanned-pdf"),
        (b"%PDF-1.7 cut short", None, "unreadable-pdf"),
        (b"<p>A short notice.<script src=a.js></script>", "text/html", None),
        (b"<title>404 Not Found</title><p>Try the search.", "text/html", "error-page"),
        (b"<title>Seite nicht gefunden | Hafenamt</title><p>Zur Startseite", "text/html", "error-page"),
        (b"<title>Harbour</title><h1>Service temporarily unavailable</h1>", "text/html", "error-page"),
        (b"<title>404 Not Found</title><p>" + b"This status has a long history. " * 40, "text/html", None),
        (b"<title>Forbidden - a dictionary</title><p>Not allowed.", "text/html", None),
        (b"<meta http-equiv=Refresh content='2; url=/b'>Redirecting", "text/html", "forwards"),
        (b"<meta http-equiv=refresh content='600; url=/'>The tide is high.", "text/html", None),
        ("<p>Liman</p><h1>Sayfa bulunamadı</h1>".encode(), "text/html", "error-page"),
        (b"404: Not Found", "text/plain", "error-page"),
        (b"404", "text/plain", None),
    ],
    ids=range(22),
)
def test_what_cannot_be_checked_says_why(body, content_type, cause):
    problem = read_page(body, content_type).uncheckable
    assert (problem and problem.cause) == cause


def test_pdf_hyphenation_and_ligatures():
    page = read_page(
        pdf("The \\001rst of the pas-", "sengers was a well-", "known pilot from pier 1", "5 miles away."),
        "application/octet-stream",
    )
    source = SearchText(page.text)
    assert page.kind == "pdf"
    assert find_excerpt(source, "The first of the passengers was a well-known pilot").passed
    assert find_excerpt(source, "The ﬁrst of the pas-\nsengers was a well-\nknown pilot").passed
    assert not find_excerpt(source, "sengers was a").passed
    assert not find_excerpt(source, "from pier 15 miles").passed


def inflating_pdf(megabytes):
    packer = zlib.compressobj()
    content = b"".join(packer.compress(b" " * 2**20) for _ in range(megabytes)) + packer.flush()
    stream = b"<</Filter/FlateDecode/Length %d>>stream\n%s\nendstream" % (len(content), content)
    return re.sub(rb"(?s)<</Length.*endstream", lambda _: stream, pdf())


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_a_pdf_that_inflates_past_the_memory_limit_is_one_unreadable_page(monkeypatch):
    monkeypatch.setattr(pdfs, "MAX_MEMORY", 128 * 2**20)
    assert "more than 128 MiB" in read_page(inflating_pdf(200), None).uncheckable.message
    assert read_page(pdf("Ferry"), None).text == "Ferry"


def test_a_pdf_is_given_up_at_the_time_limit(monkeypatch):
    monkeypatch.setattr(pdfs, "MAX_SECONDS", 0)
    assert read_page(pdf("Ferry"), None).uncheckable == ("unreadable-pdf", "the PDF could not be read within 0 s")


def test_a_pdf_s_loose_accents_join_their_letters():
    assert read_page(pdf("sch\\310on caf\\302e"), None).text == "schön café"


def test_json_is_found_as_sent_and_as_read():
    body = json.dumps({"note": 'The "café" is <b>shut</b>\nuntil May', "seats": 12}, indent=1)
    source = SearchText(read_page(body.encode(), "application/json").text)
    assert find_excerpt(source, 'The "café" is shut until May').passed
    assert find_excerpt(source, body).passed
    assert not find_excerpt(source, body.replace("12", "13")).passed


def test_title_and_value():
    page = read_page(
        b"<svg><title>Icon</title></svg><title> Tide\ntables </title><p>High <sup>[1]</sup>, then<p>low", "text/html"
    )
    assert (page.title, page.value()) == ("Tide tables", "High, then low")


def test_paywall():
    teaser = "<p>The harbour board met on Monday."
    assert (
        "Subscribe to continue reading"
        in read_page(f"{teaser}<p>Subscribe to continue reading.".encode(), "text/html").paywall()
    )
    assert read_page(
        f'{teaser}<script type=application/ld+json>{{"isAccessibleForFree": "False"}}</script>'.encode(), "text/html"
    ).paywall()
    assert read_page(f"{teaser}<p>Subscribe to our newsletter.".encode(), "text/html").paywall() is None


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("Salt &amp; <i>pep</i>per,\n <b>then</b>", "Salt & pepper, then"),
        ("mercy<sup foot_note=771>1</sup> on all", "mercy on all"),
        ("tides<sup><a href='#n'>2</a></sup> of 10<sup>6</sup> t<sup>[a]</sup>", "tides of 10⁶ t"),
        ("if n < 3 or a<b and c>d in List<String>", "if n < 3 or a<b and c>d in List<String>"),
        ("<p>a<b</p><p>?x=1&copy=2</p>", "a<b ?x=1&copy=2"),
        ("<td>1</td><td>5</td>", "1 5"),
        ("<jats:title>Aim</jats:title><jats:p>CO<jats:sub>2</jats:sub></jats:p>", "Aim CO2"),
        ("&lt;b&gt; 12&nbsp;500&nbsp;t", "<b> 12\xa0500 t"),
    ],
)
def test_markup_in_a_value(value, text):
    assert markup_to_text(value) == text


def test_selectors():
    source = "<div class=a><div>One</div>two<script>x</script></div><p class=a hidden>Three"
    assert Document(source).select(".a, div.a") == ["One\ntwo", "Three"]
    with pytest.raises(ValueError, match="not a CSS selector"):
        Document(source).select("div[")


@given(
    st.binary(max_size=60),
    st.sampled_from([b"", b"<p>", b"%PDF-", b'{"a":"\\ud800', b"\xff\xfe", b"<style>"]),
    st.sampled_from(
        [None, "text/html", "application/json", "text/plain; charset=utf-16", "text/html; charset=shift_jis"]
    ),
)
def test_any_bytes_give_text_that_can_be_stored_or_a_cause(tail, head, content_type):
    page = read_page(head + tail, content_type)
    assert page.text.encode() or page.uncheckable
    assert "\r" not in page.text


@pytest.mark.parametrize(
    ("body", "charset", "text"),
    [(b"\xa4\x40\xa1\x45\xa4\x47", "big5", "一‧二"), (b"a\x9d\x80", "iso-8859-1", "a\x9d€"), (b"\xae", "koi8-u", "ў")],
)
def test_legacy_bytes_read_as_in_a_browser(body, charset, text):
    assert read_page(body, f"text/plain; charset={charset}").text == text


@pytest.mark.parametrize("content_type", ["text/html, text/html; charset=utf-8", "text/plain, text/html", None])
def test_html_is_known_under_a_doubled_or_missing_type(content_type):
    assert read_page(b"<table><td>Tides<script>not()</script>", content_type).text == "Tides"
