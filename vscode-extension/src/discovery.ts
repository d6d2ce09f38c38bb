import * as vscode from "vscode";
import { isOurs, MARKER_GLOBS } from "./markers";
import type { Server } from "./server";

/** Starts the server as soon as the workspace or an editor holds a file of ours. */
export function startWhenNeeded(server: Server): vscode.Disposable {
  const consider = async (uri: vscode.Uri) => {
    const read = async () => Buffer.from(await vscode.workspace.fs.readFile(uri)).toString("latin1");
    const wanted =
      server.state === "idle" && uri.scheme === "file" && (await isOurs(uri.path, read).catch(() => false));
    if (wanted && server.state === "idle") {
      void server.restart();
    }
  };
  const scan = async () => {
    await Promise.all(vscode.workspace.textDocuments.map(({ uri }) => consider(uri)));
    for (const glob of MARKER_GLOBS) {
      const found = server.state === "idle" ? await vscode.workspace.findFiles(glob, "**/node_modules/**", 500) : [];
      for (const uri of found) {
        await consider(uri);
      }
    }
  };
  void scan();
  const watchers = MARKER_GLOBS.map((glob) => vscode.workspace.createFileSystemWatcher(glob));
  return vscode.Disposable.from(
    ...watchers,
    ...watchers.flatMap((watcher) => [watcher.onDidCreate(consider), watcher.onDidChange(consider)]),
    vscode.workspace.onDidOpenTextDocument(({ uri }) => consider(uri)),
    vscode.workspace.onDidChangeWorkspaceFolders(scan),
  );
}
