"""What a fetch comes to for `gate`. Pure."""

from provlsp.core.gate import Reach
from provlsp.sources.archive import DEAD
from provlsp.sources.reading import Provenance


def reach_of(how: Provenance) -> Reach:
    if how.obstacle is None:
        return "read"
    if how.obstacle.kind in DEAD:
        return "dead"
    return "unreachable" if how.obstacle.outcome == "unreachable" and how.status is None else "withheld"
