/** The palette's commands, which the Evidence view's buttons share. Each works out what to act on. */

import * as vscode from "vscode";
import type { Job, JobArguments, ProjectKind } from "../protocol";
import type { Server } from "../server";
import { inert } from "../text";
import type { Row } from "../views/rows";
import { runJob } from "./jobs";
import { nearest } from "./nearest";

type Target = (server: Server, row?: Row) => Promise<JobArguments | undefined>;

const ABSENT = {
  library: "This workspace has no library: a sources.md with a table of claims.",
  manifest: "This workspace has no refs.json to verify.",
  pack: "This workspace has no pack: a folder with evidence/source-cards.",
  proposal: "This workspace has no override proposal. The quick fix on a card's finding drafts one.",
};

const TARGETS: Record<Exclude<Job, "applyFix">, Target> = {
  verify: project("manifest"),
  audit: project("pack"),
  rebuildCards: project("pack"),
  applyOverrides: proposal,
  capture: async (server, row) => {
    const target = await project("library")(server, row);
    return target && { uri: target.uri, id: target.ids?.[0] };
  },
  refetch,
  report: async () => ({}),
  init: folder,
};

export function registerPalette(server: Server): vscode.Disposable {
  const commands = Object.entries(TARGETS).map(([job, target]) =>
    vscode.commands.registerCommand(`provlsp.ui.${job}`, async (row?: Row) => {
      const given = (await server.ready()) && (await target(server, row?.project && row));
      if (given) {
        void runJob(server, job as Job, given);
      }
    }),
  );
  const saved = vscode.commands.registerCommand("provlsp.ui.captureSaved", () => captureSaved(server));
  return vscode.Disposable.from(...commands, saved);
}

async function captureSaved(server: Server): Promise<void> {
  const target = (await server.ready()) && (await TARGETS.capture(server));
  const options = { title: "The page that you saved from a browser", openLabel: "Capture" };
  const [file] = (target && (await vscode.window.showOpenDialog(options))) ?? [];
  if (file) {
    void runJob(server, "capture", { ...target, fromFile: file.toString() });
  }
}

function activeFile(): string | undefined {
  return vscode.window.activeTextEditor?.document.uri.toString();
}

function project(kind: ProjectKind): Target {
  return async (server, row) => {
    if (row) {
      return { uri: row.project.uri, ids: row.item && [row.item.id] };
    }
    const projects = (await server.evidence()).filter((each) => each.kind === kind);
    const uri = nearest(projects, activeFile())?.uri ?? (await pick(kind, projects));
    return uri ? { uri } : undefined;
  };
}

async function proposal(server: Server): Promise<JobArguments | undefined> {
  const projects = await server.evidence();
  const packs = projects.filter(({ kind }) => kind === "pack");
  const named = await vscode.workspace.findFiles("**/*override*.json", "**/node_modules/**");
  const files = [
    ...named.filter((uri) => nearest(packs, uri.toString())),
    ...projects.filter(({ kind }) => kind === "proposal").map(({ uri }) => vscode.Uri.parse(uri)),
  ].map((uri) => ({ uri: uri.toString(), name: vscode.workspace.asRelativePath(uri), summary: "" }));
  const uri = files.find((file) => file.uri === activeFile())?.uri ?? (await pick("proposal", files));
  return uri ? { uri } : undefined;
}

async function refetch(server: Server, row?: Row): Promise<JobArguments | undefined> {
  const target = await project("library")(server, row);
  if (!target || target.ids) {
    return target;
  }
  const choices = [
    { label: "All claims", sample: false },
    { label: "A review sample", description: "3 acted-on claims or a fifth of them, whichever is more", sample: true },
    { label: "An earlier sample", description: "by its seed", sample: true, repeats: true },
  ];
  const picked = await vscode.window.showQuickPick(choices, { placeHolder: "Which excerpts should be re-fetched?" });
  if (picked?.repeats) {
    const validateInput = (text: string) => (/^\s*\d{1,15}\s*$/.test(text) ? undefined : "Give a whole number.");
    const seed = await vscode.window.showInputBox({ prompt: "The seed that the sample gave.", validateInput });
    return seed ? { ...target, sample: true, seed: Number(seed) } : undefined;
  }
  return picked && { ...target, sample: picked.sample };
}

async function folder(): Promise<JobArguments | undefined> {
  const open = vscode.workspace.workspaceFolders ?? [];
  if (open.length === 0) {
    const options = { canSelectFolders: true, canSelectFiles: false, openLabel: "Start a Library Here" };
    const [chosen] = (await vscode.window.showOpenDialog(options)) ?? [];
    return chosen && { uri: chosen.toString() };
  }
  const placeHolder = "Which folder should hold the library?";
  const chosen = open.length === 1 ? open[0] : await vscode.window.showWorkspaceFolderPick({ placeHolder });
  return chosen && { uri: chosen.uri.toString() };
}

async function pick(
  kind: ProjectKind,
  among: { uri: string; name: string; summary: string }[],
): Promise<string | undefined> {
  if (among.length === 0) {
    void sayAbsent(kind);
  }
  if (among.length <= 1) {
    return among[0]?.uri;
  }
  const choices = among.map(({ uri, name, summary }) => ({ uri, label: inert(name), description: inert(summary) }));
  return (await vscode.window.showQuickPick(choices, { placeHolder: `Which ${kind}?` }))?.uri;
}

async function sayAbsent(kind: ProjectKind): Promise<void> {
  if (await vscode.window.showInformationMessage(ABSENT[kind], ...(kind === "library" ? ["New Library"] : []))) {
    await vscode.commands.executeCommand("provlsp.ui.init");
  }
}
