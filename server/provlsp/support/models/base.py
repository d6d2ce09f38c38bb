"""What a model is to its caller."""

from collections.abc import Sequence
from typing import Protocol

from provlsp.support.judgement import Judgement
from provlsp.support.result import Question


class ModelError(Exception):
    """The model cannot be used. The message is a clause in lower case, with the remedy."""


class Model(Protocol):
    @property
    def name(self) -> str:
        """What its judgements are stored under, and shown with."""

    def reads(self, question: Question) -> bool:
        """Whether it knows the language."""

    async def judge(self, questions: Sequence[Question]) -> list[Judgement]:
        """A few at a time, of about one length. Raises `ModelError`."""
