import pytest

from provlsp.cards.model.config import Thresholds, parse_config
from provlsp.core.edits import edited
from provlsp.core.text import TextFile
from tests.cards.packs import (
    BOT,
    kinds,
    page,
    write_pack,
)
from tests.support.project import write_files

BLOCK = "topic: Marées 🌊\r\naudit:\n  severity_thresholds:\n    "


def parsed(text):
    return parse_config(TextFile("research.yaml", text))


@pytest.mark.parametrize(
    ("text", "underlined", "advice"),
    [
        (BLOCK + "bot_chek: {}", "bot_chek", 'Did you mean "bot_check"'),
        (BLOCK + "bot_check: {max_response_time: 5}", "max_response_time", '"max_response_time_ms"'),
        (BLOCK + "bot_check: {min_ratio: 5}", "min_ratio", "under extraction_word_count_ratio"),
        (BLOCK + "bot_check: {max_response_time_ms: '5'}", "'5'", "without quotes"),
        (BLOCK + "bot_check: {max_response_time_ms: 2.5}", "2.5", "whole number"),
        (BLOCK + "bot_check: {max_response_time_ms: 0}", "0", "above 0"),
        (BLOCK + "bot_check: {max_response_time_ms: 1e999}", "1e999", "whole number"),
        (BLOCK + "bot_check: {max_response_time_ms: true}", "true", "whole number"),
        (BLOCK + "bot_check:\n      max_response_time_ms:\n", "max_response_time_ms", "has no value"),
        (BLOCK + "identity_mismatch: {min_overlap_threshold: 20}", "20", "from 0 to 1"),
        (BLOCK + "identity_mismatch:", "identity_mismatch", "must hold keys"),
        (BLOCK + "bot_check: {}\n    bot_check: {}", "bot_check", "already set"),
        (BLOCK + "bot_check: [1,\n}", "}", "not valid YAML"),
        ("audit: {}\ntopic: Tides\naudit: {}", "audit", "already set"),
        ("topic: a\x07", "\x07", "control character"),
        ("severity_thresholds: {}", "severity_thresholds", "under audit"),
        ("audits:\n  severity_thresholds: {}", "audits", 'Did you mean "audit"'),
        ("a: " + "[" * 150 + "]" * 150, "[", "nested more than 100"),
        ("a: " + "[" * 100_000, "[", "nest"),
        ("a: &a [1]\nb: [" + "*a, " * 101 + "]", "*", "more than 100 aliases"),
        ("#" * (2**20 + 1), "", "over the limit"),
    ],
    ids=lambda value: repr(value[-30:]),
)
def test_a_fault_is_on_its_key_or_value(text, underlined, advice):
    config = parsed(text)
    (finding,) = config.findings
    assert (finding.rule, finding.location.text, config.thresholds) == ("invalid-threshold", underlined, Thresholds())
    assert advice in finding.message


def test_valid_thresholds_hold_beside_a_bad_one():
    config = parsed(
        BLOCK
        + "bot_check:\n      max_response_time_ms:\t1e3 # slow\n      max_prose_words_no_marker: 0\n      nonsense: 1"
    )
    assert config.thresholds == Thresholds(max_response_time_ms=1000, max_prose_words_no_marker=0)


@pytest.mark.parametrize("written", ["4096", "+4096.0", "0x1000", "0o10000", "04096"])
def test_numbers_are_those_of_yaml_1_2(written):
    config = parsed(f"{BLOCK}bot_check: {{max_bytes_for_fast_response: {written}}}")
    assert (config.findings, config.thresholds.max_bytes_for_fast_response) == ((), 4096)


def test_an_alias_works_and_is_fixed():
    config = parsed(BLOCK + "extraction_word_count_ratio:\n      max_body_words: 900\n")
    (finding,) = config.findings
    (fix,) = finding.fixes
    assert (finding.rule, fix.safe) == ("threshold-alias", True)
    mended = parsed(edited(finding.location.source, fix.changes))
    assert (mended.findings, mended.thresholds, config.thresholds.max_source_words) == ((), config.thresholds, 900)


@pytest.mark.parametrize("text", ["", "# nothing\n", "- a\n", "topic: !!python/name:os.getcwd\ngates: &a {b: *a}\n"])
def test_other_yaml_is_left_alone(text):
    assert parsed(text).findings == ()


def test_a_threshold_above_the_word_cap_still_counts_exactly(tmp_path):
    write_pack(tmp_path, {"body": page("captcha " * 3000)}, {"body": page("captcha " * 3001)})
    write_files(tmp_path, {"research.yaml": BLOCK + "bot_check: {max_body_words_with_marker: 3000}"})
    assert kinds(tmp_path) == [BOT, "no_action"]
