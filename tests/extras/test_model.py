"""With the real model, which is downloaded on first use."""

import asyncio

from provlsp.support.models import local
from provlsp.support.result import Question
from tests.documents.conftest import site
from tests.support.documents import verified
from tests.weighing.citing import citing, notes, stored_support

__all__ = ["site"]


def test_a_folder_without_a_model_is_not_checked(tmp_path, site):
    result = verified(tmp_path, citing(site) | {"provlsp.toml": 'model = "nli"\n', "nli/config.json": "{}"})
    assert "could not be loaded" in notes(result)


def test_the_real_model_by_name_and_from_a_folder(tmp_path, site):
    """One test, so that the model is downloaded and loaded in one process."""
    from huggingface_hub import try_to_load_from_cache

    passage = "Repairs to the bearings will take two years and cost more than planned."
    statements = [
        "Mending the bearings will exceed the budget.",
        "The bearings were made in Sweden.",
        "The repairs will be cheaper than planned.",
    ]
    entailed, open_, denied = asyncio.run(local.LocalModel().judge([Question(passage, each) for each in statements]))
    assert entailed.entailment > 0.5 > max(open_.entailment, denied.entailment)
    assert denied.contradiction > 0.5 > open_.contradiction

    files = citing(site, "Inspectors found that the eastern span is safe for heavy lorries in high winds")
    assert verified(tmp_path, files).citations[0].support.verdict == "unsure"
    assert [each.rule for each in verified(tmp_path, files, model=True).findings] == ["statement-unsupported"]
    assert stored_support(tmp_path).model == local.DEFAULT

    config = try_to_load_from_cache(local.DEFAULT, "config.json", revision=local.REVISIONS[local.DEFAULT])
    support = verified(tmp_path, files, model=config.removesuffix("config.json")).citations[0].support
    assert (support.verdict, support.model) == ("unlikely", local.REVISIONS[local.DEFAULT])
