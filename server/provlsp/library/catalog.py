"""The rules for ledgers, receipts and snapshots."""

from provlsp.core.findings import Rule

LEDGER_MISSING = Rule(
    "ledger-missing",
    "error",
    "A library has no ledger.",
    "Without `research/library/sources.md` there are no claims to hold the receipts against.",
    "`research/library/receipts/` exists, and `sources.md` beside it does not.",
    "Restore the ledger, or start one with `provlsp init`.",
)
LEDGER_COLUMNS = Rule(
    "ledger-columns",
    "error",
    "A claim table lacks one of its eight columns, or has one twice.",
    "Each column feeds a check. They are Claim ID, Domain, Statement, URL, Published, Accessed, Status and Dependents, "
    "in any order; case, spaces, hyphens and underscores in the names do not matter. An extra column is a warning, "
    "because nothing reads it.",
    "`Used by` in place of `Dependents`.",
    "Add or rename the column.",
)
LEDGER_ROW = Rule(
    "ledger-row",
    "error",
    "A row cannot be read as a claim.",
    "No claim is skipped in silence. The rule fires on a row with more or fewer cells than its header, and on a claim "
    "that stands under no header or under a misspelt one. A table in a code fence or an HTML comment is an example, "
    "and is passed over.",
    "A statement with a bare `|` in it, or a blank line in the middle of the table.",
    "Write a pipe inside a cell as `\\|`, complete the row, or join it to its table.",
)
LEDGER_EMPTY = Rule(
    "ledger-empty",
    "error",
    "The ledger has no claims.",
    "An empty ledger has nothing wrong in it, and must not look like checked research.",
    "A header with no rows under it.",
    "Add a claim, for instance with `provlsp capture`.",
)
UNSAFE_ID = Rule(
    "unsafe-id",
    "error",
    "A claim ID cannot serve as a file name.",
    "The ID names the receipt. It is `CLAIM-`, an ASCII letter or digit, then letters, digits, `-` or `_`, up to 200 "
    "characters in all. No path is ever built from any other.",
    "`CLAIM-bus/01`",
    "Use only the allowed characters. The editor offers a safe spelling.",
)
MISSING_CELL = Rule(
    "missing-cell",
    "error",
    "A claim has no Domain or no Statement.",
    "A reviewer cannot judge evidence for a claim that is not stated.",
    "`| CLAIM-BUS-01 | Transit | | https://… |`",
    "Fill in the cell.",
)
INVALID_ACCESSED = Rule(
    "invalid-accessed",
    "error",
    "Accessed is not a real date.",
    "It says how old the evidence is, so it must be unambiguous: `YYYY-MM-DD`, or a UTC timestamp.",
    "`04/01/2026`",
    "Write the day on which the page was opened, as in `2026-04-01`.",
)
INVALID_STATUS = Rule(
    "invalid-status",
    "error",
    "Status is neither OPENED nor UNVERIFIED.",
    "The status decides whether a receipt is demanded, so another word would escape the checks.",
    "`CHECKED`",
    "Write OPENED if the page was fetched and has a receipt, and UNVERIFIED if not.",
)
LEGACY_STATUS = Rule(
    "legacy-status",
    "warning",
    "Status is the old label Verified.",
    "It is checked exactly as OPENED, but promises more: opening a page does not verify a claim.",
    "`Verified`",
    "Write OPENED. `check --fix` does so.",
)
INVALID_URL = Rule(
    "invalid-url",
    "error",
    "An OPENED claim has no usable web address.",
    "Someone else must be able to open the same page. The URL is http or https, with a host and no white space.",
    "`example.org/report`",
    "Give the whole address that was fetched.",
)
MISSING_RECEIPT = Rule(
    "missing-receipt",
    "error",
    "An OPENED claim has no receipt.",
    "The receipt is the only sign that the page was opened.",
    "The row `CLAIM-BUS-01` says OPENED, and `receipts/CLAIM-BUS-01.md` does not exist.",
    "Run `provlsp capture`, or scaffold the receipt in the editor and fill it in. If the page was never opened, mark "
    "the claim UNVERIFIED.",
)
UNVERIFIED_CLAIM = Rule(
    "unverified-claim",
    "info",
    "A claim is only a lead.",
    "Every UNVERIFIED claim is listed, so that a passing check hides none.",
    "A row with the status UNVERIFIED.",
    "Capture its source before anything relies on it.",
)
ACTED_ON_UNVERIFIED = Rule(
    "acted-on-unverified",
    "error",
    "Something depends on an UNVERIFIED claim.",
    "A decision must not rest on a page that nobody opened. Dependents must be empty, `none`, `n/a` or a dash.",
    "`| … | UNVERIFIED | budget |`",
    "Capture the source, or take the claim out of that decision.",
)
BLANKET_VERIFICATION = Rule(
    "blanket-verification",
    "error",
    "The ledger says that all is verified while a row has no receipt.",
    'Readers trust the sentence and skip the rows. Its negations, and conditions such as "once all claims are '
    'verified", are left alone. Only English wording is recognised.',
    '"All claims were verified." above a table with an UNVERIFIED row.',
    "Remove the sentence, or capture the missing receipts.",
)
CELL_MARKUP = Rule(
    "cell-markup",
    "warning",
    "A cell is wrapped in Markdown, or a row lacks its outer pipes.",
    "provlsp reads it as meant, but tools that expect plain cells do not.",
    "`<https://example.org/report>` or `**OPENED**`.",
    "Make the cell plain. `check --fix` does so.",
)
MISSING_FIELD = Rule(
    "missing-field",
    "error",
    "A receipt lacks a field, or leaves it empty.",
    "A receipt needs `url`, `fetched_at`, `tool`, `result`, `published` and `excerpt`, each at the start of a line. An "
    "UNVERIFIED claim's receipt that records a failed fetch needs no excerpt.",
    "A scaffolded receipt that nobody has filled in.",
    "Record what really happened, or let `provlsp capture` do so.",
)
DUPLICATE_FIELD = Rule(
    "duplicate-field",
    "error",
    "A receipt has a field twice.",
    "Two readers could each believe a different one.",
    "Two `url:` lines.",
    "Remove one. If the line is part of the excerpt, indent it.",
)
FIELD_STYLE = Rule(
    "field-style",
    "warning",
    "A value is written as in YAML, or `unknown` has capitals.",
    "A receipt is not YAML. provlsp reads these as meant, but other tools take them literally.",
    '`excerpt: |-` or `url: "https://example.org"`.',
    "Write the plain form. `check --fix` does so.",
)
INVALID_TIMESTAMP = Rule(
    "invalid-timestamp",
    "error",
    "`fetched_at` is not a real UTC timestamp.",
    "The form is `YYYY-MM-DDTHH:MM:SSZ`, with optional three-digit milliseconds.",
    "`2026-02-30T09:30:00Z`",
    "Give the time that the clock showed at the fetch. `check --fix` turns `+00:00` into `Z`.",
)
MERGE_CONFLICT = Rule(
    "merge-conflict",
    "error",
    "A ledger or a receipt holds the markers of a merge conflict.",
    "The file has two versions of its evidence, and lines between the markers may go unchecked.",
    "A line that starts with `<<<<<<<` in an excerpt.",
    "Choose a side, and remove the markers.",
)
FUTURE_TIMESTAMP = Rule(
    "future-timestamp",
    "error",
    "`fetched_at` or Accessed is more than a day ahead of the clock.",
    "A fetch that has not happened yet was made up or mistyped.",
    "`fetched_at: 2062-04-01T09:30:00Z`",
    "Correct the time, or fetch the page again.",
)
SHORT_EXCERPT = Rule(
    "short-excerpt",
    "error",
    "An excerpt has fewer than 80 characters.",
    "A few words can be found anywhere, and show no context. A run of white space counts as one character, and "
    "invisible characters as none.",
    "`excerpt: 4,200 riders`",
    "Copy the whole sentence, and its neighbour if need be.",
)
EXCERPT_INDENT = Rule(
    "excerpt-indent",
    "error",
    "The text after `excerpt: |` is not indented.",
    "Only indented lines belong to the excerpt. Markdown formatters such as Prettier remove the indent. It is only a "
    "warning where the indented part is long enough by itself.",
    "`excerpt: |`, then a line that starts in the first column.",
    "Indent each line by two spaces; `check --fix` does so unless the text may be a note. "
    "Add `receipts/` and `snapshots/` to `.prettierignore`.",
)
CHALLENGE_EXCERPT = Rule(
    "challenge-excerpt",
    "error",
    "The excerpt is a bot check or an access-denied page.",
    "The site answered with a barrier, so the source was not seen. Prose about such pages is left alone.",
    '"Checking your browser before accessing…" as the excerpt.',
    "Save the real page from a browser and use `provlsp capture --from-file`, or mark the claim UNVERIFIED.",
)
URL_DRIFT = Rule(
    "url-drift",
    "error",
    "The ledger and the receipt give different URLs.",
    "The evidence must be for the very page that is cited, so the two are compared exactly.",
    "`https://example.org/report` in the row and `https://example.org/report/` in the receipt.",
    "Keep the address that was really fetched. For another page, capture the claim again.",
)
DATE_DRIFT = Rule(
    "date-drift",
    "error",
    "The ledger and the receipt give different publication dates.",
    "Both hold the date exactly as the page prints it, or `unknown`.",
    "`2026-03-03` in the row and `3 March 2026` in the receipt.",
    "Keep the page's own spelling. The editor offers both directions.",
)
DATE_NOT_IN_EXCERPT = Rule(
    "date-not-in-excerpt",
    "error",
    "The publication date is not in the excerpt.",
    "A date counts only if the stored passage shows it, as whole tokens: `3 March` is not in `23 March`.",
    "`published: 3 March 2026` with an excerpt that has no date.",
    "Extend the excerpt to the date, or write `unknown` in both files.",
)
ACCESSED_DRIFT = Rule(
    "accessed-drift",
    "warning",
    "Accessed and `fetched_at` are more than a day apart.",
    "The ledger then makes the evidence look fresher or older than it is.",
    "Accessed `2026-06-01` with a receipt from April.",
    "Take the receipt's date, or capture the page again.",
)
FIGURE_NOT_IN_EXCERPT = Rule(
    "figure-not-in-excerpt",
    "warning",
    "A quantity in the Statement is not in the excerpt.",
    "Figures are what is most often retyped wrongly. Dates, versions, hashes and names with digits are passed over. "
    "Rounding, bounds and number words are fair. Finding a figure does not show that it means the same there.",
    "The statement says 9,200 riders and the excerpt 4,200.",
    "Correct the statement, or extend the excerpt. If the figure is derived, silence the warning with that reason.",
)
ORPHAN_RECEIPT = Rule(
    "orphan-receipt",
    "warning",
    "A receipt has no row in the ledger.",
    "Such a receipt is not checked. Often its row was renamed or deleted.",
    "`receipts/CLAIM-BUS-07.md` with no `CLAIM-BUS-07` in the ledger.",
    "Add the row (the editor drafts it), or delete the receipt.",
)
EXCERPT_NOT_ON_PAGE = Rule(
    "excerpt-not-on-page",
    "error",
    "The excerpt is not in the snapshot of its page.",
    "It was edited or retyped after the capture. Line wrapping and styles of dash and quotation mark do not matter; "
    "every word and digit does.",
    'The excerpt says "below the forecast" and the snapshot "above the forecast".',
    "Take the page's own wording, which the editor offers, or capture the passage again.",
)
EXCERPT_MISLEADING = Rule(
    "excerpt-misleading",
    "warning",
    "The excerpt's words are on the page, and the page says something else.",
    "It is cut through a figure, or beside a negation or a condition; it quotes text that is struck out; it flattens a "
    "value (106 for 10⁶); or its markup holds words that were not compared.",
    'The excerpt ends "will cost $4" and the page goes on "million".',
    "Take the wider or corrected wording, which the editor offers.",
)
EXCERPT_NOT_CHECKABLE = Rule(
    "excerpt-not-checkable",
    "warning",
    "The snapshot cannot show whether the excerpt is on its page.",
    "The source is a scan, or a PDF whose text layer is damaged there, so the snapshot may be what is wrong. The "
    "excerpt does not count as backed.",
    'The excerpt says "closed", and OCR read "c1osed".',
    "Compare the excerpt with the page by eye, and silence the warning with that reason; or quote another passage.",
)
PAGE_RETRACTED = Rule(
    "page-retracted",
    "error",
    "A receipt's page announced its own retraction.",
    "The excerpt may be accurate, but the work does not stand. `capture` notes this in the receipt's `result`, and "
    "`refetch` tells of a later retraction.",
    "An article whose title begins with `RETRACTED:`.",
    "Use another source. To cite it as a retracted work, lower this rule to a warning in the settings and silence it "
    "for this claim, with the reason.",
)
SNAPSHOT_DAMAGED = Rule(
    "snapshot-damaged",
    "error",
    "The snapshot that a receipt names is missing or changed.",
    "A snapshot is named by the SHA-256 of its text, so any edit shows. A change of line ends to CRLF is no damage.",
    "`snapshots/` was left out of a commit, or a formatter rewrote a file in it.",
    "Restore the file from version control, or run `provlsp capture --force`.",
)
SNAPSHOT_ONLY_EXCERPT = Rule(
    "snapshot-only-excerpt",
    "info",
    "A snapshot holds nothing but the excerpt.",
    "A snapshot is a page's whole text. One that only repeats the excerpt shows neither where it came from nor what "
    "stands around it, so it does not count as backing.",
    "An excerpt pasted into a file, and that file's hash into the receipt.",
    "Capture the page again. If it really is that short, `provlsp refetch` confirms the excerpt on the live page.",
)
UNKNOWN_CLAIM = Rule(
    "unknown-claim",
    "warning",
    "A document cites a claim that the ledger lacks.",
    "The citation looks like evidence and leads to none. "
    "Code blocks and placeholders such as `CLAIM-ID` are passed over.",
    "`See CLAIM-BUS-40.` with no such row.",
    "Correct the ID, or add the claim.",
)
CITES_UNVERIFIED = Rule(
    "cites-unverified",
    "warning",
    "A document cites an UNVERIFIED claim.",
    "Its readers cannot tell that the source was never opened. "
    "`unresolved-claims.md` is the place to list such claims, "
    "and is passed over.",
    "A plan that cites a lead.",
    "Capture the source, or drop the citation.",
)
REFETCH_FOUND = Rule(
    "refetch-found",
    "info",
    "A re-fetch found the excerpt on the live page.",
    "The editor shows each result of a re-fetch until the excerpt or its URL changes. `check` never reports it.",
    '"Re-fetch" on a claim whose page is as it was.',
    "None is needed. It does not show that the excerpt supports the statement.",
)
REFETCH_MISMATCH = Rule(
    "refetch-mismatch",
    "error",
    "A re-fetch did not find the excerpt on the live page.",
    "Either the page has changed or the excerpt was never on it. `gate` shows this, and so does the editor after "
    "a re-fetch; `check` never does.",
    "The page now gives another figure.",
    "Read the page, review what depends on the claim, then capture it again. The editor offers the new passage.",
)
REFETCH_INCONCLUSIVE = Rule(
    "refetch-inconclusive",
    "warning",
    "A re-fetch could not read the page.",
    "That says nothing about the excerpt, for or against. `gate` shows this, and so does the editor after a "
    "re-fetch; `check` never does.",
    "A bot check, an outage, or a page that needs JavaScript.",
    "Try again later, or compare the page in a browser.",
)

RULES = tuple(rule for rule in list(globals().values()) if isinstance(rule, Rule))
