import * as vscode from "vscode";
import { isJob, runJob } from "./commands/jobs";
import { registerPalette } from "./commands/palette";
import { startWhenNeeded } from "./discovery";
import { offerMcpServer } from "./mcp";
import { Server } from "./server";
import { createEvidenceView } from "./views/evidence";
import { inviteToVerify } from "./views/invitation";
import { serveFreshReports } from "./views/report";
import { registerReportTab } from "./views/reportTab";
import { createStatusBar } from "./views/statusBar";

const READ_AT_START = ["provlsp.path", "provlsp.allowPrivateNetwork", "provlsp.allowBrowser"];

let active: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const log = vscode.window.createOutputChannel("provlsp", { log: true });
  // Lenses and code actions name the server's commands. They take the same road as the palette's.
  const server: Server = new Server(context, log, (command, parameters, next) => {
    const name = command.replace(/^provlsp\./, "");
    return isJob(name) ? void runJob(server, name, parameters[0] ?? {}) : next(command, parameters);
  });
  active = server;
  const restartIfInUse = () => server.state !== "idle" && server.restart();
  context.subscriptions.push(
    log,
    createStatusBar(server),
    createEvidenceView(server),
    inviteToVerify(server),
    registerPalette(server),
    registerReportTab(server, (given) => runJob(server, "report", given)),
    vscode.commands.registerCommand("provlsp.ui.restart", () => server.restart()),
    vscode.commands.registerCommand("provlsp.ui.showLog", () => log.show()),
    vscode.workspace.onDidGrantWorkspaceTrust(restartIfInUse),
    vscode.workspace.onDidChangeConfiguration(
      (change) => READ_AT_START.some((name) => change.affectsConfiguration(name)) && restartIfInUse(),
    ),
    serveFreshReports(),
    offerMcpServer(context, log),
    startWhenNeeded(server),
  );
}

export async function deactivate(): Promise<void> {
  await active?.stop();
}
