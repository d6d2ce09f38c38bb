/** Runs a command of the server's with progress, and ends in a short result. */

import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import { ExecuteCommandRequest, type LanguageClient, WorkDoneProgress } from "vscode-languageclient/node";
import type { Job, JobArguments, JobResult } from "../protocol";
import type { Server } from "../server";
import { inert, messageOf } from "../text";
import { showReport } from "../views/report";
import { showReportTab } from "../views/reportTab";
import { Interview } from "./capture";

interface Wording {
  doing: string;
  button: string;
}

const JOBS: Record<Job, Wording> = {
  verifyDocument: { doing: "Verifying the document", button: "Open Report" },
  readSavedCopy: { doing: "Reading the saved copy", button: "Open Report" },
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

export async function runJob(
  server: Server,
  job: Job,
  given: JobArguments,
  interview = new Interview(server),
): Promise<void> {
  const again = (next?: JobArguments) => next && runJob(server, job, next, interview);
  try {
    const client = await server.ready();
    const before = job === "report" ? await server.evidence() : [];
    const result = client && (await send(client, job, given));
    if (!result || result.cancelled || result.data.declined) {
      return;
    }
    if (result.data.needs?.length || result.data.candidates?.length) {
      return await again(await interview.answer(given, result));
    }
    if (job === "report" && result.report) {
      await showReportTab(vscode.Uri.parse(result.report), given, before);
    } else if (job === "capture" && result.ok) {
      interview.succeeded(given);
    }
    const retries = interview
      .retries(given, result)
      .map(({ title, revise }) => ({ title, run: async () => again(await revise()) }));
    const buttons: Button[] = [...(await buttonsFor(server, job, given, result)), ...retries];
    const show = result.ok ? vscode.window.showInformationMessage : vscode.window.showWarningMessage;
    await (await show(inert(result.message), ...buttons))?.run();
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

interface Button {
  title: string;
  run(): unknown;
}

async function buttonsFor(server: Server, job: Job, given: JobArguments, result: JobResult): Promise<Button[]> {
  const title = JOBS[job].button;
  if (job === "report") {
    return result.report ? [{ title, run: () => vscode.commands.executeCommand("provlsp.ui.saveReport") }] : [];
  }
  if (!result.report) {
    const problems = {
      title: "Show Problems",
      run: () => vscode.commands.executeCommand("workbench.panel.markers.view.focus"),
    };
    const open = { title, run: () => runJob(server, "report", { uri: given.uri }) };
    return result.data.counts ? (result.ok ? [open] : [problems, open]) : [];
  }
  const report = vscode.Uri.parse(result.report);
  if (job === "init") {
    await showReport(report);
    return [{ title, run: () => runJob(server, "capture", { uri: report.toString() }) }];
  }
  return [{ title, run: () => showReport(report) }];
}
