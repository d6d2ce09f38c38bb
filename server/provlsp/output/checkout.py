"""Paths for code-hosting services, which start them at the repository whatever folder a step runs in."""

from __future__ import annotations

import os

from provlsp.core.files import Files, is_within, repository_top, shown


def checkout_folder() -> str | None:
    """Where GitHub says that the repository is, or else the top of the one around the working folder."""
    return os.environ.get("GITHUB_WORKSPACE") or repository_top(Files(), os.getcwd())


def from_checkout(path: str, checkout: str | None) -> str:
    is_inside = checkout is not None and is_within(path, checkout)
    return os.path.relpath(path, checkout).replace(os.sep, "/") if is_inside else shown(path)
