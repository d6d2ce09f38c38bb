import gc
import weakref

import pytest

from provlsp.page.read import read_page
from provlsp.page.retraction import announced_retraction
from provlsp.sources.obstacles import examined
from provlsp.sources.reading import Provenance, Reading, SourceRequest
from tests.sources.pages import BANNER, LINKS, MENU, PROSE, article, html, reader
from tests.support.pdfs import at, pdf

FOOTER = f"<footer>{PROSE}</footer>"
PASSWORD = "<form><input name=user><input type=password><button>OK</button></form>"
SCRIPT = "<script src='/a.js'></script>"
NOTICE = "<h1>Hours</h1><p>The shop opens at nine on Sundays.</p>"


def met(source):
    reading = examined(Reading(Provenance("saved"), read_page(source.encode(), "text/html")))
    return reading.obstacle and reading.obstacle.kind, bool(reading.page)


@pytest.mark.parametrize(
    ("source", "kind"),
    [
        (html(f"{MENU}<h1>Page not found</h1>{FOOTER}"), "gone"),
        (html(f"<h1><a href='/'>Orchard</a></h1>{LINKS}<h2>404</h2><p>Try the search.</p>"), "gone"),
        (html(f"{MENU}<p>Sorry, but the page you were looking for doesn’t exist.</p>"), "gone"),
        (html(f"{MENU}<h1>Diese Seite existiert leider nicht</h1>"), "gone"),
        (html("<p>orchard.example may be for sale!</p>"), "gone"),
        (html("<div id=t></div><script>window.park = 'e30='</script>"), "gone"),
        (html(f"{MENU}<h1>We're currently down for maintenance</h1>"), "error-page"),
        (html("<p>Try later.</p>", "503 Service Unavailable"), "error-page"),
        (
            html("<h1>Подтвердите, что запросы отправляли вы, а не робот</h1><div class=smart-captcha></div>"),
            "bot-check",
        ),
        (html("<p>Potvrďte.</p><div class=cf-turnstile></div>"), "bot-check"),
        (html(f"<h1>Vérifiez que vous êtes humain</h1>{SCRIPT}"), "bot-check"),
        (html(f"{MENU}<h1>Anmelden</h1>{PASSWORD}{FOOTER}"), "sign-in"),
        (html("<h1>Log in to Orchard</h1><form><input type=email><button>Next</button></form>"), "sign-in"),
        (html(BANNER), "sign-in"),
        (
            html(
                "<h1>Vi bruger cookies</h1><p>Cookies husker dig.</p><p>Du kan altid vælge om.</p><button>Tillad alle</button>"
            ),
            "sign-in",
        ),
        (html("<h1>Kirjaudu sisään</h1><form><input type=email></form>"), "sign-in"),
        (html(f"{MENU}<h1>Wartungsarbeiten</h1><p>Bitte versuchen Sie es später.</p>"), "error-page"),
        (html("<div class=maintenance-page><h1>Przerwa techniczna</h1></div>"), "error-page"),
        (html("<h1>Welcome to nginx!</h1>"), "error-page"),
        (html("<h1>Zugriff verweigert</h1><p>Diese Seite ist gesperrt.</p>"), "sign-in"),
        (html("<h1>boomgaard.example</h1><p>Deze domeinnaam is te koop.</p>"), "gone"),
        (html(f"{MENU}<h1>Sidan kunde inte hittas</h1>"), "gone"),
        (
            html(
                "<h1>Bevor Sie fortfahren</h1><p>Wir verwenden Cookies.</p><p>Sie haben die Wahl.</p><input type=submit value='Alle akzeptieren'>"
            ),
            "sign-in",
        ),
    ],
)
def test_a_stand_in_s_words_are_not_kept(source, kind):
    assert met(source) == (kind, False)


@pytest.mark.parametrize(
    ("source", "kind"),
    [
        (html(NOTICE + PASSWORD), "sign-in"),
        (html(f"{MENU}<div id=root></div>{BANNER}{FOOTER}{SCRIPT}"), "needs-javascript"),
        (html(f"{MENU}<main>Loading…</main>{SCRIPT}"), "needs-javascript"),
        (html(f"{PROSE}<div hidden id='S:1'>More.</div>{SCRIPT}"), "needs-javascript"),
        (article()[:-200], "unfinished"),
        (html("<h1>Hang on</h1><p>We are making some improvements. Thanks for your patience.</p>"), "error-page"),
        (html("<h1>Sorry</h1><p>We have technical difficulties. Please try again later.</p>"), "error-page"),
        (html("<h1>Vänta</h1><p>Bekräfta att du är en människa.</p>"), "bot-check"),
        (html("<h1>Sorry</h1><p>This website is not available in your country.</p>"), "sign-in"),
        (
            html("<p>Mit Werbung lesen.</p><p>Oder im Abo für drei Euro.</p><button>Zustimmen und weiter</button>"),
            "sign-in",
        ),
        (html(f"{PROSE}<div class=c-paywall><h2>Vill du läsa mer?</h2><a href=/k>Köp</a></div>"), "paywall"),
        (html(f"<h2>Abstract</h2>{PROSE}", head="<meta name='citation_title' content='Pears'>"), "partial"),
        (f"<!doctype html><div>{PROSE}<a href='/mo", "unfinished"),
    ],
)
def test_a_page_in_doubt_keeps_its_text(source, kind):
    assert met(source) == (kind, True)


