import json
import random

import pytest

from provlsp.core.jsondoc import JsonDocument, parse_json, parse_json_after
from provlsp.core.text import TextFile

ITEMS = [{"id": f"r{n % 5}", "locator": {"pages": [n, {"of": 9}]}, "note": 'a "}," b'} for n in range(8)]
SAMPLES = [
    json.dumps({"meta": {"tags": ["a"]}, "refs": ITEMS, "more": [{}]}, indent=1),
    json.dumps(ITEMS),
    json.dumps([*ITEMS[:3], 12, "text", *ITEMS[3:]], separators=(",", ":")),
]
TYPED = [*'{}[],:"\\ \n1x', "", "", "", "//", "/*", "*/", '{"id": "new"},', '"refs": [', "},{", "[" * 300]


def after(earlier, text):
    source = TextFile("/a.json", text)
    parse_json_after(earlier, source)
    return source


def seen(document):
    def places(value, path):
        yield path, document.span(path)[1:], document.key(path)[1:], document.is_whole(path)
        for step in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
            yield from places(value[step], (*path, step)) if len(path) < 4 else ()

    return document.value, document.problems, list(places(document.value, ()))


@pytest.mark.parametrize("sample", SAMPLES)
def test_reading_after_any_edits_gives_what_reading_afresh_gives(sample):
    chance = random.Random(1)
    for _ in range(150):
        source = TextFile("/a.json", sample)
        source.derive(parse_json)
        for _ in range(4):
            start = chance.randrange(len(source.text) + 1)
            end = start + chance.choice([0, 0, 1, 1, 3, 90])
            text = source.text[:start] + chance.choice(TYPED) + source.text[end:]
            source = after(source, sample if chance.random() < 0.15 else text)
            assert seen(source.derive(parse_json)) == seen(JsonDocument(source)), source.text


@pytest.mark.parametrize("typed", ['"r3 and more"', '"r3'])
def test_only_the_edited_item_is_decoded_again(typed):
    source = TextFile("/a.json", SAMPLES[0])
    source.derive(parse_json)
    source = after(source, source.text.replace('"r0"', '"first"', 1))
    before = source.derive(parse_json).value["refs"]
    now = after(source, source.text.replace('"r3"', typed)).derive(parse_json).value["refs"]
    assert [new is old for new, old in zip(now, before, strict=True)] == [n != 3 for n in range(8)]
