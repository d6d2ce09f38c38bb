"""Whether a statement's amount is a fair way to give the source's."""

from decimal import Decimal

from provlsp.support.figures.amounts import Amount
from provlsp.support.figures.units import converted
from provlsp.support.vocabulary import FUNCTION_WORDS

_SHARES = ("per", "pp", "point", "pro", "pour", "por", "проц", "out")
# How far "about" and a plain round number may be from the source's, and "over" below it, as a share.
_ABOUT, _ROUNDED, _BEYOND = Decimal("0.1"), Decimal("0.06"), Decimal("0.5")


def is_same(ours: Amount, theirs: Amount) -> bool:
    """A table may give its scale in a heading, so its digits with no scale stand for any."""
    if ours.values.isdisjoint(theirs.values):
        return _may_be_scaled(theirs) and not ours.bare.isdisjoint(theirs.bare) and not _differ_in_unit(ours, theirs)
    return not clash(ours, theirs)


def _may_be_scaled(amount: Amount) -> bool:
    return amount.form == "digits" and amount.values == amount.bare and not amount.in_prose


def clash(ours: Amount, theirs: Amount) -> bool:
    """The same number, in another unit, over another period, or as the opposite bound."""
    if ours.values.isdisjoint(theirs.values):
        return False
    # "Over five years" is "within five years".
    is_time = ours.measure is not None and ours.measure.dimension == "time"
    is_opposite = {ours.hedge, theirs.hedge} in ({"over", "under"}, {"over", "nearly"}) and not is_time
    return is_opposite or _differ_in_unit(ours, theirs) or len({ours.period, theirs.period} - {""}) > 1


def differ_in_dimension(ours: Amount, theirs: Amount) -> bool:
    """As 40 km and 40 kg do. But pounds may be money, an m a million, and miles an hour a speed."""
    one, other = ours.measure, theirs.measure
    if one is None or other is None or one.dimension == other.dimension or "m" in (ours.unit, theirs.unit):
        return False
    return {one.name, other.name} not in ({"lb", "£"}, {"mi", "mph"}, {"km", "kph"})


def _differ_in_unit(ours: Amount, theirs: Amount) -> bool:
    one, other = ours.measure, theirs.measure
    if one is None or other is None or one == other or one.dimension != other.dimension:
        return False
    # The m of "5m miles" is a million.
    return "m" not in (ours.unit, theirs.unit) or max(ours.values, default=0) != max(theirs.values, default=0)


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
    if not are_alike(ours, theirs) or clash(ours, theirs):
        return False
    others = _likeliest(theirs)
    is_loose = ours.form in ("fraction", "share") or (theirs.form != "digits" and theirs.unit == "%")
    if ours.measure and theirs.measure and _differ_in_unit(ours, theirs):
        given = theirs.bare if theirs.unit == "m" else theirs.values
        others = frozenset(filter(None, (converted(value, theirs.measure, ours.measure) for value in given)))
        is_loose = True
    # "p < 0.05" is true of any smaller chance.
    if ours.hedge == "under" and not ours.measure and any(0 < b < a < 1 for a in ours.values for b in others):
        return True
    return any(
        _is_near(abs(value), abs(other), _step(value, ours), ours.hedge, is_loose)
        for value in _likeliest(ours)
        for other in others
        if value * other > 0
    )


def is_scaled_cell(ours: Amount, theirs: Amount) -> bool:
    """Whether ours rounds a table's figure, as $4.2 billion does the 4,213 of a column of millions."""
    if not _may_be_scaled(theirs) or "%" in (ours.unit, theirs.unit):
        return False
    scaled = (frozenset(value.scaleb(power) for value in _likeliest(theirs)) for power in (3, 6, 9))
    return any(is_fair(ours, theirs._replace(values=each, unit=ours.unit)) for each in scaled)


def _likeliest(amount: Amount) -> frozenset[Decimal]:
    """4,200 is taken for 4.2 only where the other text has just that."""
    return frozenset({max(amount.values)}) if len(amount.bare) > 1 else amount.values


def _step(value: Decimal, ours: Amount) -> Decimal:
    """What it is rounded to. The zeros of 2.0 and of 100% are meant."""
    has_decimals = ours.form == "digits" and all(int(each.as_tuple().exponent) < 0 for each in ours.bare)
    is_exact = has_decimals or (value == 100 and ours.unit == "%" and not ours.hedge)
    return Decimal(1).scaleb(int((value if is_exact else value.normalize()).as_tuple().exponent))


def _is_near(value: Decimal, other: Decimal, step: Decimal, hedge: str, is_loose: bool) -> bool:
    gap = abs(other - value)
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
