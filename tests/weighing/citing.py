"""A document of one statement, and what is stored and said of it."""

from provlsp.engine.workspace import Workspace

STATEMENT = "The bridge carried 48,000 vehicles a day and won awards"


def citing(site, statement=STATEMENT):
    return {"d.md": f"{statement} ([review]({site.url('/review')})).\n"}


def stored_support(root):
    workspace = Workspace.of_paths([str(root)])
    (own,) = workspace.check().projects
    return own.project.assessment(workspace.context(str(root))).citations[0].support


def notes(result):
    return " ".join(note for each in result.results.projects for note in each.not_checked)
