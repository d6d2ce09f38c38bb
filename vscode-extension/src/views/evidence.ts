import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import type { ProjectEvidence } from "../protocol";
import type { Server } from "../server";
import { oneAtATime } from "./pacing";
import { type Row, rowsOf, VERDICT_WORDS } from "./rows";

const UNFOLDED_UP_TO = 25;
const PROJECT_ICONS = {
  document: "file-text",
  library: "book",
  manifest: "references",
  pack: "archive",
  proposal: "edit",
};
const VERDICT_ICONS = {
  failed: new vscode.ThemeIcon("error", new vscode.ThemeColor("problemsErrorIcon.foreground")),
  warning: new vscode.ThemeIcon("warning", new vscode.ThemeColor("problemsWarningIcon.foreground")),
  unchecked: new vscode.ThemeIcon("question", new vscode.ThemeColor("descriptionForeground")),
  passed: new vscode.ThemeIcon("pass", new vscode.ThemeColor("testing.iconPassed")),
};

export function createEvidenceView(server: Server): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();
  let shown: ProjectEvidence[] | undefined;
  const view = vscode.window.createTreeView<Row>("provlsp.evidence", {
    showCollapseAll: true,
    treeDataProvider: {
      onDidChangeTreeData: changed.event,
      getChildren: async (row) => {
        const first = shown ?? (await server.evidence());
        shown ??= first;
        return row?.children ?? rowsOf(shown);
      },
      getTreeItem: present,
    },
  });
  // A redraw only for a difference, or the view would flicker at every keystroke.
  const refresh = oneAtATime(async () => {
    const projects = view.visible ? await server.evidence().catch(() => []) : shown;
    if (!isDeepStrictEqual(projects, shown)) {
      shown = projects;
      changed.fire();
    }
  });
  return vscode.Disposable.from(server.onDidChange(refresh), view.onDidChangeVisibility(refresh), view, changed);
}

/** Labels and tooltips are plain strings, in which VS Code reads no markup. */
function present({ id, project, item, verdict, label, description, children }: Row): vscode.TreeItem {
  const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
  const folded = verdict && verdict !== "failed" && children.length > UNFOLDED_UP_TO;
  const common = {
    id,
    label,
    description,
    collapsibleState: children.length === 0 ? None : folded ? Collapsed : Expanded,
  };
  if (item) {
    const { start, end } = item.range;
    const selection = new vscode.Range(start.line, start.character, end.line, end.character);
    return {
      ...common,
      iconPath: VERDICT_ICONS[item.verdict],
      contextValue: item.kind,
      tooltip: [
        `${item.state}: ${VERDICT_WORDS[item.verdict]}`,
        label,
        description,
        item.url !== description && item.url,
      ]
        .filter(Boolean)
        .join("\n"),
      command: { title: "Open", command: "vscode.open", arguments: [vscode.Uri.parse(item.uri), { selection }] },
    };
  }
  if (verdict) {
    return { ...common, tooltip: `${label}: ${description}` };
  }
  const open = { title: "Open", command: "vscode.open", arguments: [vscode.Uri.parse(project.uri)] };
  return {
    ...common,
    iconPath: new vscode.ThemeIcon(PROJECT_ICONS[project.kind]),
    contextValue: project.kind,
    tooltip: `${label}\n${description}`,
    command: project.kind === "pack" ? undefined : open,
  };
}
