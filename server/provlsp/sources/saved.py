"""The route of a page that a person saved from a browser."""

from provlsp.core.clock import utc_now
from provlsp.core.files import Unreadable, read_bytes
from provlsp.page.saved import read_saved
from provlsp.sources import obstacles
from provlsp.sources.reading import Obstacle, Provenance, Reading


def read_file(path: str, url: str = "") -> Reading:
    """Raises UserError if the file cannot be opened."""
    data = read_bytes(path)
    if isinstance(data, Unreadable):
        raise data.error()
    page = read_saved(data, path)
    how = Provenance("saved", url, url, None, utc_now(), "text-layer" if page.kind == "pdf" else "markup")
    if page.challenge():
        return Reading(how._replace(obstacle=Obstacle("bot-check", "it is a bot check, not the page")))
    return Reading(how._replace(obstacle=obstacles.of_page(page)), page)
