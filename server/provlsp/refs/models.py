"""The formats that people write: manifest, providers, corpora and embeds. Descriptions feed completion and schemas."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Discriminator, Field, RootModel, Tag, model_validator

from provlsp.match.corpus import MIN_PROBE
from provlsp.match.profiles import PROFILES

if TYPE_CHECKING:
    ProfileName = str
else:
    ProfileName = Literal[tuple(PROFILES)]

AcceptedRung = Literal["exact", "normalized", "contains", "content-match", "partial", "weak"]
Locator = dict[str, str | int | float | bool | None]


def _not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("This name is blank. Fill it in.")
    return text


Name = Annotated[str, AfterValidator(_not_blank)]


class Closed(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, frozen=True, allow_inf_nan=False)


#: Keys for people. JSON has no comments, and verification-agent ignores what it does not know in a definition.
REMARK = re.compile(r"^(?:[$_#]|//|(?:comment|notes?|docs|label)$)")


class Definition(Closed):
    model_config = ConfigDict(json_schema_extra={"patternProperties": {REMARK.pattern: {}}})

    @model_validator(mode="before")
    @classmethod
    def _without_remarks(cls, raw: Any) -> Any:
        return {key: value for key, value in raw.items() if not REMARK.match(key)} if isinstance(raw, dict) else raw


class Assertion(Closed):
    """What a field of the source must say."""

    field: str = Field(default="text", description="The provider's field to compare. The default is text.")
    contains: str | None = Field(default=None, description="Words that the field must hold, in order.")
    equals: str | int | None = Field(default=None, description="The whole of the field.")
    accept: AcceptedRung | None = Field(
        default=None, description="The weakest rung that passes, in place of the usual one."
    )


class Corpus(Definition):
    """A JSON document of many items, searched by content."""

    description: str | None = Field(default=None, description="What the corpus holds.")
    url: Name = Field(description="Where it is. {name} is a locator value, and {name|url} the same, percent-encoded.")
    array: str = Field(
        default="", description="The path to the list of items. Leave it out if the document is that list."
    )
    id: Name = Field(description="The path to an item's own id.")
    text: Name = Field(description="The path to an item's text.")
    profile: ProfileName | None = Field(default=None, description="What counts as the same text.")


def _one_or_many(value: Any) -> str:
    return "<many>" if isinstance(value, list) else "<one>"


def _name_or_spec(value: Any) -> str:
    return "<spec>" if isinstance(value, dict | Corpus) else "<name>"


Assertions = Annotated[
    Annotated[Assertion, Tag("<one>")] | Annotated[list[Assertion], Tag("<many>")], Discriminator(_one_or_many)
]
CorpusChoice = Annotated[Annotated[str, Tag("<name>")] | Annotated[Corpus, Tag("<spec>")], Discriminator(_name_or_spec)]


class CrossCheck(Closed):
    """A second, independent source for the same text."""

    model_config = ConfigDict(
        json_schema_extra={
            "oneOf": [{"properties": {"via": {"const": via}}, "required": [via]} for via in ("provider", "corpus")]
        }
    )

    via: Literal["provider", "corpus"] = Field(description="Fetch the text from a provider, or look it up in a corpus.")
    provider: str | None = Field(default=None, description="The second provider's name.")
    corpus: CorpusChoice | None = Field(default=None, description="A corpus's name, or its definition.")
    locator: Locator | None = Field(
        default=None, description="The second source's values. A corpus also gets the entry's own."
    )
    field: str = Field(default="text", description="The field to compare. The default is text.")
    min_probe: int = Field(
        default=MIN_PROBE, alias="minProbe", ge=1, description="The fewest characters that can identify the text."
    )


class Reference(Closed):
    """One thing to fetch and check."""

    id: Name = Field(description="The reference's unique name. It may hold dots.")
    label: str | None = Field(default=None, description="A name for people.")
    source: Name = Field(description="The provider's name.")
    locator: Locator | None = Field(default=None, description="Values for the provider's placeholders.")
    profile: ProfileName | None = Field(
        default=None, description="What counts as the same text. Else the provider's profile."
    )
    assertions: Assertions | None = Field(
        default=None, alias="assert", description="What the source must say: one, or a list."
    )
    cross_check: CrossCheck | None = Field(
        default=None, alias="crossCheck", description="A second source for the same text."
    )
    notes: str | None = Field(default=None, description="Free text, copied to the record.")


class Manifest(BaseModel):
    """The references of one piece of work."""

    meta: Any = Field(default=None, description="Anything about the manifest itself.")
    refs: list[Reference] = Field(description="The references.")


class FieldSpec(Definition):
    """Where one field stands in the answer."""

    name: Name = Field(alias="as", description="The field's name in the record. Assertions default to text.")
    path: str | None = Field(default=None, description="json: the path to the value, such as a.b[0].c.")
    array: str | None = Field(
        default=None, description="json: the path to a list, whose first fitting element is taken."
    )
    where: dict[str, str | int | float | bool] | None = Field(
        default=None, description="json: what that element must hold."
    )
    value: str | None = Field(default=None, description="json: the path to the value inside that element.")
    selector: str | None = Field(default=None, description="html: a CSS selector.")
    regex: str | None = Field(default=None, description="html, text: a pattern in JavaScript's dialect.")
    group: int = Field(default=1, ge=0, description="The pattern's group to keep. The default is 1.")
    flags: str = Field(default="", pattern="^[dgimsuy]*$", description="The pattern's flags, such as i, m and s.")
    every: bool = Field(default=False, alias="all", description='Take every match, joined by "; ".')
    longest: bool = Field(default=False, description="Keep only the longest match.")
    names: bool = Field(default=False, alias="keys", description='json: take the keys of an object, joined by "; ".')


class Provider(Definition):
    """How to ask one source, and where the text stands in its answer."""

    description: str | None = Field(default=None, description="What the provider gives.")
    mode: Literal["json", "html", "text"] = Field(description="The kind of answer.")
    url: Name = Field(description="What to fetch. {name} is a locator value, and {name|url} the same, percent-encoded.")
    headers: dict[str, str] | None = Field(
        default=None, description="Request headers. They do not follow to another host."
    )
    defaults: dict[str, str | int | float | bool] = Field(
        default={}, description="Values for what a locator leaves out."
    )
    extract: list[FieldSpec] = Field(min_length=1, description="The fields.")
    profile: ProfileName | None = Field(default=None, description="The profile of references that name none.")


class ManifestFile(RootModel[Manifest | list[Reference]]):
    """refs.json: the references to verify."""


class ProvidersFile(RootModel[dict[str, Provider | Corpus]]):
    """providers.json: providers and corpora by name, laid over the built-in ones."""


class EmbedsFile(RootModel[dict[str, str]]):
    """embeds.json: each published string, under `id` or `id.field`."""
