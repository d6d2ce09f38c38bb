"""The formats of a card, a fetch-log line and an override. Descriptions feed the JSON Schemas and completion."""

import re
from collections.abc import Callable
from typing import Annotated, Any, Literal, get_args

import pydantic_core
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationInfo, WithJsonSchema

from provlsp.cards.times import instant
from provlsp.core.wording import quoted

SourceType = Literal["primary", "secondary", "forum", "benchmark", "docs", "unknown"]
SeverityName = Literal[
    "bot_check_or_captcha_detected", "extraction_suspect_word_count_mismatch", "source_identity_mismatch"
]
Extractor = Literal["heuristic", "ollama-intern"]
Relevance = Literal["high", "medium", "low", "unknown"]

SOURCE_TYPES: tuple[str, ...] = get_args(SourceType)
SEVERITY_NAMES: tuple[str, ...] = get_args(SeverityName)
CHANGE_KEYS = ("new_source_type", "new_publisher", "clear_severities")


def _must(holds: Callable[[str], object], form: str) -> AfterValidator:
    def validate(value: str, info: ValidationInfo) -> str:
        if not holds(value):
            fault = f"cannot be {quoted(value, 40)}" if value.strip() else "is blank"
            raise ValueError(f'"{info.field_name}" {fault}. Write {form}.')
        return value

    return AfterValidator(validate)


def _shaped(pattern: str) -> WithJsonSchema:
    return WithJsonSchema({"type": "string", "pattern": pattern})


def _read_by(parse: Callable[[str], object]) -> Callable[[str], bool]:
    def is_read(text: str) -> bool:
        try:
            parse(text)
        except ValueError:
            return False
        return True

    return is_read


def _whole(value: object) -> object:
    """JavaScript has one kind of number, so research-os reads 200.0 as 200."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


_SOURCE_ID, _RECEIPT_ID, _SECTION_ID = "^src_[a-f0-9]{12}$", "^rcpt_[a-z0-9]+_[0-9]+$", "^[0-9]{2}-[a-z0-9-]+$"
_NOT_BLANK = _shaped(r"\S")

SourceId = Annotated[
    str, _must(re.compile(_SOURCE_ID).fullmatch, "src_ and 12 lower-case hexadecimal digits"), _shaped(_SOURCE_ID)
]
ReceiptId = Annotated[
    str, _must(re.compile(_RECEIPT_ID).fullmatch, "an id such as rcpt_0a1b2c_1767225600000"), _shaped(_RECEIPT_ID)
]
SectionId = Annotated[str, _must(re.compile(_SECTION_ID).fullmatch, "an id such as 01-history"), _shaped(_SECTION_ID)]
Url = Annotated[str, _must(_read_by(pydantic_core.Url), "a whole URL, such as https://example.org/page")]
Time = Annotated[str, _must(_read_by(instant), "an ISO 8601 time, such as 2026-01-31T09:00:00.000Z")]
Text = Annotated[str, _must(bool, "some text"), WithJsonSchema({"type": "string", "minLength": 1})]
# JavaScript's trim also removes a byte-order mark.
Reason = Annotated[
    str, _must(lambda text: text.replace("\ufeff", "").strip(), "why this override is right"), _NOT_BLANK
]
Publisher = Annotated[str, _must(str.strip, "the publisher's name, or null to unset it"), _NOT_BLANK]


class SourceCard(BaseModel):
    """What was extracted from one source. Other keys are allowed, and kept."""

    model_config = ConfigDict(strict=True, title="Source card")

    source_id: SourceId
    receipt_id: ReceiptId
    section_id: SectionId
    url: Url
    final_url: Url | None
    fetched_at: str
    publisher: str | None
    published_at: str | None
    title: Text
    source_type: SourceType
    relevance: Relevance
    key_points: list[str]
    limitations: list[str]
    asserts: Text
    scope: str | None
    not_: str | None = Field(alias="not")
    extracted_by: Extractor
    extracted_at: str
    rule_hint: str = Field(default_factory=str)
    precedence_level: Annotated[int, Field(ge=2, le=6), BeforeValidator(_whole)] = Field(default_factory=int)


class LogEntry(BaseModel):
    """One fetch."""

    model_config = ConfigDict(strict=True)

    receipt_id: ReceiptId
    source_id: SourceId
    section_id: SectionId
    requested_url: str
    final_url: str | None
    status: Annotated[int, BeforeValidator(_whole)] | None
    status_text: str | None
    content_type: str | None
    fetched_at: Time
    byte_count: Annotated[int, Field(ge=0), BeforeValidator(_whole)] | None
    sha256: str | None
    title: str | None
    raw_text_path: str | None
    fetch_outcome: Literal["ok", "http_error", "network_error", "too_large"]
    fetch_error: str | None
    extraction_outcome: Literal["ok", "failed", "skipped"]
    extraction_extractor: str | None
    extraction_error: str | None
    fetch_duration_ms: Annotated[float, Field(ge=0)] | None = None
    gather_outcome: (
        Literal["ok", "fetch_failed", "extraction_skipped", "extraction_failed", "bot_check_detected"] | None
    ) = None


def _optional(description: str) -> Any:
    """For a text that may be left out, but may not be null."""
    return Field(default_factory=str, description=description)


class Override(BaseModel):
    """A correction to one source card. Keys that start with _ are comments."""

    model_config = ConfigDict(
        strict=True,
        extra="forbid",
        json_schema_extra={
            "patternProperties": {"^_": {}},
            "anyOf": [
                {"required": ["new_source_type"], "properties": {"new_source_type": {"type": "string"}}},
                {"required": ["new_publisher"]},
                {"required": ["clear_severities"], "properties": {"clear_severities": {"minItems": 1}}},
            ],
        },
    )

    source_id: SourceId = Field(description="The card to correct.")
    reason: Reason = Field(description="Why the correction is right. It stays in the ledger.")
    new_source_type: SourceType | None = Field(default=None, description="The type that the source really has.")
    new_publisher: Publisher | None = Field(default=None, description="The publisher, or null to unset it.")
    clear_severities: list[SeverityName] = Field(
        default_factory=list, description="Severities that were looked into and are false alarms. They never return."
    )
    url: Text = _optional("The card's URL. Filled in when the entry is applied.")
    operator: Text = _optional("Who decided. Filled in when the entry is applied.")
    created_at: Time = _optional("When it was decided; the latest entry wins. Filled in when the entry is applied.")
    pack_version: Text = _optional("The pack's research-os version. Filled in when the entry is applied.")
    previous_source_type: str | None = Field(default=None, description="The type before, for the record.")
    previous_publisher: str | None = Field(default=None, description="The publisher before, for the record.")
    rule_hint: str | None = Field(default=None, description="The classifier rule concerned, for the record.")


class LedgerEntry(Override):
    """An override once it is applied."""

    new_publisher: str | None = None
    url: Text
    operator: Text
    created_at: Time
    pack_version: Text
