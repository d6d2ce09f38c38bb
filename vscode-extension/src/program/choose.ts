/** Decides which provlsp runs: the setting, the workspace's environment, PATH, then the private environment. */

import { mkdir } from "node:fs/promises";
import { homedir } from "node:os";
import * as vscode from "vscode";
import { environmentFor, install, isReady } from "./environment";
import { fromSetting, type Host, inWorkspaceEnvironments, onPath } from "./places";
import { probe, type RunOptions } from "./run";

export interface Program {
  command: string[];
  cwd: string;
}

export class NeedsTrust extends Error {}

export async function chooseProgram(context: vscode.ExtensionContext, log: vscode.LogOutputChannel): Promise<Program> {
  const host: Host = {
    platform: process.platform,
    env: process.env,
    home: homedir(),
    folders: (vscode.workspace.workspaceFolders ?? []).flatMap(({ uri }) =>
      uri.scheme === "file" ? [uri.fsPath] : [],
    ),
    trusted: vscode.workspace.isTrusted,
  };
  const storage = context.globalStorageUri.fsPath;
  await mkdir(storage, { recursive: true });
  const outside: RunOptions = { cwd: storage, log: (line) => log.info(line) };
  const cwd = (host.trusted && host.folders[0]) || storage;

  const setting = vscode.workspace.getConfiguration("provlsp").get("path", "").trim();
  const places = setting
    ? fromSetting(host, setting)
    : [...inWorkspaceEnvironments(host, await selectedInterpreter(log)), ...onPath(host, "provlsp")];
  for (const file of places) {
    if ((await probe([file, "--version"], { ...outside, cwd }))?.startsWith("provlsp ")) {
      return { command: [file], cwd };
    }
  }
  // In Restricted Mode a setting that points into the workspace is passed over.
  if (setting && (host.trusted || places.length > 0)) {
    throw new Error(`The setting provlsp.path is "${setting}", which does not run as provlsp. Correct it or clear it.`);
  }

  const environment = await environmentFor(host, context.asAbsolutePath("bundled"), storage);
  if (!(await isReady(environment, outside))) {
    if (!host.trusted) {
      throw new NeedsTrust("Its first start downloads Python packages, and nothing is fetched in Restricted Mode.");
    }
    await vscode.window.withProgress(
      { location: vscode.ProgressLocation.Notification, title: "Setting up provlsp", cancellable: true },
      (progress, token) => {
        const abort = new AbortController();
        token.onCancellationRequested(() => abort.abort());
        const report = (message: string) => progress.report({ message });
        return install(host, environment, { ...outside, signal: abort.signal, report }).catch((error) => {
          throw abort.signal.aborted ? new Error("The set-up was cancelled.") : error;
        });
      },
    );
  }
  return { command: environment.command, cwd };
}

interface PythonExtension {
  environments: { getActiveEnvironmentPath(folder?: vscode.Uri): { path: string } };
}

async function selectedInterpreter(log: vscode.LogOutputChannel): Promise<string | undefined> {
  try {
    const extension = vscode.extensions.getExtension<PythonExtension>("ms-python.python");
    const api = vscode.workspace.isTrusted ? await extension?.activate() : undefined;
    return api?.environments.getActiveEnvironmentPath(vscode.workspace.workspaceFolders?.[0]?.uri).path;
  } catch (error) {
    log.warn("The Python extension did not name its interpreter.", error);
    return undefined;
  }
}
