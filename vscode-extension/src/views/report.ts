/** Opens the file that a command wrote, as it is on the disk. */

import * as vscode from "vscode";

const FRESH = "provlsp-report";

export async function readText(uri: vscode.Uri): Promise<string> {
  return new TextDecoder().decode(await vscode.workspace.fs.readFile(uri));
}

export function serveFreshReports(): vscode.Disposable {
  return vscode.workspace.registerTextDocumentContentProvider(FRESH, {
    provideTextDocumentContent: (uri) => readText(uri.with({ scheme: "file", query: "" })),
  });
}

export async function showReport(uri: vscode.Uri): Promise<void> {
  if (uri.path.endsWith(".md") && !/\/(sources|receipts\/[^/]*)\.md$/.test(uri.path)) {
    await vscode.commands.executeCommand("markdown.showPreview", await current(uri));
  } else {
    await vscode.window.showTextDocument(uri, { preview: false });
  }
}

/** VS Code keeps the text of a file that it once showed, and learns of a change only in a folder that it watches. */
async function current(uri: vscode.Uri): Promise<vscode.Uri> {
  const kept = (await vscode.workspace.openTextDocument(uri)).getText();
  const isCurrent = kept === (await readText(uri)) && vscode.workspace.getWorkspaceFolder(uri);
  return isCurrent ? uri : uri.with({ scheme: FRESH, query: String(Date.now()) });
}
