/** The evidence report in a webview, which also works remotely. It says when the evidence has moved on. */

import { isDeepStrictEqual } from "node:util";
import * as vscode from "vscode";
import type { JobArguments, ProjectEvidence } from "../protocol";
import type { Server } from "../server";
import { oneAtATime } from "./pacing";
import { readText } from "./report";

const TITLE = "Evidence Report";
const REFRESH = "provlsp.ui.refreshReport";
const NOTICE = `<p role="alert"><mark><b>This report is out of date:</b> the evidence has changed since it was written.
<a href="command:${REFRESH}">Refresh it</a></mark><br><br></p>`;

interface Shown {
  uri: vscode.Uri;
  /** What the report was asked for with, and the evidence just before it was written. */
  given: JobArguments;
  evidence: ProjectEvidence[];
}

let tab: (Shown & { panel: vscode.WebviewPanel }) | undefined;
// The message that offers to save a report may outlive its tab.
let html: string | undefined;

export async function showReportTab(uri: vscode.Uri, given: JobArguments, evidence: ProjectEvidence[]): Promise<void> {
  html = await readText(uri);
  tab = { uri, given, evidence, panel: tab?.panel ?? createPanel() };
  tab.panel.title = TITLE;
  tab.panel.webview.html = html;
  tab.panel.reveal();
}

function createPanel(): vscode.WebviewPanel {
  // The page's own script filters it. It gets no files, and one harmless command.
  const panel = vscode.window.createWebviewPanel("provlsp.report", TITLE, vscode.ViewColumn.Active, {
    enableScripts: true,
    enableFindWidget: true,
    enableCommandUris: [REFRESH],
    retainContextWhenHidden: true,
    localResourceRoots: [],
  });
  panel.onDidDispose(() => {
    tab = undefined;
  });
  return panel;
}

export function registerReportTab(server: Server, write: (given: JobArguments) => unknown): vscode.Disposable {
  const compare = async () => {
    const shown = tab;
    if (shown?.panel.title !== TITLE || !server.status) {
      return;
    }
    const now = await server.evidence().catch(() => shown.evidence);
    if (shown === tab && !isDeepStrictEqual(now, shown.evidence)) {
      shown.panel.title = `${TITLE} (out of date)`;
      shown.panel.webview.html = (html ?? "").replace(/<body[^>]*>/, `$&${NOTICE}`);
    }
  };
  return vscode.Disposable.from(
    server.onDidChange(oneAtATime(compare)),
    vscode.commands.registerCommand(REFRESH, () => tab && void write(tab.given)),
    vscode.commands.registerCommand("provlsp.ui.saveReport", saveCopy),
    // A webview cannot print.
    vscode.commands.registerCommand("provlsp.ui.printReport", () => tab && vscode.env.openExternal(tab.uri)),
  );
}

async function saveCopy(): Promise<void> {
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri;
  const defaultUri = folder && vscode.Uri.joinPath(folder, "evidence-report.html");
  const options = { title: "Save the report, to share or print it", defaultUri, filters: { HTML: ["html"] } };
  const target = html && (await vscode.window.showSaveDialog(options));
  if (html && target) {
    await vscode.workspace.fs.writeFile(target, Buffer.from(html));
  }
}
