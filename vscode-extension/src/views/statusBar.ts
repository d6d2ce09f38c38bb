import * as vscode from "vscode";
import type { Server } from "../server";
import { summarise } from "./summary";

export function createStatusBar(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("provlsp.status", vscode.StatusBarAlignment.Left);
  item.name = "provlsp";
  const listener = server.onDidChange(() => {
    const stopped = server.state === "stopped";
    const { text, tooltip } = stopped
      ? { text: "$(debug-disconnect) Evidence: not checked", tooltip: "provlsp is not running. Click to start it." }
      : server.status
        ? summarise(server.status)
        : { text: "$(loading~spin) Evidence", tooltip: "provlsp is starting." };
    item.text = text;
    item.tooltip = tooltip;
    item.accessibilityInformation = { label: `provlsp: ${tooltip}`, role: "button" };
    item.command = stopped ? "provlsp.ui.restart" : "provlsp.evidence.focus";
    item.backgroundColor = stopped ? new vscode.ThemeColor("statusBarItem.warningBackground") : undefined;
    item.show();
  });
  return vscode.Disposable.from(listener, item);
}