@pytest.mark.parametrize(
    "source",
    [
        html(NOTICE + BANNER),
        html(f"{NOTICE}<div><h2>We value your privacy</h2>{BANNER}</div>"),
        html(f"{NOTICE}<aside>{PASSWORD}</aside>"),
        html(f"{NOTICE}<footer><input type=email><div class=g-recaptcha></div></footer>{SCRIPT}"),
        html(f"{NOTICE}<form><textarea></textarea><div class=g-recaptcha></div></form>{SCRIPT}"),
        html(f"{NOTICE}<div class=grecaptcha-badge><iframe src='/recaptcha/anchor'></iframe></div>{SCRIPT}"),
        html(f"<h1>Cookie policy</h1><p>We set two cookies.</p>{BANNER}"),
        html(
            f"<h1>Oat cookies</h1><p>Mix oats, butter and sugar, and bake for ten minutes.</p>{BANNER}", "Oat cookies"
        ),
        html(f"<h1>Page not found</h1>{PROSE}"),
        html("<h1>Something went wrong</h1><p>" + "The harvest failed, and here is why. " * 12 + "</p>"),
        html("<h1>404</h1><p>" + "Year 404 was a leap year that began on a Friday. " * 8 + "</p>", "404 - Years"),
        html(f"<h1>How to log in</h1>{PROSE}{PASSWORD}"),
        html(f"<form>{PROSE}{PASSWORD}</form>"),
        html(f"<div class=sidebar><main>{PROSE}</main></div>{PASSWORD}"),
        html(f"<div id=app></div>{PROSE}{SCRIPT}"),
        html(LINKS + SCRIPT),
        html("<h1>Maintenance</h1><p>The ladders are oiled each spring.</p>"),
        html("<h1>Bridge maintenance</h1><p>It shuts on Monday. The council regrets the inconvenience.</p>"),
        html("<h1>Human remains found</h1><p>Police are working to verify the man's name.</p>"),
        html("<h1>Waiting room reopens</h1><p>Thanks for your patience.</p>"),
        html("<h1>Mill by auction</h1><p>This domain of forty acres is for sale.</p>"),
        html("<h1>Login troubles at the bank</h1><p>Growers could not pay.</p><form><input type=email></form>"),
        html("<h1>Входная арка сада</h1><p>Её построили весной.</p><form><input type=text></form>"),
        html(f"<div class=paywall><h2>Pears</h2>{PROSE}<a href=/more>More</a></div>"),
        html(f"<h1>Maintenance of the site</h1><p>Try again next spring.</p>{PROSE}"),
        html(PROSE, head="<meta name='citation_title' content='Pears'>"),
        f"<!doctype html><title>Fruit</title>{PROSE}<p>End tags may be left out.",
    ],
    ids=lambda source: source[55:115],
)
def test_a_real_page_meets_no_obstacle(source):
    assert met(source) == (None, True)


@pytest.mark.parametrize(
    ("title", "text", "is_retracted"),
    [
        ("Retracted: Frost and pears", "", True),
        ("Frost and pears [Retracted]", "", True),
        ("WITHDRAWN: Frost and pears", "", True),
        ("Frost and pears | Fruit", "RETRACTED ARTICLE: Frost and pears", True),
        ("Frost and pears", "Frost and pears\nThis article was retracted on 3 May 2020", True),
        ("Frost and pears", "This paper has been withdrawn by its author", True),
        ("Fruit, volume 3", "RETRACTED ARTICLE: Frost and pears", False),
        ("Frost and pears", "A Retraction to this article was published on 3 May 2020", True),
        ("Frost and pears", "Retracted article\nSee the notice\nFrost and pears", True),
        ("Frost und Birnen", "Dieser Artikel wurde zurückgezogen.", True),
        ("Fruit, volume 3", "Fruit, volume 3\nPlums\nFrost and pears\nRetracted article", False),
        ("Retracted claws in cats", "", False),
        ("Retraction Note: Frost and pears", "This article has been retracted.", False),
        ("A scandal", "The notice says that this article has been retracted.", False),
        ("A scandal", "“This article has been retracted,” the notice says.", False),
        ("A scandal", ("Long. " * 60 + "\n") * 3 + "This article has been retracted.", False),
    ],
)
def test_only_a_page_s_own_retraction_counts(title, text, is_retracted):
    assert bool(announced_retraction(title, text)) == is_retracted


@pytest.mark.parametrize(("stamped", "said"), [(4, "RETRACTED ARTICLE"), (1, "")])
def test_a_stamp_across_a_pdf_s_pages_is_its_retraction(stamped, said):
    stamp = at(200, 0, "RETRACTED ARTICLE", size=50, before="0.7 0.7 -0.7 0.7 0 0 cm")
    body = [at(72, 700, *[f"The {fruit} trees were pruned early, and they bore well that year."] * 20) for fruit in ("pear", "plum", "fig", "lime")]  # fmt: skip
    page = read_page(pdf(*(each + stamp * (number < stamped) for number, each in enumerate(body))), None)
    assert examined(Reading(Provenance("saved"), page)).how.retraction == said


async def test_the_reader_keeps_nothing_that_it_has_handed_over(site):
    site.routes["/a"] = article()
    async with reader() as sources:
        reading = await sources.read(SourceRequest(site.url("/a")))
        assert reading.how.encoding == "utf-8"
        await sources.read(SourceRequest(site.url("/b")))
        outcome = weakref.ref((await sources.get(site.url("/a")))._read)
        await sources.read(SourceRequest(site.url("/b")))
        gc.collect()
        assert outcome() is None
