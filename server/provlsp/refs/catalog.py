"""The rules for manifests, providers, records and embeds."""

from provlsp.core.findings import Rule

INVALID_REF = Rule(
    "invalid-ref",
    "error",
    "A reference has an unknown key, a wrong type or a value that cannot be used.",
    "A misspelt key would switch its check off without a word. The same goes for an expected text of which the "
    "profile keeps nothing, and for a locator value that would send the request to another host or folder.",
    '`"assert": {"contain": "night bus"}`',
    "Correct the key or value that the message names. A quick fix mends a misspelling.",
)
INVALID_PROVIDER = Rule(
    "invalid-provider",
    "error",
    "A provider or corpus in `providers.json` cannot be used.",
    "Its references cannot be verified. They do not fall back on a built-in provider of the same name.",
    "A `regex` that does not compile, or a `selector` in a provider whose mode is `json`.",
    "Correct the key or value that the message names.",
)
UNKNOWN_PROVIDER = Rule(
    "unknown-provider",
    "error",
    "A reference names a provider or corpus that is not defined, or whose definition has an error.",
    "There is no way to fetch it. `check` knows the built-in ones, and those in the `providers.json` beside the "
    "manifest.",
    '`"source": "crosref-doi"`',
    "Correct the name, or define it in `providers.json`.",
)
MISSING_LOCATOR = Rule(
    "missing-locator",
    "error",
    "The locator lacks a value that the provider needs.",
    "With a blank in its URL, a service often answers with something else, such as a list of everything.",
    '`"source": "crossref-doi", "locator": {}`',
    "Add the value. A quick fix adds its key.",
)
UNUSED_LOCATOR = Rule(
    "unused-locator",
    "warning",
    "A locator has a key that its provider ignores, and that looks meant for something.",
    "Under a wrong name, an optional value is not used: the whole page is searched in place of one part, or another "
    "language is fetched. An assertion inside a locator is never made.",
    '`"locator": {"url": "...", "css": "article"}` with `generic-html`, which calls it `selector`.',
    "Use one of the keys that the message lists, or move the text to `notes`.",
)
UNKNOWN_FIELD = Rule(
    "unknown-field",
    "error",
    "An assertion or cross-check names a field that the provider does not extract.",
    "There would be nothing to compare.",
    '`"assert": {"field": "title", ...}` with `crossref-doi`, which calls the title `text`.',
    "Use one of the fields that the message lists, or add the field to the provider.",
)
SELF_CROSS_CHECK = Rule(
    "self-cross-check",
    "error",
    "A cross-check fetches the same URL as its reference.",
    "A source always agrees with itself. Two URLs that differ may still have one origin, which no tool can see.",
    "A `crossCheck` with the reference's own provider and locator.",
    "Cross-check against another source, or remove the cross-check.",
)
MOJIBAKE = Rule(
    "mojibake",
    "warning",
    "Text looks like UTF-8 that was read in another encoding.",
    "Damaged text fails against a sound source, and passes against one with the same damage.",
    "`cafÃ©` for `café`.",
    "Copy the text again from its source. Where the damage can be undone, a quick fix does so.",
)
LOSSY_PROFILE = Rule(
    "lossy-profile",
    "warning",
    "The profile drops part of an expected text.",
    "What is dropped is not compared, so the assertion proves less than it reads.",
    '`"profile": "numeric"` with `"contains": "no more than 40"`.',
    "Choose a profile that keeps it, or assert only what is compared.",
)
NOT_VERIFIED = Rule(
    "not-verified",
    "warning",
    "A reference has no record yet.",
    "Nothing has been fetched for it, so nothing about it is known.",
    "An entry added since the last `provlsp verify`.",
    'Run `provlsp verify`, or "Verify this reference" in the editor.',
)
STALE_RECORD = Rule(
    "stale-record",
    "error",
    "The source, locator, cross-check or provider definition changed after the record was made.",
    "The record holds the answer to another question. An edited assertion or profile does not make a record stale: "
    "it is judged at once against the stored text.",
    "The locator says verse 62, and the record was fetched for verse 61.",
    "Verify the reference again.",
)
REF_MISMATCH = Rule(
    "ref-mismatch",
    "error",
    "An assertion or a cross-check does not hold for the retrieved text.",
    "The source does not say what the manifest expects. Assertions are judged afresh against the stored text, so "
    "this also catches a pass that a looser tool recorded.",
    'The source has "is not safe", and the assertion has "is safe".',
    "Compare the passage in the message with yours. Correct the quotation or the locator, or withdraw the citation.",
)
REF_MISLEADING = Rule(
    "ref-misleading",
    "warning",
    "The expected words are in the retrieved text, and the source says something else.",
    "They are cut through a figure, or beside a negation or a condition, or they flatten a value (106 for 10⁶, MW for "
    "mW). The assertion holds, and shows less than it seems to.",
    'The source has "is not safe for lorries", and the assertion has "safe for lorries".',
    "Take the wider or corrected wording, which the editor offers.",
)
GRADES_DIFFER = Rule(
    "grades-differ",
    "warning",
    "An assertion on a hadith's grade holds, and another grader gives another grade.",
    "sunnah.com lists a grade for each grader, so one of them is not the hadith's grade.",
    'The assertion has "Sahih", and the page has "Sahih (Al-Albani)" and "Da\'if (Darussalam)".',
    "Give every grade in your text, and assert them all on the field `grades`.",
)
REF_FAILED = Rule(
    "ref-failed",
    "error",
    "A reference, or the second source of its cross-check, was not retrieved.",
    "This says nothing about what the source holds, and so cannot count as a pass.",
    "An HTTP error, a bot check, or a page from which the provider extracted nothing.",
    "Remove the cause that the message names, and verify again.",
)
CROSS_CHECK_DIFFERS = Rule(
    "cross-check-differs",
    "warning",
    "The two sources of a cross-check agree in the main, and differ in some words.",
    "Editions differ in harmless ways, but one word can also turn the sense. A differing number or negation is a "
    "`ref-mismatch`; any other word is for a person to judge.",
    'One source has "rose" where the other has "fell".',
    "Read the differences. If they are harmless, silence the warning in the settings, with the reason.",
)
CROSS_CHECK_INCONCLUSIVE = Rule(
    "cross-check-inconclusive",
    "warning",
    "A cross-check neither confirms nor contradicts its reference.",
    "The text was too short to identify anything, it stands in more than five items of the corpus, or both URLs led "
    "to one page. The reference is RETRIEVED, not VERIFIED.",
    "A cross-check of a formula that opens hundreds of items.",
    "Cross-check a longer or more distinctive field, or use another source.",
)
RETRACTED = Rule(
    "retracted",
    "error",
    "Crossref lists the cited work as retracted or withdrawn.",
    "The citation may be accurate, but the work no longer stands. Only a new `verify` learns of a later retraction.",
    "A `crossref-doi` reference to a paper with a retraction notice.",
    "Cite another work. To cite it as a retracted work, lower this rule to a warning in the settings and silence it "
    "for this reference, with the reason.",
)
INVALID_RECORD = Rule(
    "invalid-record",
    "error",
    "`records.json` does not have the shape of records.",
    "A record without its id, source, status or time proves nothing.",
    "A record whose `fetchedUtc` was removed.",
    "Run `provlsp verify`, which writes the file anew.",
)
RECORD_TAMPERED = Rule(
    "record-tampered",
    "error",
    "A record's fingerprint, status or checksum does not recompute.",
    "The record was changed after it was written. The checksums have no secret key: they show an edit, and do not "
    "stop a forger who computes them again. Only a new `verify` does that.",
    "MISMATCH replaced by VERIFIED, or a word corrected in the retrieved text.",
    "Restore the file from version control, or verify the reference again.",
)
ORPHAN_RECORD = Rule(
    "orphan-record",
    "warning",
    "A record belongs to no reference in the manifest.",
    "It would be shipped as evidence, and no run renews it. A manifest that lost entries by accident shows this way.",
    "A reference was renamed or removed after the last `provlsp verify`.",
    "Restore the reference, or verify all references, which drops the record.",
)
RECORDS_DISAGREE = Rule(
    "records-disagree",
    "warning",
    "`records.md` and `records.json` come from different runs.",
    "Readers see the one, and checks rest on the other.",
    "`verify` was killed between writing the two, or only one of them was committed.",
    "Run `provlsp verify`, which writes both.",
)
INVALID_EMBED = Rule(
    "invalid-embed",
    "error",
    "`embeds.json` is not a flat object of strings.",
    "Only a string can be compared with the record's text.",
    '`{"night-bus": {"text": "..."}}`',
    'Write `"id": "text"` or `"id.field": "text"`.',
)
EMBED_DRIFT = Rule(
    "embed-drift",
    "error",
    "A published string differs from the retrieved text.",
    "Retyping is where a verified text goes wrong. Only Unicode composition (NFC) and white space may differ.",
    "The record has `5 mW`, and the embed has `5 MW`.",
    'Generate the string with `provlsp embed`, or take the quick fix "Use the verified string". Then correct the '
    "deliverable too.",
)
UNKNOWN_EMBED = Rule(
    "unknown-embed",
    "error",
    "A published string has no retrieved text to be compared with.",
    "Its key names no record or no field, or the record failed or cannot be trusted.",
    '`"night-buss": "..."` for the reference `night-bus`.',
    "Correct the key, or verify the reference.",
)

RULES: tuple[Rule, ...] = (
    INVALID_REF,
    INVALID_PROVIDER,
    UNKNOWN_PROVIDER,
    MISSING_LOCATOR,
    UNUSED_LOCATOR,
    UNKNOWN_FIELD,
    SELF_CROSS_CHECK,
    MOJIBAKE,
    LOSSY_PROFILE,
    NOT_VERIFIED,
    STALE_RECORD,
    REF_MISMATCH,
    REF_MISLEADING,
    GRADES_DIFFER,
    REF_FAILED,
    CROSS_CHECK_DIFFERS,
    CROSS_CHECK_INCONCLUSIVE,
    RETRACTED,
    INVALID_RECORD,
    RECORD_TAMPERED,
    ORPHAN_RECORD,
    RECORDS_DISAGREE,
    INVALID_EMBED,
    EMBED_DRIFT,
    UNKNOWN_EMBED,
)
