"""Challenge pages: what a site sends instead of its content when it takes the visitor for a robot.

This is the one list of their markers. The module is imported on every check, so it imports next to nothing.
"""

import re
from collections.abc import Mapping

#: Key, then what to look for in a raw body, in lower case. The first seven keys are those of research-os.
MARKERS: dict[str, tuple[str, ...]] = {
    "captcha": ("captcha",),
    "incapsula": ("incapsula",),
    "cloudflare_challenge": ("cloudflare challenge",),
    "please_verify_you_are_human": ("please verify you are human",),
    "robot_check": ("robot check",),
    "_incapsula_resource": ("_incapsula_resource",),
    "access_denied": ("access denied",),
    "cloudflare_interstitial": (
        "<title>just a moment...</title>",
        "cf-browser-verification",
        "_cf_chl_",
        "/orchestrate/chl_page/",
        "checking your browser",
        "enable javascript and cookies to continue",
        "needs to review the security of your connection",
        "checking if the site connection is secure",
    ),
    "cloudflare_block": ("attention required! | cloudflare", "sorry, you have been blocked"),
    "imperva_block": ("incapsula incident id", "pardon our interruption"),
    "akamai_block": ("errors.edgesuite.net",),
    "anubis": ("anubis_challenge", "anubis_version", "/.within.website/x/cmd/anubis/", "making sure you're not a bot"),
    "datadome": ("captcha-delivery.com", "please enable js and disable any ad blocker"),
    "perimeterx": ("px-captcha", "press & hold to confirm you are", "access to this page has been denied"),
    "aws_waf": ("window.gokuprops",),
    "f5_block": ("the requested url was rejected. please consult with your administrator",),
    "fastly": ("<title>client challenge</title>",),
    "ddos_guard": ("<title>ddos-guard</title>",),
    "vercel": ("<title>vercel security checkpoint</title>",),
    "sucuri_block": ("sucuri website firewall - access denied",),
    "imunify": ("please wait while your request is being verified",),
    "radware": ("made us think that you are a bot",),
    "human_check": (
        "verify you are human",
        "verifying you are human",
        "verify you are a human",
        "verify that you are human",
        "verify that you're not a robot",
        "confirm you are human",
        "confirm you are not a robot",
        "prove you are human",
        "make sure you're not a robot",
        "are you a robot?",
        "unusual traffic from your computer network",
    ),
}
# Ordinary pages carry these too: a contact form has a captcha, and Imperva adds its script to all that it serves.
# For a fetch they count only as the page's own words.
_WEAK = ("captcha", "incapsula", "cloudflare_challenge", "robot_check", "_incapsula_resource", "access_denied")
_WEAK_WORDING = (
    r"(?m)^[^\w\n]{0,9}(?:(?:error )?(?:403\W{0,9})?access denied|robot check|(?:re|h)?captcha"
    r"|cloudflare challenge|just a moment)(?: *$|[.!:…]| [-|–])"
    r"|(?:complete|solve|enter) the (?:\w+ )?(?:re|h)?captcha|captcha (?:required|verification)"
)
#: A page with more words than this has something to say besides the challenge.
MAX_WORDS = 100
# Block pages explain themselves at some length.
_MAX_WORDS_UNDER_TITLE = 250
_NEXT_TO_NO_WORDS = 5

# An excerpt is looked at closely only if it has a hint, or "you" and a topic: few, since each costs a scan of them all.
_HINTS = ("denied", "secur", "block", "captcha", "incapsula", "cookies", "rejected")
_TOPICS = ("human", "robot", "a bot", "browser", "unusual", "permission", "anubis", "limited", "verified")
_OWN_WORDS = (
    r"just a moment\W*$|access denied\W*$|robot check\W*$|attention required! \| cloudflare|pardon our interruption"
    r"|access denied\W+(?:your (?:request|access|ip)|sucuri website firewall)|the requested url was rejected"
    r"|(?:403 error\W+)?the request could not be satisfied|error 1015\b.{0,80}you are being rate limited"
    r"|you've been blocked by network security|we've detected unusual activity from your"
    r"|performing security verification|please wait while your request is being verified"
    r"|(?:access denied\W+)?you don't have permission to access (?:\"?(?:http|/)|this (?:resource|server))"
    r"|(?:please )?(?:verify(?:ing)?|confirm|prove) (?:that )?you(?: are|'re) (?:a |not a )?(?:human|robot|bot)\b"
    r"(?: by | to continue| before |\W*$)|checking (?:your browser before|if the site connection)"
    r"|(?:please )?enable (?:javascript and cookies to continue|js and disable any ad blocker)"
    r"|\S+ needs to review the security of your connection|sorry, you have been blocked"
    r"|this website (?:is using|uses) a security service to protect|incapsula incident id"
    r"|the action you just performed triggered|making sure you're not a bot|access to this page has been denied"
    r"|you are seeing this because the administrator of this website has set up anubis"
    r"|as you were browsing,? (?:\S+ )?something about your browser|sorry, we just need to make sure you're not a robot"
    r"|our systems have detected unusual traffic from your|press & hold to confirm you are"
    r"|(?:please )?(?:complete|solve) the (?:security check|captcha) (?:below )?to (?:access|continue)"
    r"|completing the captcha proves you are a human|why have i been blocked"
)


