/** Offers `provlsp mcp` to the editor's agents, one server for each folder. */

import * as vscode from "vscode";
import { chooseProgram } from "./program/choose";

interface Definition {
  command: string;
  args: string[];
}

interface Provider {
  onDidChangeMcpServerDefinitions: vscode.Event<void>;
  provideMcpServerDefinitions(): Definition[];
  resolveMcpServerDefinition(definition: Definition): Promise<Definition>;
}

/** It came with VS Code 1.101, which is later than the oldest version that the extension runs in. */
interface McpApi {
  McpStdioServerDefinition?: new (label: string, command: string, args: string[]) => Definition;
  lm?: { registerMcpServerDefinitionProvider?(id: string, provider: Provider): vscode.Disposable };
}

export function offerMcpServer(context: vscode.ExtensionContext, log: vscode.LogOutputChannel): vscode.Disposable {
  const { McpStdioServerDefinition: Stdio, lm } = vscode as McpApi;
  if (!Stdio || !lm?.registerMcpServerDefinitionProvider) {
    return vscode.Disposable.from();
  }
  const changed = new vscode.EventEmitter<void>();
  const provider: Provider = {
    onDidChangeMcpServerDefinitions: changed.event,
    provideMcpServerDefinitions() {
      const open = vscode.workspace.isTrusted ? (vscode.workspace.workspaceFolders ?? []) : [];
      const folders = open.filter(({ uri }) => uri.scheme === "file");
      return folders.map(
        ({ name, uri }) => new Stdio(folders.length > 1 ? `provlsp (${name})` : "provlsp", "provlsp", [uri.fsPath]),
      );
    },
    // Finding the program may install it, so that waits until the server is wanted.
    async resolveMcpServerDefinition(definition) {
      const [command = "", ...words] = (await chooseProgram(context, log)).command;
      const settings = vscode.workspace.getConfiguration("provlsp");
      const flags = [
        ...(settings.get("allowPrivateNetwork") === true ? ["--allow-private-network"] : []),
        ...(settings.get("allowBrowser") === false ? ["--no-browser"] : []),
      ];
      // The folder stays last, since the editor may hand back a definition that was resolved before.
      return Object.assign(definition, { command, args: [...words, "mcp", ...flags, ...definition.args.slice(-1)] });
    },
  };
  return vscode.Disposable.from(
    changed,
    lm.registerMcpServerDefinitionProvider("provlsp", provider),
    vscode.workspace.onDidChangeWorkspaceFolders(() => changed.fire()),
    vscode.workspace.onDidGrantWorkspaceTrust(() => changed.fire()),
  );
}
