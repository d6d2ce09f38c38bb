import * as vscode from "vscode";
import { PROSE_GLOB, seemsToCite } from "../markers";
import type { Server } from "../server";

/** The server's first lens, shown in its place: a README with a link in it must not install or start anything. */
export function inviteToVerify(server: Server): vscode.Disposable {
  const changed = new vscode.EventEmitter<void>();
  let isInviting = true;
  const listener = server.onDidChange(() => {
    if (isInviting !== (server.state === "idle")) {
      isInviting = !isInviting;
      changed.fire();
    }
  });
  const provider = vscode.languages.registerCodeLensProvider(
    { scheme: "file", pattern: PROSE_GLOB },
    {
      onDidChangeCodeLenses: changed.event,
      provideCodeLenses(document) {
        const command = {
          title: "Verify This Document",
          command: "provlsp.ui.verifyDocument",
          arguments: [document.uri],
        };
        const cites = isInviting && seemsToCite(document.getText());
        return cites ? [new vscode.CodeLens(new vscode.Range(0, 0, 0, 0), command)] : [];
      },
    },
  );
  return vscode.Disposable.from(listener, provider, changed);
}