def find_markers(body: str) -> list[str]:
    """The keys of the markers that occur anywhere in a raw body, in any case, in the order of `MARKERS`."""
    body = body.lower()
    for entity, char in (("&#46;", "."), ("&#39;", "'"), ("&#x27;", "'"), ("’", "'"), ("&amp;", "&")):
        body = body.replace(entity, char)
    keys = [key for key, needles in MARKERS.items() if any(needle in body for needle in needles)]
    if "please_verify_you_are_human" in keys:  # it says the same
        keys.remove("human_check")
    return keys


def count_words(text: str, stop_at: int | None = None) -> int:
    """Count words in any script, giving up at `stop_at`."""
    from provlsp.match import scripts

    return scripts.count_words(text, stop_at)


def detect_challenge(
    source: str, text: str, title: str | None = None, headers: Mapping[str, str] | None = None
) -> str | None:
    """The key of what shows a fetched page to be a challenge, or None: challenge wording with little other prose.

    `source`, `text` and `title` are those of the `Page`.
    """
    for name, value in (headers or {}).items():
        if name.lower() in ("cf-mitigated", "x-vercel-mitigated", "x-amzn-waf-action") and value.lower() in (
            "challenge",
            "captcha",
        ):
            return name.lower()
    words = count_words(text, _MAX_WORDS_UNDER_TITLE + 1)
    if words > _MAX_WORDS_UNDER_TITLE:
        return None
    heading = (title or text.partition("\n")[0]).lower()
    headed = bool(re.search(_WEAK_WORDING, heading) or re.match(_OWN_WORDS, heading))
    if words > MAX_WORDS and not (headed and is_challenge_text(text)):
        return None
    keys = _markers_of_page(source, text, title, words)
    if strong := [key for key in keys if key not in _WEAK]:
        return strong[0]
    if re.search(_WEAK_WORDING, f"{heading}\n{text.lower()}") and (headed or words <= 30):
        return keys[0] if keys else "cloudflare_interstitial"
    if "_incapsula_resource" in keys and words < _NEXT_TO_NO_WORDS:
        return "_incapsula_resource"
    return "human_check" if is_challenge_text(text) else None


def _markers_of_page(source: str, text: str, title: str | None, words: int) -> list[str]:
    """On a page that has words of its own, a sentence counts only if it is shown: a script may hold it for later."""
    shown = find_markers(f"<title>{title}</title> {' '.join(text.split())}")
    lowered = source.lower()
    unshown = [
        key
        for key in find_markers(source)
        if words < _NEXT_TO_NO_WORDS or any(" " not in needle and needle in lowered for needle in MARKERS[key])
    ]
    return [key for key in MARKERS if key in shown or key in unshown]


def is_challenge_text(excerpt: str) -> bool:
    """Whether an excerpt is a challenge or access-denied page's own text, rather than prose about such pages.

    It is when the page's own sentences, unquoted, open the excerpt or come twice in it.
    """
    text = excerpt.lower()
    if not (any(map(text.__contains__, _HINTS)) or ("you" in text and any(map(text.__contains__, _TOPICS)))):
        return False
    text = text.replace("’", "'")
    # Lines may be wrapped anywhere, or be headings without a full stop.
    sentences = re.split(r"(?<=[.!?…])\s+", " ".join(text.split()))
    lines = [line.strip() for line in text.strip().splitlines()]
    own = {match[0][:12] for part in sentences + lines if (match := re.match(_OWN_WORDS, part))}
    opening = any(re.match(_OWN_WORDS, part) for part in sentences[:1] + lines[:1])
    return len(own) > 1 or (bool(own) and (opening or len(sentences) <= 3))
