"""Every rule, by the format that it belongs to."""

from functools import cache

from provlsp.core import catalog as shared
from provlsp.core import gate_rules
from provlsp.core.findings import Rule
from provlsp.engine.formats import FORMATS

GROUPS: dict[str, tuple[Rule, ...]] = {each.heading: tuple(each.rules()) for each in FORMATS.values()}
GROUPS["Gate"] = gate_rules.RULES
GROUPS["Shared"] = shared.RULES


@cache
def all_rules() -> dict[str, Rule]:
    return {rule.name: rule for rules in GROUPS.values() for rule in rules}


def explanation(rule: Rule) -> str:
    """A rule's one explanation, in Markdown."""
    return f"{rule.summary}\n\n{rule.why}\n\nExample: {rule.example}\n\nRemedy: {rule.remedy}"


def reference() -> str:
    """The text of docs/rules.md."""
    parts = [
        "# Rules",
        "<!-- Written by `provlsp explain --markdown`. Edit the catalog.py modules instead. -->",
        "`provlsp explain RULE` prints the same text. [Settings](settings.md) can change a rule's level.",
    ]
    for heading, rules in GROUPS.items():
        parts.append(f"## {heading}")
        for rule in rules:
            parts += [f"### {rule.name}", f"**{rule.severity.capitalize()}.** {explanation(rule)}"]
    return "\n\n".join(parts) + "\n"
