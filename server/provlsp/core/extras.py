"""The optional parts of provlsp, and the command that installs each."""

import json
import shlex
import sys
from importlib.util import find_spec
from typing import Any, Literal

Extra = Literal["browser", "ocr", "model", "all"]


def is_installed(*modules: str) -> bool:
    """Whether these top-level modules could be imported. None of them is."""
    return all(find_spec(module) is not None for module in modules)


def missing_extra(extra: Extra) -> str:
    """A clause in lower case, with the command last so that it can be copied."""
    return f"the {extra} extra is not installed: {install_command(extra)}"


def install_command(extra: Extra) -> str:
    """The command that adds an extra to the running provlsp, from where that came: it is not on PyPI."""
    quote = (lambda word: f'"{word}"' if " " in word else word) if sys.platform == "win32" else shlex.quote
    python = quote(sys.executable)
    # uv makes environments without pip.
    installer = f"{python} -m pip install" if is_installed("pip") else f"uv pip install --python {python}"
    return " ".join([installer, *map(quote, requirement(extra, _origin()))])


def requirement(extra: Extra, origin: dict[str, Any]) -> list[str]:
    """What to install, given the installer's record of where provlsp came from (PEP 610)."""
    if "url" not in origin:
        return [f"path/to/provlsp[{extra}]"]
    url = origin["url"]
    if origin.get("dir_info", {}).get("editable"):
        from urllib.request import url2pathname

        return ["--editable", f"{url2pathname(url.removeprefix('file://'))}[{extra}]"]
    if checkout := origin.get("vcs_info"):
        # pip 23 takes git+file:///path after a name for a file's name. With a host, it is a URL.
        url = url.replace("file:///", "file://localhost/")
        url = f"{checkout['vcs']}+{url}@{checkout['commit_id']}"
    return [f"provlsp[{extra}] @ {url}"]


def _origin() -> dict[str, Any]:
    from importlib import metadata

    try:
        return dict(json.loads(metadata.distribution("provlsp").read_text("direct_url.json") or "{}"))
    except metadata.PackageNotFoundError:
        return {}
