"""Rules that more than one format shares."""

from provlsp.core.findings import Rule

UNREADABLE_FILE = Rule(
    "unreadable-file",
    "error",
    "A file cannot be read as text.",
    "What was not read was not checked. UTF-8 is read, and so are UTF-16 and UTF-32 as Windows saves them. No other "
    "encoding is guessed, because a wrong guess changes the evidence.",
    "A receipt saved as Windows-1252, a file without read permission, or one past a size limit.",
    "Save the file as UTF-8, or remove the cause that the message names.",
)
UNSAFE_PATH = Rule(
    "unsafe-path",
    "error",
    "Evidence is behind a symbolic link, outside its project, or not a regular file.",
    "A link can make any file on the machine stand in for evidence, and a reviewer of the repository would not see it.",
    "`receipts/CLAIM-BUS-01.md` is a symbolic link, or a `raw_text_path` starts with `../`.",
    "Put a regular file in that place.",
)
DUPLICATE_ID = Rule(
    "duplicate-id",
    "error",
    "Two claims or two references have the same ID.",
    "An ID has one receipt or one record, so the second use would borrow the first one's evidence. Claim IDs that "
    "differ only in case count as the same: their receipts are one file on macOS and Windows.",
    "`CLAIM-BUS-01` and `CLAIM-bus-01` in one ledger.",
    "Give one of them a new ID, or delete the repeated entry.",
)
FAILED_FETCH = Rule(
    "failed-fetch",
    "error",
    "The evidence records a fetch that did not succeed.",
    "An error page is not the source. The rule reads the `result` of an OPENED claim's receipt, and the latest "
    "fetch-log entry of a source card.",
    "`result: 404 Not Found` in the receipt of an OPENED claim.",
    "Fetch the source again. If it cannot be had, mark the claim UNVERIFIED, or replace the source.",
)
QUOTE_NOT_IN_SOURCE = Rule(
    "quote-not-in-source",
    "error",
    "A quotation is changed or absent in the sources that were read, in a document or in a ledger's Statement.",
    "Quotation marks say that these are the source's own words. Any one of a citation's sources may hold them. Honest "
    "brackets and gaps pass, such as `[t]he`, `[sic]` and `…`; one that adds or hides a negation or a figure does not.",
    '"Tolls did rise" where the source has "Tolls did not rise".',
    "Use the source's wording, cite the source that has these words, or drop the quotation marks.",
)
INVALID_JSON = Rule(
    "invalid-json",
    "error",
    "A JSON file has a syntax error or a repeated key.",
    "Other tools refuse comments and trailing commas, and keep only the last of two equal keys, which can switch a "
    "check off. The entries around the error are still checked.",
    '`{"id": "a", "id": "b",}`',
    "Mend the place that is underlined. `check --fix` removes trailing commas.",
)
INVALID_SETTINGS = Rule(
    "invalid-settings",
    "error",
    "The settings have a syntax error, an unknown key or a wrong value.",
    "A misspelt setting would otherwise be ignored without a word. The faulty entry has no effect; the others hold.",
    '`exlude = ["drafts"]` in `provlsp.toml`.',
    "Correct the key or value that the message names.",
)
INTERNAL_ERROR = Rule(
    "internal-error",
    "error",
    "A check failed inside provlsp.",
    "What that check covers is unchecked, so the project cannot pass. The other checks still run.",
    "A rule raises an exception on an unforeseen input.",
    "Report it with the file that causes it. The server's log has the traceback, as has `check` with "
    "`PROVLSP_DEBUG=1` set.",
)

RULES = (
    UNREADABLE_FILE,
    UNSAFE_PATH,
    DUPLICATE_ID,
    FAILED_FETCH,
    QUOTE_NOT_IN_SOURCE,
    INVALID_JSON,
    INVALID_SETTINGS,
    INTERNAL_ERROR,
)
