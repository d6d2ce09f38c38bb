/** The shape of the Evidence view: projects, their items grouped by state, and the worst first. */

import type { Item, ProjectEvidence, Verdict } from "../protocol";

export interface Row {
  /** Stable from check to check, so that what the user unfolded stays unfolded. */
  id: string;
  project: ProjectEvidence;
  item?: Item;
  verdict?: Verdict;
  label: string;
  description: string;
  children: Row[];
}

const WORST_FIRST: Verdict[] = ["failed", "warning", "unchecked", "passed"];
export const VERDICT_WORDS = { failed: "failed", warning: "to review", unchecked: "not checked", passed: "passed" };

export function rowsOf(projects: ProjectEvidence[]): Row[] {
  return projects.map((project) => {
    const id = `${project.kind} ${project.uri}`;
    return { id, project, label: project.name, description: project.summary, children: groupsOf(project, id) };
  });
}

/** A document's citations and sources have no names of the writer's choosing. */
function wordsFor({ kind, id, title, url, range }: Item): Pick<Row, "label" | "description"> {
  if (kind === "citation") {
    return { label: title, description: `line ${range.start.line + 1}` };
  }
  return kind === "source"
    ? { label: title, description: url === title ? "" : url }
    : { label: id, description: title };
}

function groupsOf(project: ProjectEvidence, parent: string): Row[] {
  const groups = new Map<string, Row>();
  const repeats = new Map<string, number>();
  const rank = (item: Item) => WORST_FIRST.indexOf(item.verdict);
  for (const item of project.items.toSorted((one, other) => rank(one) - rank(other))) {
    const { verdict } = item;
    const state = item.kind === "source" ? `sources: ${item.state}` : item.state;
    const id = JSON.stringify([parent, verdict, state]);
    const group = groups.get(id) ?? { id, project, verdict, label: state, description: "", children: [] };
    groups.set(id, group);
    // A duplicated ID is a finding, not a reason for the view to fail.
    const repeat = (repeats.get(item.id) ?? 0) + 1;
    repeats.set(item.id, repeat);
    const own = JSON.stringify([parent, item.id, repeat]);
    group.children.push({ id: own, project, item, verdict, ...wordsFor(item), children: [] });
    group.description = `${group.children.length} ${VERDICT_WORDS[verdict]}`;
  }
  return [...groups.values()];
}
