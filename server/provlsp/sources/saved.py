"""The route of a page that a person saved from a browser."""

from provlsp.core.clock import utc_now
from provlsp.core.files import Unreadable, read_bytes
from provlsp.page.saved import read_saved
from provlsp.sources.obstacles import examined
from provlsp.sources.reading import Provenance, Reading


def read_file(path: str, url: str = "") -> Reading:
    """Raises UserError if the file cannot be opened."""
    data = read_bytes(path)
    if isinstance(data, Unreadable):
        raise data.error()
    return examined(Reading(Provenance("saved", url, url, None, utc_now()), read_saved(data, path)))
