"""With the real engine."""

from types import SimpleNamespace

import pytest

from provlsp.core import extras
from provlsp.match import marks, pages
from provlsp.match.ladder import contains
from provlsp.match.prepared import SearchText
from provlsp.page import pdf as pdfs
from provlsp.page.read import read_page
from tests.support.pdfs import at, pdf, picture_of, scan

NOTICE = at(
    72,
    700,
    "The upper lock will be closed from March, and no",
    "barge over 40 tons may pass the weir until June.",
    size=14,
)
TYPED = at(72, 700, "Tolls for coal and grain stay as they were last year.")
QUOTE = "no barge over 40 tons may pass the weir"


def mixed():
    image, drawn = picture_of(NOTICE)
    return pdf(TYPED, drawn + at(72, 30, "Scanned by the county archive", size=8), drawn, objects=[image])


@pytest.fixture
def without_ocr(monkeypatch):
    monkeypatch.setattr(extras, "find_spec", lambda name: None if name == "tesserocr" else name)


def test_a_scan_is_read_and_a_near_miss_accuses_nobody():
    text = SearchText(read_page(scan(NOTICE), None).text)
    assert contains(QUOTE, text).passed
    near = contains(QUOTE.replace("40", "90"), text)
    assert not near.passed
    assert "OCR may have misread" in near.doubt
    assert contains("Fishing is allowed on either bank in summer.", text).doubt is None


def test_only_scanned_pages_are_read_by_ocr_and_only_so_many(monkeypatch):
    monkeypatch.setattr(pdfs, "MAX_OCR_PAGES", 1)
    text = SearchText(read_page(mixed(), None).text)
    found = contains(QUOTE, text)
    assert (found.passed, pages.page_at(text.text, found.span[0])) == (True, 2)
    assert pages.is_ocr(text.text, found.span)
    assert contains("Tolls for coal and grain stay as they were this year.", text).doubt is None
    assert "page 3 of the PDF" in contains("Fishing is allowed on either bank in summer.", text).doubt


def test_no_page_is_begun_after_the_time_limit(monkeypatch):
    monkeypatch.setattr(pdfs, "MAX_OCR_SECONDS", 0)
    assert "within its limits" in read_page(scan(NOTICE), None).uncheckable.message


@pytest.mark.usefixtures("without_ocr")
def test_without_the_extra_a_scan_is_not_checked_and_the_command_is_given():
    assert read_page(scan(NOTICE), None).uncheckable.message.endswith(extras.install_command("ocr"))
    text = SearchText(read_page(mixed(), None).text)
    assert contains("Tolls for coal and grain", text).passed
    assert contains(QUOTE, text).doubt.endswith(extras.install_command("ocr"))


@pytest.mark.usefixtures("without_ocr")
def test_on_windows_no_command_is_given_since_none_would_work(monkeypatch):
    monkeypatch.setattr(pages, "sys", SimpleNamespace(platform="win32"))
    said = pages.unread_pages(marks.UNREAD)
    assert ("not available on Windows" in said, "install" in said) == (True, False)
