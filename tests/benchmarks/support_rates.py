"""How well support is estimated on a labelled set, and the coefficients that fit it.

    python -m tests.benchmarks.support_rates SET.jsonl.gz [--model [NAME]] [--judgements FILE] [--fit]

Each line of the set has an `id`, a `claim` and a `kind`. The kinds `supported`, `partly` and `unsupported` have the
page's `lines`, and the indexes of those that are `evidence`. Any other kind is a spoilt claim, and names the `page` of
another case. docs/accuracy.md says where such a set comes from.
"""

import argparse
import asyncio
import gzip
import json
import random
import time
from collections import defaultdict
from operator import mul
from pathlib import Path
from unittest import mock

from provlsp.support import scoring
from provlsp.support.judgement import Judgement, with_judgement
from provlsp.support.models.local import DEFAULT, LocalModel
from provlsp.support.source_text import SourceText
from provlsp.support.weighing import weigh

FOLDS, REPEATS = 5, 10


def weighed(cases):
    """Each case's estimate by words, and the gaps that it was worked out from."""
    pages = {case["id"]: "\n\n".join(" ".join(line.split()) for line in case.get("lines", ())) for case in cases}
    for case in cases:
        with mock.patch.object(scoring, "by_words", wraps=scoring.by_words) as scored:
            support = weigh(case["claim"], [SourceText(pages[case.get("page", case["id"])])])
        yield support, scored.call_args and scored.call_args.args[0]


def judgements_of(supports, name, path):
    known = json.loads(path.read_text()) if path and path.exists() else {}
    keys = {each.question: json.dumps([name, *each.question]) for each in supports if each.question}
    due = sorted((each for each, key in keys.items() if key not in known), key=lambda each: sum(map(len, each)))
    model, start = LocalModel(name), time.process_time()
    for at in range(0, len(due), 8):
        known.update(zip(map(keys.get, due[at : at + 8]), asyncio.run(model.judge(due[at : at + 8])), strict=True))
    if due:
        print(f"{name}: {(time.process_time() - start) / len(due):.2f} CPU s a sentence, loading included")
    if path:
        path.write_text(json.dumps(known))
    return [Judgement(*known[keys[each.question]]) if each.question else None for each in supports]


def balanced_accuracy(guesses, truths):
    right = [[guess == truth for guess, truth in zip(guesses, truths, strict=True) if truth == each] for each in (0, 1)]
    return sum(sum(each) / len(each) for each in right) / 2


def print_rates(title, cases, supports):
    seen = defaultdict(list)
    for case, support in zip(cases, supports, strict=True):
        seen[f"warnings on {case['kind']}"].append(bool(support.figures) or support.verdict == "unlikely")
        seen[f"likely on {case['kind']}"].append(support.verdict == "likely")
        if case["kind"] in ("supported", "partly"):
            shown = ["".join(each.text.split()) for each in support.passages[:3]]
            wanted = ["".join(case["lines"][index].split()) for index in case["evidence"]]
            is_shown = any(want[:40] in each or (len(each) > 30 and each in want) for want in wanted for each in shown)
            seen["evidence among three passages"].append(is_shown)
    scored = [(each.score or 0, case["kind"]) for case, each in zip(cases, supports, strict=True) if "lines" in case]
    accuracy = balanced_accuracy([score >= 0.5 for score, _ in scored], [kind == "supported" for _, kind in scored])
    print(f"{title}\n  balanced accuracy: {accuracy:.1%}")
    for name, values in sorted(seen.items()):
        print(f"  {name}: {sum(values) / len(values):.1%} of {len(values)}")


def fitted(rows, truths):
    """A logistic regression, bias first, with both classes weighing the same and a slight pull towards 0."""
    rows, share = [(1, *row) for row in rows], sum(truths) / len(truths)
    counts = [0.5 / (share if truth else 1 - share) for truth in truths]
    weights = [0.0] * len(rows[0])
    for _ in range(60):
        for index, column in enumerate(zip(*rows, strict=True)):
            chances = [scoring.logistic(sum(map(mul, weights, row))) for row in rows]
            terms = list(zip(counts, column, chances, truths, strict=True))
            pull = 0.1 * (index > 0)
            slope = sum(count * x * (chance - truth) for count, x, chance, truth in terms) + pull * weights[index]
            weights[index] -= slope / (
                sum(count * x * x * chance * (1 - chance) for count, x, chance, _ in terms) + pull
            )
    return weights


def labelled(cases, rows):
    return [
        (row, case["kind"] == "supported") for case, row in zip(cases, rows, strict=True) if "lines" in case and row
    ]


def print_fit(title, cases, rows):
    pairs = labelled(cases, rows)
    weights = [round(each, 2) for each in fitted(*zip(*pairs, strict=True))]
    print(f"{title}: bias and weights {weights}")


def print_validation(title, cases, rows):
    """Every coefficient is fitted without the fold that it is scored on."""
    pairs, accuracies = labelled(cases, rows), []
    for seed in range(REPEATS):
        random.Random(seed).shuffle(pairs)
        guesses = {}
        for fold in range(FOLDS):
            weights = fitted(*zip(*(pair for n, pair in enumerate(pairs) if n % FOLDS != fold), strict=True))
            guesses |= {n: sum(map(mul, weights, (1, *pairs[n][0]))) >= 0 for n in range(fold, len(pairs), FOLDS)}
        accuracies.append(balanced_accuracy([guesses[n] for n in range(len(pairs))], [truth for _, truth in pairs]))
    print(f"{title}: balanced accuracy {sum(accuracies) / REPEATS:.1%} in {REPEATS} {FOLDS}-fold cross-validations")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("set", type=Path)
    parser.add_argument("--model", nargs="?", const=DEFAULT)
    parser.add_argument("--judgements", type=Path, help="a file that keeps the model's answers between runs")
    parser.add_argument("--fit", action="store_true", help="print the coefficients for support/scoring.py")
    args = parser.parse_args()
    cases = [json.loads(line) for line in gzip.decompress(args.set.read_bytes()).splitlines()]
    supports, gaps = zip(*weighed(cases), strict=True)
    print_rates("By words", cases, supports)
    if args.fit:
        print_fit("By words", cases, gaps)
        print_validation("By words", cases, gaps)
    if args.model:
        pairs = list(zip(supports, judgements_of(supports, args.model, args.judgements), strict=True))
        print_rates("With the model", cases, [with_judgement(each, its) if its else each for each, its in pairs])
        if args.fit:
            rows = [its and (scoring.log_odds(each.score), scoring.log_odds(its.entailment)) for each, its in pairs]
            print_fit("With the model", cases, rows)
            both = [row and (*own, row[1]) for own, row in zip(gaps, rows, strict=True)]
            print_validation("With the model", cases, both)


if __name__ == "__main__":
    main()
