"""The rules that rest on weighing."""

from provlsp.core.findings import Rule

FIGURE_NOT_IN_SOURCE = Rule(
    "figure-not-in-source",
    "warning",
    "A number or date of a statement is not in its sources, or is there only for something else.",
    'Figures are what is most often retyped wrongly or made up. Rounding, "over", "a quarter", number words, scale '
    "words, common units and other date spellings are fair. Finding a figure does not show that it means the same.",
    "The statement says 412,000 passengers and the source 312,000.",
    "Correct the figure, or cite where it comes from. If you derived it, silence the warning with that reason.",
)
STATEMENT_UNSUPPORTED = Rule(
    "statement-unsupported",
    "warning",
    "By an estimate, the source is unlikely to back the statement.",
    "The commonest bad citation is a live page that does not say what it is cited for. The estimate can be wrong in "
    "both ways: see [Accuracy](accuracy.md#support). In a ledger the rule is off until the settings give it a level.",
    '"The board sold two boats to Norway" cites a page on winter timetables.',
    "Read the passages. Reword the statement, cite another source, or silence the warning with your reason.",
)
