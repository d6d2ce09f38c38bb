import ast
import re

from provlsp.core import remedies
from provlsp.core.remedies import reworded
from tests.support.project import REPOSITORY

PACKAGE = REPOSITORY / "server/provlsp"


def test_the_longest_remedy_is_taken_and_other_words_are_left():
    message = f"Run {remedies.VERIFY}, or {remedies.ALLOW_PRIVATE_NETWORK}; provlsp check-library is another thing."
    assert reworded(message, "editor") == (
        'Run "Verify References", or turn on the setting allowPrivateNetwork; provlsp check-library is another thing.'
    )
    assert reworded("Run provlsp verify on the document.", "python") == "Run provlsp.verify."


def test_the_editor_is_never_told_of_a_flag():
    assert not [words for words in remedies._WORDINGS["editor"].values() if "--" in words]


def messages_in(path):
    """Its strings, less docstrings and the rule reference's text."""
    tree = ast.parse(path.read_text("utf-8"))
    skipped = set()
    for node in ast.walk(tree):
        is_rule = isinstance(node, ast.Call) and ast.unparse(node.func) in ("Rule", "_remedy")
        if is_rule or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
            skipped.update(ast.walk(node))
    constants = (node for node in ast.walk(tree) if isinstance(node, ast.Constant) and node not in skipped)
    return [node.value for node in constants if isinstance(node.value, str)]


def test_no_message_outside_the_command_line_spells_a_flag():
    spelt = [
        f"{path.relative_to(PACKAGE)}: {text}"
        for path in PACKAGE.rglob("*.py")
        if path.relative_to(PACKAGE).parts[0] not in ("cli", "_compat", "output", "report")
        for text in messages_in(path)
        if re.search(r"\b(pass|give|with|add|use) --[a-z]", text, re.IGNORECASE)
    ]
    assert spelt == []
