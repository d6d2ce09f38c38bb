"""Whether a statement's amount is a fair way to give the source's."""

from decimal import Decimal

from provlsp.support.figures.amounts import Amount
from provlsp.support.vocabulary import FUNCTION_WORDS

# Each unit's dimension and size. A statement may convert.
_UNITS = {
    name: (dimension, Decimal(size))
    for dimension, size, names in (
        ("length", "1000", "km kilometre kilometer"),
        ("length", "1609.344", "mi mile"),
        ("length", "1", "m metre meter"),
        ("length", "0.3048", "ft foot feet"),
        ("length", "0.01", "cm centimetre centimeter"),
        ("length", "0.001", "mm millimetre millimeter"),
        ("length", "0.0254", "inch inche"),
        ("mass", "1", "kg kilo kilogram"),
        ("mass", "0.4536", "lb pound"),
        ("mass", "1000", "tonne"),
        ("area", "1", "ha hectare"),
        ("area", "0.4047", "acre"),
        ("time", "0.001", "ms millisecond"),
        ("time", "1", "s sec second"),
        ("time", "60", "min minute"),
        ("time", "3600", "h hr hour"),
        ("time", "86400", "day"),
        ("time", "604800", "week"),
        ("time", "2629800", "month"),
        ("time", "31557600", "year"),
        ("time", "315576000", "decade"),
    )
    for name in names.split()
}
_SHARES = ("per", "pp", "point", "pro", "pour", "por", "проц", "out")
# How far "about" and a plain round number may be from the source's, and "over" below it, as a share.
_ABOUT, _ROUNDED, _BEYOND = Decimal("0.1"), Decimal("0.06"), Decimal("0.5")


def is_same(ours: Amount, theirs: Amount) -> bool:
    """The same number. A table may give its scale in a heading, so digits with no scale stand for any."""
    if not ours.values.isdisjoint(theirs.values):
        return True
    return theirs.form == "digits" and theirs.values == theirs.bare and not ours.bare.isdisjoint(theirs.bare)


def are_alike(ours: Amount, theirs: Amount) -> bool:
    """Whether they may measure the same thing: a share is not a sum of money, and neither is a count."""
    return ours.unit == theirs.unit or not {ours.unit, theirs.unit} & {"%", "$"}


def are_unlike(ours: Amount, theirs: Amount) -> bool:
    """Whether one is a share and the other plainly is none. A bare number may be either, as in a table."""
    other = theirs.unit if ours.unit == "%" else ours.unit if theirs.unit == "%" else ""
    return other not in ("", "%") and other not in FUNCTION_WORDS["en"] and not other.startswith(_SHARES)


def is_fair(ours: Amount, theirs: Amount) -> bool:
    """Theirs rounded, bounded or converted. Ours is never more exact than theirs."""
    if ours.unit == "%" and theirs.unit != "%" and any(value / 100 in theirs.values - {1} for value in ours.values):
        return True
    if not are_alike(ours, theirs):
        return False
    converted = _converted(theirs, ours.unit)
    is_loose = bool(converted) or ours.form == "fraction" or (theirs.form != "digits" and theirs.unit == "%")
    return any(
        _is_near(value, other, ours.hedge, is_loose)
        for value in _likeliest(ours)
        for other in converted or _likeliest(theirs)
        if value and other
    )


def _likeliest(amount: Amount) -> frozenset[Decimal]:
    """4,200 is taken for 4.2 only where the other text has just that."""
    return frozenset({max(amount.values)}) if len(amount.bare) > 1 else amount.values


def _is_near(value: Decimal, other: Decimal, hedge: str, is_loose: bool) -> bool:
    gap = abs(other - value)
    step = Decimal(1).scaleb(int(value.normalize().as_tuple().exponent))
    if hedge == "over":
        return value <= other <= value + max(step, value * _BEYOND)
    if hedge == "under":
        return value - max(min(step, value / 2), value * _BEYOND / 2) <= other <= value
    if is_loose:
        return gap <= other * (_ABOUT if hedge else _ROUNDED)
    if hedge:
        return (
            gap <= step / 2 or (gap < step and gap <= other * _ABOUT) or (gap <= other / 20 and value / step % 5 == 0)
        )
    # 300 for 312, and 4 for 4.4, but not 20 for 24.
    return gap <= step / 2 and (gap <= other * _ROUNDED or (step <= 1 and value >= 1))


def _converted(amount: Amount, unit: str) -> set[Decimal]:
    if (amount.unit, unit) == ("°f", "°c"):
        return {(value - 32) * 5 / 9 for value in amount.values}
    if (amount.unit, unit) == ("°c", "°f"):
        return {value * 9 / 5 + 32 for value in amount.values}
    given, wanted = (_UNITS.get(name) or _UNITS.get(name.removesuffix("s")) for name in (amount.unit, unit))
    if given is None or wanted is None or given == wanted or given[0] != wanted[0]:
        return set()
    return {value * given[1] / wanted[1] for value in amount.bare}
