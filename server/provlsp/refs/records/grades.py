"""A hadith's graders may disagree, and one grade then says less than it seems to."""

from __future__ import annotations

import re

from provlsp.match.profiles import fold
from provlsp.refs.records.models import Record

#: For each field that holds a grade, the one that holds every grader's.
_ALL_GRADES = {"grade": "grades", "gradeVerbatim": "gradesVerbatim"}
_GRADER = re.compile(r"\((?:[^()]|\([^()]*\))*\)$")


def differing_grades(record: Record, field: str, asserted: str = "") -> str | None:
    """Every grade with its grader, if they differ and `asserted` does not name them all."""
    name = _ALL_GRADES.get(field, field)
    if record.source != "sunnah" or name not in _ALL_GRADES.values():
        return None
    grades = _grades_in(record.text(name))
    return record.text(name) if len(grades) > 1 and not grades <= _grades_in(asserted) else None


def _grades_in(text: str) -> set[str]:
    """Without their graders, and however they are spelt: Da'if is Daif."""
    grades = (_GRADER.sub("", each) for each in re.split(r"(?<=\)); ", text))
    return {"".join(filter(str.isalnum, fold(fold(grade, "arabic"), "latin-alnum"))) for grade in grades}
