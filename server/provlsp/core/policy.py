"""What a run may do."""

from typing import NamedTuple


class Policy(NamedTuple):
    """The user sets it when starting a front end. No file in a workspace and no operation's argument can."""

    network: bool = True
    private_network: bool = False
    browser: bool = True
