import pytest
from hypothesis import example, given

from provlsp.core.files import Files
from provlsp.core.text import TextFile
from provlsp.engine.settings import settings_in
from provlsp.engine.settings_file import read_settings
from provlsp.engine.settings_values import is_plainly_sound, settings_from
from provlsp.engine.toml import TomlDocument
from tests.support.library import IN_ORDER, check, found, library
from tests.support.spoiling import spoilt

DERIVED = library(("1,350", "1,900"))
SILENCE = '[[silence]]\nrule = "figure-not-in-excerpt"\nid = "CLAIM-DAM-1"\nreason = "Rounded."\n'


@pytest.mark.parametrize(
    "settings",
    [
        {"provlsp.toml": SILENCE},
        {"pyproject.toml": SILENCE.replace("[[", "[[tool.provlsp.")},
        {"provlsp.toml": '[rules]\nfigure-not-in-excerpt = "off"'},
    ],
)
def test_what_is_silenced_is_counted(tmp_path, settings):
    results = check(tmp_path, DERIVED | settings)
    assert (results.findings, results.silenced) == ([], 1)


def test_the_nearest_settings_set_the_level(tmp_path):
    files = {f"site/{name}": text for name, text in DERIVED.items()}
    files |= {"provlsp.toml": SILENCE, "site/provlsp.toml": 'rules.figure-not-in-excerpt = "error"'}
    assert check(tmp_path, files).fails()


def test_an_error_cannot_be_silenced(tmp_path):
    files = library(("OPENED", "done"), **{"provlsp.toml": SILENCE.replace("figure-not-in-excerpt", "invalid-status")})
    assert found(tmp_path, files) == [("invalid-settings", '"invalid-status"'), ("invalid-status", "done")]


@pytest.mark.parametrize(
    ("text", "underlined", "said"),
    [
        ("exlude = []", "exlude", 'Did you mean "exclude"'),
        ("exclude = [\n  'a', # one\n  2,\n]", "2", "must be text"),
        ("[rules]\nurl-drif = 'off'", "url-drif", 'Did you mean "url-drift"'),
        ("[rules]\nurl-drift = 'warn'", "'warn'", 'Did you mean "warning"'),
        ("[rules]\ninternal-error = 'off'", "internal-error", "cannot be changed"),
        (SILENCE + SILENCE.replace("Rounded.", " "), '" "', "reason is blank"),
        ("classifier = [{host = 'a.example'}]", "{", "says nothing"),
        ("allow_private_network = true", "allow_private_network", "not a known key"),
        ("a = 1\nb = = 2", "b = = 2", "not valid TOML"),
    ],
)
def test_a_fault_is_shown_on_its_own_key_or_value(tmp_path, text, underlined, said):
    (finding,) = check(tmp_path, IN_ORDER | {"provlsp.toml": text}).findings
    assert (finding.rule, finding.location.text) == ("invalid-settings", underlined)
    assert said in finding.message


def test_a_faulty_entry_leaves_the_others_in_force(tmp_path):
    assert [rule for rule, _ in found(tmp_path, DERIVED | {"provlsp.toml": "oops = 1\n" + SILENCE})] == [
        "invalid-settings"
    ]


def test_another_tools_pyproject_is_not_ours_to_judge(tmp_path):
    assert found(tmp_path, IN_ORDER | {"pyproject.toml": 'dependencies = ["provlsp"'}) == []


USUAL = 'exclude = ["a"]\ndocuments = ["*.md"]\nmodel = true\nstore_texts = false\ncontact = "me@a.example"\n'
USUAL += '[rules]\nurl-drift = "off"\n' + SILENCE


@given(spoilt(USUAL + '[[classifier]]\nhost = "a"\nflag = "b"\n'))
def test_spoilt_settings_are_placed_inside_the_file(text):
    read = settings_in(Files(buffers={"/site/provlsp.toml": TextFile("/site/provlsp.toml", text)}), "/site")
    assert all(0 <= finding.location.start <= finding.location.end <= len(text) for finding in read.findings)


@given(spoilt(USUAL))
@example(USUAL)
@example(USUAL.replace("figure-not-in-excerpt", "invalid-status"))
@example(USUAL.replace('url-drift = "off"', 'figure-not-in-excerpt = "error"'))
def test_settings_that_are_taken_as_they_are_would_pass_validation(text):
    document = TomlDocument(TextFile("/site/provlsp.toml", text), ())
    assert is_plainly_sound(document.value) or text != USUAL
    if is_plainly_sound(document.value):
        quick, (validated, findings) = settings_from(document.source, document.value), read_settings(document)
        assert (quick, quick.documents, []) == (validated, validated.documents, findings)


def test_settings_beside_the_ledger_apply(tmp_path):
    assert check(tmp_path, DERIVED | {"research/library/provlsp.toml": SILENCE}).silenced == 1


def test_turning_a_rule_off_does_not_make_an_unread_ledger_checked(tmp_path):
    results = check(tmp_path, library(b"\xe9", **{"provlsp.toml": "rules.unreadable-file = 'off'"}))
    assert "cannot be read" in results.not_checked[0]
