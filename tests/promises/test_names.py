"""A program written against a release keeps working: its functions, classes, flags and rules are all still there."""

import json
import pkgutil
from pathlib import Path

import pytest

from provlsp.engine.rulebook import all_rules
from tests.promises.surface import flags_of, parameters


@pytest.fixture(params=sorted(Path(__file__).parent.glob("*.json")), ids=lambda path: path.stem)
def release(request):
    return json.loads(request.param.read_text(encoding="utf-8"))


def fault_in(name, released):
    try:
        now = parameters(pkgutil.resolve_name(name))
    except (ImportError, AttributeError) as error:
        return f"is gone ({error})"
    is_kept = all(new in (old, old + "=") for old, new in zip(released, now, strict=False))
    if not is_kept or len(now) < len(released) or not all(each.endswith("=") for each in now[len(released) :]):
        return f"took {released} and takes {now}"
    return None


def test_functions_and_classes_take_the_same_arguments(release):
    faults = [f"{name} {fault}" for name, was in release["callables"].items() if (fault := fault_in(name, was))]
    assert not faults, "\n".join(faults)


def test_named_tuples_still_unpack(release):
    assert {name: list(pkgutil.resolve_name(name)._fields) for name in release["tuples"]} == release["tuples"]


def test_commands_keep_their_flags(release):
    assert {(name, flag) for name, flags in release["flags"].items() for flag in {*flags} - {*flags_of(name)}} == set()


def test_rules_keep_their_names_and_levels(release):
    assert release["rules"].items() <= {name: rule.severity for name, rule in all_rules().items()}.items()
