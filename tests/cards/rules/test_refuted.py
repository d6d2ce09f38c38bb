"""A card fails by its audit, whatever the rules say of it."""

import pytest

from provlsp.cards.rules import findings
from tests.cards.packs import check, page, source_id, write_pack


@pytest.mark.parametrize(
    ("rule", "source"),
    [("card_kinds", {"body": page("Please complete the CAPTCHA.")}), ("fetches", {"log": {"sha256": "0" * 64}})],
)
def test_a_refuted_card_fails_even_if_its_rule_says_nothing(tmp_path, monkeypatch, rule, source):
    def internal_errors():
        return [each.subject for each in check(tmp_path).findings if each.rule == "internal-error"]

    write_pack(tmp_path, {}, source)
    assert internal_errors() == []
    monkeypatch.setattr(findings, rule, lambda *_: ())
    assert internal_errors() == [source_id(2)]
