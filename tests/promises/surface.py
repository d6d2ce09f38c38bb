"""Prints what a release offers to programs. Run it with that release installed, and keep the output beside this file."""

import argparse
import importlib
import inspect
import json
import pkgutil

import provlsp


def parameters(thing):
    """Names in order. One that may be left out ends with `=`."""
    try:
        listed = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):
        return []
    return [
        each.name + "=" * (each.default is not each.empty or each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD))
        for each in listed
    ]


def flags_of(command):
    parser = argparse.ArgumentParser()
    importlib.import_module(f"provlsp.cli.{command.replace('-', '_')}").add_arguments(parser)
    parsers, flags = [parser], set()
    while parsers:
        for action in parsers.pop()._actions:
            flags.update(action.option_strings)
            parsers += action.choices.values() if isinstance(action, argparse._SubParsersAction) else ()
    return sorted(flags)


def surface():
    from provlsp.cli.main import COMMANDS
    from provlsp.engine.rulebook import all_rules

    callables, tuples = {}, {}
    for info in pkgutil.walk_packages(provlsp.__path__, "provlsp."):
        members = {} if "._" in info.name else vars(importlib.import_module(info.name))
        for name, thing in members.items():
            if name[0] == "_" or not name.isidentifier() or getattr(thing, "__module__", None) != info.name:
                continue
            if callable(thing):
                callables[f"{info.name}:{name}"] = parameters(thing)
            if inspect.isclass(thing):
                methods = (each for each in vars(thing).items() if each[0][0] != "_" and inspect.isfunction(each[1]))
                callables |= {f"{info.name}:{name}.{method}": parameters(function) for method, function in methods}
                tuples |= {f"{info.name}:{name}": list(thing._fields)} if issubclass(thing, tuple) else {}
    return {
        "callables": callables,
        "tuples": tuples,
        "flags": {name: flags_of(name) for group in COMMANDS.values() for name in group},
        "rules": {name: rule.severity for name, rule in all_rules().items()},
    }


if __name__ == "__main__":
    parts = (
        f'"{part}": {{\n'
        + ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in items.items())
        + "\n}"
        for part, items in surface().items()
    )
    print("{\n" + ",\n".join(parts) + "\n}")
