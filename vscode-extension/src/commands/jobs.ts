/** Runs a command of the server's with progress, and ends in a short result. */

import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import { ExecuteCommandRequest, type LanguageClient, WorkDoneProgress } from "vscode-languageclient/node";
import type { Job, JobArguments, JobResult } from "../protocol";
import type { Server } from "../server";
import { inert, messageOf } from "../text";
import { showReport } from "../views/report";
import { answer, askText } from "./capture";

interface Wording {
  doing: string;
  button: string;
}

const JOBS: Record<Job, Wording> = {
  verify: { doing: "Verifying references", button: "Open Report" },
  audit: { doing: "Auditing source cards", button: "Open Report" },
  applyOverrides: { doing: "Applying overrides", button: "Open Ledger" },
  rebuildCards: { doing: "Rebuilding cards", button: "Open Ledger" },
  capture: { doing: "Capturing from the page", button: "Open Receipt" },
  refetch: { doing: "Re-fetching excerpts", button: "Open Report" },
  report: { doing: "Writing the evidence report", button: "Save a Copy…" },
  applyFix: { doing: "Applying the fix", button: "Open File" },
  init: { doing: "Starting a library", button: "Capture a Receipt" },
};

export function isJob(name: string): name is Job {
  return Object.hasOwn(JOBS, name);
}

export async function runJob(server: Server, job: Job, given: JobArguments): Promise<void> {
  try {
    const client = await server.ready();
    const result = client && (await send(client, job, given));
    if (!result || result.cancelled || result.data.declined) {
      return;
    }
    if (result.data.needs?.length || result.data.candidates?.length) {
      const answers = await answer(server, given, result);
      return answers && (await runJob(server, job, { ...given, ...answers }));
    }
    await conclude(server, job, given, result);
  } catch (error) {
    const message = inert(`${JOBS[job].doing} failed: ${messageOf(error)}`);
    if (await vscode.window.showErrorMessage(message, "Show Log")) {
      await vscode.commands.executeCommand("provlsp.ui.showLog");
    }
  }
}

function fromSettings(job: Job): JobArguments {
  const settings = vscode.workspace.getConfiguration("provlsp");
  if (job === "capture") {
    return { snapshot: settings.get("captureSnapshots", true) };
  }
  return job === "applyOverrides" ? { operator: settings.get("operator", "").trim() || undefined } : {};
}

async function send(client: LanguageClient, job: Job, given: JobArguments): Promise<JobResult | undefined> {
  const options = { location: vscode.ProgressLocation.Notification, title: JOBS[job].doing, cancellable: true };
  return vscode.window.withProgress(options, async (progress, cancel) => {
    const workDoneToken = randomUUID();
    let shown = 0;
    const listener = client.onProgress(WorkDoneProgress.type, workDoneToken, (value) => {
      if (value.kind === "report") {
        const increment = Math.max(0, (value.percentage ?? 0) - shown);
        shown += increment;
        progress.report({ message: inert(value.message ?? ""), increment: increment || undefined });
      }
    });
    try {
      const request = { command: `provlsp.${job}`, arguments: [{ ...fromSettings(job), ...given }], workDoneToken };
      return await client.sendRequest(ExecuteCommandRequest.type, request, cancel);
    } catch (error) {
      if (cancel.isCancellationRequested) {
        return undefined;
      }
      throw error;
    } finally {
      listener.dispose();
    }
  });
}

async function conclude(server: Server, job: Job, given: JobArguments, result: JobResult): Promise<void> {
  const title = JOBS[job].button;
  const report = result.report ? vscode.Uri.parse(result.report) : undefined;
  const buttons: { title: string; run: () => unknown }[] = [];
  if (report && job === "report") {
    await showReport(report);
    buttons.push({ title, run: () => saveCopy(report) });
  } else if (report && job === "init") {
    await showReport(report);
    buttons.push({ title, run: () => runJob(server, "capture", { uri: report.toString() }) });
  } else if (report) {
    buttons.push({ title, run: () => showReport(report) });
  } else if (job === "capture" && given.quote) {
    const retry = async () => {
      const quote = await askText("quote", given.quote);
      return quote && runJob(server, job, { ...given, quote, candidate: undefined });
    };
    buttons.push({ title: "Try Other Words", run: retry });
  }
  const show = result.ok ? vscode.window.showInformationMessage : vscode.window.showWarningMessage;
  await (await show(inert(result.message), ...buttons))?.run();
}

async function saveCopy(report: vscode.Uri): Promise<void> {
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri;
  const defaultUri = folder && vscode.Uri.joinPath(folder, "evidence-report.html");
  const target = await vscode.window.showSaveDialog({ defaultUri, filters: { HTML: ["html"] } });
  if (target) {
    await vscode.workspace.fs.copy(report, target, { overwrite: true });
  }
}
