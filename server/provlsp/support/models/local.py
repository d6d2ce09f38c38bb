"""An entailment model on the CPU, from Hugging Face or from a folder."""

import asyncio
import os
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import Any, NamedTuple

from provlsp.core.extras import is_installed, missing_extra
from provlsp.core.wording import clipped
from provlsp.support.folding import folded
from provlsp.support.judgement import Judgement
from provlsp.support.languages import may_be_english
from provlsp.support.models.base import ModelError
from provlsp.support.result import Question

DEFAULT = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
# The very weights that the score was fitted on. Once they are here, a revision also spares every request.
REVISIONS = {DEFAULT: "6f5cf0a2b59cabb106aca4c287eed12e357e90eb"}
_TOKENS = 512
# The tokens of one pass, which bound the memory.
_TOKENS_AT_ONCE = 1200
# Each further thread would keep its own freed memory.
_WORKER = ThreadPoolExecutor(1)


class LocalModel:
    """`where` is a name on Hugging Face, or the absolute path of a folder. Nothing is loaded before it must judge."""

    def __init__(self, where: str = DEFAULT) -> None:
        self._where = where
        # Judgements are committed, so they name no path of this machine.
        self.name = os.path.basename(where.rstrip("/\\")) if os.path.isabs(where) else where

    def reads(self, question: Question) -> bool:
        return self._where != DEFAULT or may_be_english(folded(question.statement))

    async def judge(self, questions: Sequence[Question]) -> list[Judgement]:
        if not is_installed("torch", "transformers"):
            raise ModelError(missing_extra("model"))
        return await asyncio.get_running_loop().run_in_executor(_WORKER, self._judge, questions)

    def _judge(self, questions: Sequence[Question]) -> list[Judgement]:
        import torch

        tokenizer, network, entails, contradicts = _loaded(self._where)
        passages, statements = [each.passages for each in questions], [each.statement for each in questions]
        inputs = tokenizer(passages, statements, truncation=True, max_length=_TOKENS, padding=True, return_tensors="pt")
        step = _TOKENS_AT_ONCE // inputs["input_ids"].shape[1]
        chances = []
        with torch.inference_mode():
            for at in range(0, len(questions), step):
                logits = network(**{name: rows[at : at + step] for name, rows in inputs.items()}).logits
                chances += logits.softmax(-1).tolist()
        return [
            Judgement(self.name, round(row[entails], 3), 0 if contradicts is None else round(row[contradicts], 3))
            for row in chances
        ]


class _Loaded(NamedTuple):
    tokenizer: Any
    network: Any
    entails: int
    contradicts: int | None


@lru_cache(maxsize=1)
def _loaded(where: str) -> _Loaded:
    import transformers

    transformers.logging.set_verbosity_error()
    if not sys.stderr.isatty():
        transformers.logging.disable_progress_bar()
    # A workspace can name the model, so nothing that could hold code is read: no pickle, and no remote code.
    options: dict[str, Any] = {"revision": REVISIONS.get(where), "trust_remote_code": False}
    try:
        config = transformers.AutoConfig.from_pretrained(where, **options)
        labels = {str(label).lower(): int(index) for index, label in config.id2label.items()}
        if "entailment" not in labels:
            raise ModelError(f'{where} is no entailment model: none of its labels is "entailment"')
        tokenizer = transformers.AutoTokenizer.from_pretrained(where, **options)
        network = transformers.AutoModelForSequenceClassification.from_pretrained(
            where, config=config, use_safetensors=True, dtype="auto", **options
        )
    except ModelError:
        raise
    except Exception as error:  # three libraries and the network, with no base class between them
        reason = clipped(str(error), 200).rstrip(".")
        raise ModelError(f"{where} could not be loaded ({reason}); check its name and the connection") from error
    return _Loaded(tokenizer, _in_full_precision(network).eval(), labels["entailment"], labels.get("contradiction"))


def _in_full_precision(network: Any) -> Any:
    """Half precision is many times slower on most CPUs. The vocabulary, half of all weights, is only looked up."""
    vocabulary = network.get_input_embeddings()
    weights, vocabulary.weight = vocabulary.weight, None
    network.float()
    vocabulary.weight = weights
    vocabulary.register_forward_hook(lambda _module, _given, vectors: vectors.float())
    return network
