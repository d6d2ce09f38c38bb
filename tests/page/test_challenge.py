import subprocess
import sys

import pytest

from provlsp.page.challenge import count_words, find_markers, is_challenge_text
from provlsp.page.read import read_page

ARTICLE = "<p>" + "The ferry leaves on the hour. " * 60


def challenge(markup, headers=None, content_type="text/html"):
    return read_page(markup.encode(), content_type).challenge(headers)


@pytest.mark.parametrize(
    "markup",
    [
        "<title>Just a moment...</title><script>window._cf_chl_opt={}</script>",
        "<title>Attention Required! | Cloudflare</title><h1>Sorry, you have been blocked</h1><p>"
        + "Write to the owner. " * 35,
        "<iframe src='/_Incapsula_Resource?x=1'>Request unsuccessful. Incapsula incident ID: 1-2</iframe>",
        "<script src='/_Incapsula_Resource?x=1'></script>",
        "<title>Access Denied</title><h1>Access Denied</h1>Reference&#32;&#35;18",
        "<title>Einen Moment</title><script id=anubis_challenge>{}</script>Bitte warten",
        "<p>Please complete the CAPTCHA below.",
        "<p>Verify you\n are <b>human</b>",
        "<title>Request Rejected</title>The requested URL was rejected. Please consult with your administrator.",
        "<title>Client Challenge</title><noscript>Scripts are off in this browser, so nothing can load.</noscript>",
        "<title>DDoS-Guard</title>Идёт проверка, это займёт несколько секунд",
        "<title>One moment</title>Please wait while your request is being verified...",
    ],
    ids=range(12),
)
def test_challenge_pages(markup):
    assert challenge(markup)


@pytest.mark.parametrize(
    "markup",
    [
        "<p>Closed today.",
        "<p>Write to us at the harbour office.<div class=g-recaptcha></div>",
        "<p>The ferry leaves on the hour, every day.<script src='/_Incapsula_Resource?x=1'></script>",
        "<p>The press had its access denied by the harbour board.",
        "<title>Access denied: a history</title><p>Sites say “please verify you are human”." + ARTICLE,
        "<p>" + "网站常常显示验证码。" * 40 + "checking your browser",
        "<p>The ferry leaves on the hour, every day.<script>labels = {a: 'Verify you are human'}</script>",
    ],
    ids=range(7),
)
def test_ordinary_pages(markup):
    assert challenge(markup) is None


def test_a_header_settles_it_and_json_is_data():
    assert challenge(ARTICLE, {"CF-Mitigated": "challenge"}) == "cf-mitigated"
    assert challenge('{"title": "Are you a robot?"}', content_type="application/json") is None


def test_markers_come_by_key_in_order():
    assert find_markers("ACCESS DENIED <a>errors&#46;edgesuite&#46;net</a> reCAPTCHA") == [
        "captcha",
        "access_denied",
        "akamai_block",
    ]
    assert find_markers("Please verify you are human") == ["please_verify_you_are_human"]
    assert find_markers("<script src=/cdn-cgi/challenge-platform/a.js>") == []


def test_words_are_counted_in_any_script():
    assert count_words(" one  два\nثلاثة ") == 3
    assert count_words("今天天气很好") == 3
    assert count_words("word " * 500, stop_at=101) == 101


@pytest.mark.parametrize(
    "excerpt",
    [
        "Just a moment... Enable JavaScript and cookies to continue",
        "Just a moment\nEnable JavaScript and\ncookies to continue",
        "example.org Verifying you are human. This may take a few seconds. example.org needs to review the security of your connection before proceeding.",
        "Checking your browser before accessing example.org. This process is automatic. Your browser will redirect shortly.",
        'Access Denied You don’t have permission to access "http://example.org/a" on this server. Reference #18.1',
        "Access denied. You do not have access to example.org. The site owner may have set restrictions.",
        "Please verify you are human to continue. Complete the security check below to access this page.",
        "Attention Required! | Cloudflare Sorry, you have been blocked You are unable to access example.org",
        "Request unsuccessful. Incapsula incident ID: 1234",
        "Please solve the CAPTCHA to continue. It keeps automated requests away.",
        "VERIFY YOU ARE HUMAN. THIS TAKES A FEW SECONDS.",
        "Access Denied: your request was stopped by a rule of this site.",
        "Access Denied - Sucuri Website Firewall",
        "Performing security verification. It will be over soon.",
        "403 ERROR The request could not be satisfied. Request blocked.",
        "The requested URL was rejected. Please consult with your administrator.",
        "We’ve detected unusual activity from your computer network.",
        "Error 1015 Ray ID: 12ab You are being rate limited",
        "You've been blocked by network security.",
        "Please wait while your request is being verified...",
        "Please enable JS and disable any ad blocker",
        "Making sure you're not a bot! Loading... Why am I seeing this?",
    ],
)
def test_a_challenge_page_s_own_text(excerpt):
    assert is_challenge_text(excerpt)


@pytest.mark.parametrize(
    "excerpt",
    [
        "The ferry leaves on the hour, and you can buy tickets on board.",
        'Visitors see a page that says "Please verify you are human" when their browser blocks cookies.',
        "Many sites ask you to verify you are human before they show anything, which slows traffic.",
        "Access denied errors usually mean that your bucket policy lacks a permission.",
        "The log shows one line: access denied. You should then check the role that the task assumes.",
        "Just a moment later the security guard told you to leave, and the gate was shut.",
        "You are being rate limited when the API answers 429, so back off.",
        "Access denied: a history of blocked harbours, and of the security of ships.",
        "The board rejected the plan to block the channel.",
        "Incapsula was bought by Imperva, which sells protection against robot traffic.",
    ],
)
def test_prose_about_such_pages(excerpt):
    assert not is_challenge_text(excerpt)


def test_checking_a_genuine_excerpt_loads_nothing_heavy():
    script = """
import sys
from provlsp.page.challenge import is_challenge_text
assert not is_challenge_text("The ferry leaves") and "provlsp.match" not in sys.modules
from provlsp.match.prepared import Prepared
from provlsp.page.excerpt import find_excerpt
assert find_excerpt(Prepared("The ferry leaves.[1] It’s late"), "ferry\\nleaves. It's").passed
print(sorted({"rapidfuzz", "selectolax", "regex", "dataclasses", "pypdfium2"} & set(sys.modules)))
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout == "[]\n"
