import * as vscode from "vscode";

let panel: vscode.WebviewPanel | undefined;

/** Opens what a command wrote: a page in a webview, which also works remotely, and Markdown reports in the preview. */
export async function showReport(uri: vscode.Uri): Promise<void> {
  if (uri.path.endsWith(".html")) {
    await showPage(uri);
  } else if (uri.path.endsWith(".md") && !/\/(sources|receipts\/[^/]*)\.md$/.test(uri.path)) {
    await vscode.commands.executeCommand("markdown.showPreview", uri);
  } else {
    await vscode.window.showTextDocument(uri, { preview: false });
  }
}

async function showPage(uri: vscode.Uri): Promise<void> {
  const html = new TextDecoder().decode(await vscode.workspace.fs.readFile(uri));
  if (!panel) {
    // The page's own script filters it. It gets no files and no commands.
    const options = {
      enableScripts: true,
      enableFindWidget: true,
      retainContextWhenHidden: true,
      localResourceRoots: [],
    };
    panel = vscode.window.createWebviewPanel("provlsp.report", "Evidence Report", vscode.ViewColumn.Active, options);
    panel.onDidDispose(() => {
      panel = undefined;
    });
  }
  panel.webview.html = html;
  panel.reveal();
}
