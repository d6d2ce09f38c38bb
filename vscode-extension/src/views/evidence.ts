import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import type { ProjectEvidence } from "../protocol";
import type { Server } from "../server";
import { type Row, rowsOf, VERDICT_WORDS } from "./rows";

const REFRESH_EVERY_MS = 400;
const UNFOLDED_UP_TO = 25;
const PROJECT_ICONS = { library: "book", manifest: "references", pack: "archive", proposal: "edit" };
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
  let stale = false;
  let refreshing = false;
  // One request at a time, and a redraw only for a difference, or the view would flicker at every keystroke.
  const refresh = async () => {
    stale = true;
    if (refreshing) {
      return;
    }
    refreshing = true;
    while (stale && view.visible) {
      stale = false;
      const projects = await server.evidence().catch(() => []);
      if (!isDeepStrictEqual(projects, shown)) {
        shown = projects;
        changed.fire();
      }
      await sleep(REFRESH_EVERY_MS);
    }
    refreshing = false;
  };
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
      tooltip: [`${item.id}: ${item.state}, ${VERDICT_WORDS[item.verdict]}`, item.title, item.url].join("\n").trim(),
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
