"""The outside services, and the mirrors that PROVLSP_SERVICES puts in their place. Pure."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from typing import NamedTuple

from provlsp.core.errors import UserError
from provlsp.core.wording import listed, quoted

VARIABLE = "PROVLSP_SERVICES"
#: Each service's hosts, as a pattern.
_HOSTS = {
    "crossref": r"api\.crossref\.org",
    "doi": r"(?:dx\.|www\.)?doi\.org",
    "datacite": r"api\.datacite\.org",
    "arxiv": r"(?:export\.|www\.)?arxiv\.org",
    "openalex": r"api\.openalex\.org",
    "semanticscholar": r"api\.semanticscholar\.org",
    "unpaywall": r"api\.unpaywall\.org",
    "europepmc": r"www\.ebi\.ac\.uk(?=/europepmc/)",
    "wayback": r"web\.archive\.org",
}
# Europe PMC answers for these, under other paths.
_PUBMED = r"(?:pubmed|pmc)\.ncbi\.nlm\.nih\.gov|www\.ncbi\.nlm\.nih\.gov(?=/(?:pubmed|pmc)/)"


class NotAskedError(Exception):
    """The message is a clause."""


class Services(NamedTuple):
    """`mirrors` is None where the variable is not set, so that every service is asked at its own address."""

    mirrors: Mapping[str, str] | None = None

    @classmethod
    def from_environment(cls) -> Services:
        return cls.parse(os.environ.get(VARIABLE, ""))

    @classmethod
    def parse(cls, value: str) -> Services:
        if value.strip().lower() in ("", "none"):
            return cls({} if value.strip() else None)
        mirrors = {}
        for item in filter(str.strip, value.split(",")):
            name, _, base = map(str.strip, item.partition("="))
            if name.lower() not in _HOSTS:
                raise UserError(f"{VARIABLE} names {quoted(name)}, which is no service. Use {listed(_HOSTS, 'or')}.")
            if not re.fullmatch(r"(?i)https?://[^\s/?#]+[^\s?#]*", base):
                raise UserError(f"{VARIABLE} gives no address for {name}. Write {name}=https://HOST.")
            mirrors[name.lower()] = base.rstrip("/")
        return cls(mirrors)

    def allows(self, name: str) -> bool:
        return self.mirrors is None or name in self.mirrors

    def is_mirrored(self, name: str) -> bool:
        return name in (self.mirrors or ())

    def mirror_of(self, url: str) -> str | None:
        """The address to ask in place of `url`, or None to ask that itself. Raises NotAskedError."""
        if self.mirrors is None:
            return None
        for name, hosts in (*_HOSTS.items(), ("", _PUBMED)):
            if origin := re.match(rf"(?i)https?://(?:[^/@]*@)?({hosts})\.?(?::\d+)?(?=[/?#]|$)", url):
                if name not in self.mirrors:
                    raise NotAskedError(f"{origin[1]} was not asked, since {VARIABLE} does not name it")
                return self.mirrors[name] + url[origin.end() :]
        return None
