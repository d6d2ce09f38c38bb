/** The palette's commands, which the Evidence view's buttons share. Each works out what to act on. */

import * as vscode from "vscode";
import { DOCUMENT_ENDINGS, isDocument } from "../markers";
import type { Job, JobArguments, ProjectKind } from "../protocol";
import type { Server } from "../server";
import { inert } from "../text";
import type { Row } from "../views/rows";
import { runJob } from "./jobs";
import { nearest } from "./nearest";
import { pickSavedPage } from "./questions";

type Target = (server: Server, row?: Row) => Promise<JobArguments | undefined>;

const ABSENT = {
  document: "This workspace has no verified document.",
  library: "This workspace has no library: a sources.md with a table of claims.",
  manifest: "This workspace has no refs.json to verify.",
  pack: "This workspace has no pack: a folder with evidence/source-cards.",
  proposal: "This workspace has no override proposal. The quick fix on a card's finding drafts one.",
};

const TARGETS: Record<Exclude<Job, "applyFix" | "readSavedCopy">, Target> = {
  verifyDocument: document,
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

const VARIANTS: Record<string, [Job, Target]> = {
  refreshDocument: [
    "verifyDocument",
    async (server, row) => {
      const target = await document(server, row);
      return target && { ...target, refresh: true };
    },
  ],
  captureSaved: [
    "capture",
    async (server) => {
      const target = await TARGETS.capture(server);
      const fromFile = target && (await pickSavedPage());
      return fromFile ? { ...target, fromFile } : undefined;
    },
  ],
};

export function registerPalette(server: Server): vscode.Disposable {
  const register = (name: string, job: Job, target: Target) =>
    vscode.commands.registerCommand(`provlsp.ui.${name}`, async (from?: Row) => {
      const row = from?.project || (job === "verifyDocument" && from instanceof vscode.Uri) ? from : undefined;
      const given = (await server.ready()) && (await target(server, row));
      if (given) {
        void runJob(server, job, given);
      }
    });
  return vscode.Disposable.from(
    ...Object.entries(TARGETS).map(([job, target]) => register(job, job as Job, target)),
    ...Object.entries(VARIANTS).map(([name, [job, target]]) => register(name, job, target)),
  );
}

/** A Word file has a tab, but no text editor. */
function activeFile(): string | undefined {
  const tab = vscode.window.tabGroups.activeTabGroup.activeTab?.input as { uri?: vscode.Uri } | undefined;
  return (tab?.uri ?? vscode.window.activeTextEditor?.document.uri)?.toString();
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

/** A file in a pack stands for that pack, and the server finds the proposal. */
async function proposal(server: Server): Promise<JobArguments | undefined> {
  const projects = (await server.evidence()).filter(({ kind }) => kind === "pack" || kind === "proposal");
  const uri = activeFile();
  // A proposal outside a pack stands only for itself, not for its folder.
  const owner = nearest(
    projects.map((each) => ({ ...each, root: each.uri })),
    uri,
  );
  const chosen = owner ? uri : await pick("proposal", projects, "Which pack or proposal?");
  return chosen ? { uri: chosen } : undefined;
}

/** From a lens or the Explorer, `from` is the file. */
async function document(server: Server, from?: Row | vscode.Uri): Promise<JobArguments | undefined> {
  const given = from instanceof vscode.Uri ? from.toString() : from?.project?.uri;
  const active = activeFile();
  if (given || (active && (isDocument(active) || active.startsWith("untitled:")))) {
    return { uri: given ?? active };
  }
  const verified = (await server.evidence()).filter(({ kind }) => kind === "document");
  if (verified.length > 0) {
    const uri = await pick("document", verified);
    return uri ? { uri } : undefined;
  }
  const options = { title: "The document to verify", openLabel: "Verify", filters: { Documents: DOCUMENT_ENDINGS } };
  const [file] = (await vscode.window.showOpenDialog(options)) ?? [];
  return file && { uri: file.toString() };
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
  placeHolder = `Which ${kind}?`,
): Promise<string | undefined> {
  if (among.length === 0) {
    void sayAbsent(kind);
  }
  if (among.length <= 1) {
    return among[0]?.uri;
  }
  const choices = among.map(({ uri, name, summary }) => ({ uri, label: inert(name), description: inert(summary) }));
  return (await vscode.window.showQuickPick(choices, { placeHolder }))?.uri;
}

async function sayAbsent(kind: ProjectKind): Promise<void> {
  if (await vscode.window.showInformationMessage(ABSENT[kind], ...(kind === "library" ? ["New Library"] : []))) {
    await vscode.commands.executeCommand("provlsp.ui.init");
  }
}
