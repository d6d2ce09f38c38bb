"""Which parts of an address tell one page from another. Pure."""

import re

from provlsp.core.patterns import lazy_regex

_TRACKING = lazy_regex(
    r"(?i)utm_.*|_ga(?:_.*)?|_gl|fbclid|[gdy]clid|[gw]braid|msclkid|mc_[ce]id|igshid|_hsenc|_hsmi|ref_src|srsltid"
)


def is_tracking(pair: str) -> bool:
    """`pair` is one `name=value` of a query."""
    return bool(_TRACKING.fullmatch(pair.partition("=")[0]))


def route_in(fragment: str) -> str:
    """With its "#", where it names a page of an application, as "#/route" and "#!route" do, and not a place in one."""
    route = fragment.partition(":~:")[0]
    return f"#{route}" if re.match(r"[!/].", route) else ""
