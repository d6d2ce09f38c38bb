"""Say why a rule exists, with an example and the remedy. Without a rule, list them all."""

from __future__ import annotations

import argparse
import textwrap

from provlsp.cli.arguments import add_format_flag, print_data, wants_json
from provlsp.cli.style import Style
from provlsp.core.errors import UserError
from provlsp.core.findings import Rule
from provlsp.core.wording import closest
from provlsp.engine.rulebook import GROUPS, all_rules, explanation, reference


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("rule", nargs="?", metavar="RULE", help="a rule's name, such as url-drift")
    parser.add_argument("--markdown", action="store_true", help="print the whole rule reference as Markdown")
    add_format_flag(parser)


def run(args: argparse.Namespace) -> int:
    rule = _named(args.rule.lower().replace("_", "-")) if args.rule else None
    if wants_json(args):
        print_data(rules=[each._asdict() for each in ([rule] if rule else all_rules().values())])
    elif rule:
        _explain(rule)
    elif args.markdown:
        print(reference(), end="")
    else:
        _list_rules()
    return 0


def _named(name: str) -> Rule:
    rule = all_rules().get(name)
    if rule is None:
        meant = closest(name, all_rules())
        advice = f"Did you mean '{meant}'?" if meant else "'provlsp explain' lists them."
        raise UserError(f"'{name}' is not a rule. {advice}")
    return rule


def _explain(rule: Rule) -> None:
    style = Style()
    print(f"{style(rule.name, 'bold')} ({style(rule.severity, rule.severity)})")
    for paragraph in explanation(rule).split("\n\n"):
        # A code block keeps its lines.
        is_block = "```" in paragraph or paragraph.startswith("    ")
        print("\n" + (paragraph if is_block else textwrap.fill(paragraph, 100, break_on_hyphens=False)))


def _list_rules() -> None:
    style, width = Style(), max(map(len, all_rules()))
    for heading, rules in GROUPS.items():
        print(style(heading, "bold"))
        for rule in rules:
            print(f"  {rule.name:<{width}}  {style(f'{rule.severity:<7}', rule.severity)}  {rule.summary}")
        print()
    print("'provlsp explain RULE' gives the reason, an example and the remedy.")
