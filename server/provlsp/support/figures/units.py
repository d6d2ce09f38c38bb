"""What an amount is measured in, and over what period."""

import re
from decimal import Decimal
from typing import NamedTuple


class Measure(NamedTuple):
    """`size` is 0 where no factor leads to the others of its dimension, as among currencies."""

    dimension: str
    size: Decimal
    name: str


# Each unit's size, and its names.
_TABLE = {
    "length": "1000 km kilometre kilometer, 1609.344 mi mile, 1 m metre meter, 0.3048 ft foot feet, "
    "0.01 cm centimetre centimeter, 0.001 mm millimetre millimeter, 0.0254 inch inche, 1e-9 nm nanometre nanometer",
    "mass": "1 kg kilo kilogram, 0.4536 lb pound, 0.02835 oz ounce, 1000 tonne ton, 0.001 g gram, 1e-6 mg milligram, "
    "1e-9 µg μg mcg microgram",
    "volume": "1 l litre liter, 0.001 ml millilitre milliliter, 3.785 gallon",
    "area": "1 ha hectare, 0.4047 acre, 100 sqkm sqkilometre sqkilometer km² km2, 259 sqmi sqmile mi², "
    "1e-4 sqm sqmetre sqmeter m² m2, 9.29e-6 sqft sqfoot sqfeet ft²",
    "speed": "1 kph kmh km/h, 1.609344 mph, 1.852 knot",
    "bit rate": "1 kbps, 1e3 mbps, 1e6 gbps",
    "concentration": "1 ppm, 0.001 ppb",
    "power": "1 w watt, 1e3 kw kilowatt, 1e6 mw megawatt, 1e9 gw gigawatt, 1e12 tw terawatt",
    "energy": "1 kwh, 1e3 mwh, 1e6 gwh, 1e9 twh",
    "frequency": "1 hz, 1e3 khz, 1e6 mhz, 1e9 ghz",
    "data": "1 kb kib kilobyte, 1e3 mb mib megabyte, 1e6 gb gib gigabyte, 1e9 tb tib terabyte, 1e12 pb petabyte",
    "time": "0.001 ms millisecond, 1 s sec second, 60 min minute, 3600 h hr hour, 86400 day, 604800 week, "
    "2629800 month, 31557600 year, 315576000 decade",
    "temperature": "0 °c degreescelsius, 0 °f degreesfahrenheit",
    "money": "0 $ usd dollar, 0 € eur euro, 0 £ gbp, 0 ¥ yen yuan, 0 ₹ rs rupee, 0 chf franc",
    "share": "0 % ％ percent pct pc prozent, 0 pp percentagepoint percentpoint",
}
_MEASURES = {
    name: Measure(dimension, Decimal(size), names[0])
    for dimension, units in _TABLE.items()
    for size, *names in map(str.split, units.split(", "))
    for name in names
}
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_PERIOD = re.compile(
    r"(?i)(?: [a-z]+)??(?:(?: ?/ ?| (?:per|an?|each|every) )(minute|hour|day|week|month|quarter(?! of)|year|annum)"
    r"(?! (?:ago|later|earlier))| (hour|dai|week|month|quarter|year|annual)ly)\b"
)
_PERIOD_NAMES = {"dai": "day", "annum": "year", "annual": "year"}


def measure_of(unit: str) -> Measure | None:
    unit = re.sub(r"[ \xa0.-]", "", unit.lower()).replace("square", "sq")
    return _MEASURES.get(unit) or _MEASURES.get(unit.removesuffix("s"))


def period_at(text: str, at: int) -> tuple[str, int]:
    """The "day" of " riders a day", if such words start here, and where they end."""
    found = _PERIOD.match(text, at)
    name = (found[1] or found[2]).lower() if found else ""
    return _PERIOD_NAMES.get(name, name), found.end() if found else at


def converted(value: Decimal, given: Measure, wanted: Measure) -> Decimal | None:
    """Both are of one dimension."""
    if given.dimension == "temperature":
        return (value - 32) * 5 / 9 if given.name == "°f" else value * 9 / 5 + 32
    return value * given.size / wanted.size if given.size else None
