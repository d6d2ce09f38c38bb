"""The rules on packs. Those named after an audit's kinds keep its names, with hyphens."""

from provlsp.core.findings import Rule

BOT_CHECK = Rule(
    "bot-check-or-captcha-detected",
    "error",
    "A card's cached body looks like a bot check or an empty script shell, not the source.",
    "A card made from a challenge page describes a source that nobody read. The signs are a challenge marker in a "
    "short body, a small page that is mostly script, scripts with next to no prose, and a small page served very fast.",
    "The body says no more than `Please verify you are human`.",
    "Gather the source again or replace it. If the body is the real page, record that in an override with "
    "`clear_severities`, or tune `bot_check` in `research.yaml`.",
)
WORD_COUNT = Rule(
    "extraction-suspect-word-count-mismatch",
    "error",
    "A card says far more than its cached body does.",
    "An extractor that writes 900 words about a page of 150 has made most of them up.",
    "Long `key_points` for a page that holds only an abstract.",
    "Gather the full text and extract again. If the card is sound, record that in an override with `clear_severities`.",
)
IDENTITY = Rule(
    "source-identity-mismatch",
    "error",
    "A card's title shares too few keywords with the `<title>` of its cached body.",
    "The card may describe another work than the one at its URL.",
    "A card titled `Sleep in migratory birds` for a page titled `Concrete curing times`.",
    "Correct the URL and gather again. If the page only has a generic title, record that in an override with "
    "`clear_severities`.",
)
GITHUB_UI = Rule(
    "github-ui-html",
    "warning",
    "A card's URL is a page of GitHub's web interface.",
    "Such a page is mostly navigation, and its content moves. No override clears this.",
    "`https://github.com/OWNER/REPO/blob/main/README.md`",
    "Gather the raw file or the API URL that the message gives, and remove this card.",
)
FLAGGED = Rule(
    "classifier-flagged",
    "warning",
    "A card's URL matches a classifier rule of the project that sets a flag.",
    "The project has marked that site as one to look at twice. No override clears this.",
    "The settings flag a host as `content-farm`, and a card cites it.",
    "Replace the source, or silence the warning in the settings with a reason.",
)
TYPE_MISMATCH = Rule(
    "source-type-mismatch",
    "warning",
    "A card's `source_type` differs from what the classifier gives for its URL.",
    "Gates count primary sources by this value. The rule is silent where no classifier rule matches, and once an "
    "override sets a type.",
    "A Stack Overflow thread typed `primary`.",
    "Apply an override with `new_source_type`, to take the classifier's type or to keep the card's.",
)
PUBLISHER_MISMATCH = Rule(
    "publisher-mismatch",
    "warning",
    "A card's `publisher` differs from the one that a classifier rule of the project gives.",
    "Gates count independent publishers, so one publisher under two names counts twice.",
    "The settings name `arXiv` for arxiv.org, and a card says `Cornell`.",
    "Apply an override with `new_publisher`.",
)
PUBLISHER_MISSING = Rule(
    "publisher-missing",
    "warning",
    "A card has no publisher, and no override names one.",
    "The source can be neither attributed nor counted as independent.",
    '`"publisher": null`',
    "Apply an override with `new_publisher`. Give it `null` to record that there is none.",
)
INVALID_CARD = Rule(
    "invalid-card",
    "error",
    "A source card is not valid JSON, breaks the card's schema, or is not named after its `source_id`.",
    "A card that breaks the schema is not audited, and it stops research-os altogether. The other cards are audited.",
    '`"source_type": "blog"`',
    "Correct the value that is underlined, or gather the source again.",
)
INVALID_LOG_LINE = Rule(
    "invalid-log-line",
    "warning",
    "A line of the fetch log cannot be read, and is left out.",
    "The log leads from a card to its cached body. Without its line, a card's body is not checked, or an older one is.",
    "A last line cut short by a gather that was killed.",
    "Mend the line, or remove it and gather the source again.",
)
BODY_HASH = Rule(
    "body-hash",
    "error",
    "A cached body does not have the SHA-256 that the fetch log records.",
    "The body is then not what was fetched, and the audit's verdict on it means nothing. Line ends that git converted "
    "and a byte-order mark are allowed for.",
    "A file in `evidence/raw` was edited or reformatted.",
    "Restore the file from version control, or gather the source again.",
)
INVALID_OVERRIDE = Rule(
    "invalid-override",
    "error",
    "An entry of a proposal or of the override ledger breaks the override's schema.",
    "An entry needs a `source_id`, a `reason` and something to change; in the ledger also `url`, `operator`, "
    "`created_at` and `pack_version`. One bad entry refuses its whole proposal, and one bad line in the ledger stops "
    "every run of research-os.",
    '`{"source_id": "src_0123456789ab", "reason": "", "new_publsher": "arXiv"}`',
    "Correct the key or value that is underlined. Keys that start with `_` are comments.",
)
UNKNOWN_SOURCE = Rule(
    "unknown-source",
    "error",
    "An override names a source that has no card in the pack.",
    "It would correct nothing. In the ledger, which keeps the entries of cards since removed, this is only a warning.",
    "A `source_id` with one digit wrong.",
    "Use the id of a card; completion lists them with their titles.",
)
OVERRULED = Rule(
    "overruled-override",
    "warning",
    "An entry of a proposal would have no effect, because another entry decides the same field.",
    "For each field of a card, the entry with the latest `created_at` wins, and on a tie the later one.",
    "Two entries give one card different publishers, or one is dated before the ledger's entry.",
    "Remove the entry that is not meant, or leave `created_at` out so that it is dated when it is applied.",
)
STALE_WAIVER = Rule(
    "stale-waiver",
    "warning",
    "A source was fetched again after one of its severities was cleared.",
    "A cleared severity never comes back, but the person who cleared it looked at an earlier body.",
    "A bot check was cleared in March, and the source was gathered again in May.",
    "Read the new body, then clear the severity again or replace the source.",
)
INVALID_THRESHOLD = Rule(
    "invalid-threshold",
    "error",
    "The `audit` block of `research.yaml` has an unknown key or a bad value, or the file is not valid YAML.",
    "research-os then drops every threshold without a word. provlsp keeps the valid ones and uses the default for the "
    "rest, so the two would disagree.",
    "`min_ratio: four`",
    "Correct the key or value that is underlined.",
)
THRESHOLD_ALIAS = Rule(
    "threshold-alias",
    "warning",
    "A threshold has the name from research-os's handbook, which its release does not accept.",
    "provlsp honours it, but research-os drops every threshold without a word.",
    "`max_body_words` for `max_source_words`.",
    "Use the release's name. `check --fix` does.",
)
UNPORTABLE_FILE = Rule(
    "unportable-file",
    "warning",
    "A card, the fetch log or the override ledger is saved in a way that provlsp reads and research-os does not.",
    "research-os reads only UTF-8 without a byte-order mark, with lines that end in LF or CRLF, and it stops at a "
    "ledger line that holds only spaces.",
    "The ledger was saved by Windows PowerShell, as UTF-16.",
    "Save the file as plain UTF-8, or remove the line.",
)

RULES: tuple[Rule, ...] = (
    BOT_CHECK,
    WORD_COUNT,
    IDENTITY,
    GITHUB_UI,
    FLAGGED,
    TYPE_MISMATCH,
    PUBLISHER_MISMATCH,
    PUBLISHER_MISSING,
    INVALID_CARD,
    INVALID_LOG_LINE,
    BODY_HASH,
    INVALID_OVERRIDE,
    UNKNOWN_SOURCE,
    OVERRULED,
    STALE_WAIVER,
    INVALID_THRESHOLD,
    THRESHOLD_ALIAS,
    UNPORTABLE_FILE,
)
