/** The language client, and where it departs from the library's defaults. */

import * as vscode from "vscode";
import {
  type ApplyWorkspaceEditParams,
  CloseAction,
  DocumentFormattingRequest,
  ErrorAction,
  LanguageClient,
  MessageType,
  type Middleware,
  ShowMessageNotification,
  ShowMessageRequest,
} from "vscode-languageclient/node";
import { DOCUMENT_GLOB } from "./markers";
import type { Program } from "./program/choose";
import { inert } from "./text";

const RECEIPTS = { scheme: "file", language: "provlsp-receipt" };
const DOCUMENTS = [
  RECEIPTS,
  ...["markdown", "quarto", "latex", "bibtex", "json", "jsonl", "provlsp-snapshot"].map((language) => ({
    scheme: "file",
    language,
  })),
  // By name as well, since users and other extensions assign languages as they like.
  { scheme: "file", pattern: DOCUMENT_GLOB },
  { scheme: "file", pattern: "**/*.{json,jsonl}" },
  { scheme: "file", pattern: "**/{research.yaml,provlsp.toml,pyproject.toml}" },
];
const FORMATTED = [RECEIPTS, { scheme: "file", pattern: "**/sources.md" }];
// Characters. A larger file is too costly to send at every keystroke.
const SENT_AT_ONCE = 4_000_000;

/** Logs its failures and shows none: the library would show three at once, in its own jargon. `Server` explains. */
class QuietClient extends LanguageClient {
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }
}

export function createClient(
  { command: [command = "", ...words], cwd }: Program,
  log: vscode.LogOutputChannel,
  executeCommand: Middleware["executeCommand"],
): LanguageClient {
  const client = new QuietClient(
    "provlsp",
    "provlsp",
    { command, args: [...words, "server"], options: { cwd } },
    {
      documentSelector: DOCUMENTS,
      outputChannel: log,
      initializationFailedHandler: () => false,
      errorHandler: {
        error: () => ({ action: ErrorAction.Continue, handled: true }),
        closed: () => ({ action: CloseAction.DoNotRestart, message: "The connection to the server closed." }),
      },
      initializationOptions: () => ({
        allowNetwork: vscode.workspace.isTrusted,
        allowPrivateNetwork: vscode.workspace.getConfiguration("provlsp").get("allowPrivateNetwork") === true,
        // Left out by default, since an older server warns of it.
        ...(vscode.workspace.getConfiguration("provlsp").get("allowBrowser") === false && { allowBrowser: false }),
        showResults: false,
        statusNotifications: true,
      }),
      middleware: {
        executeCommand,
        provideCodeActions: async (document, range, context, token, next) =>
          (await next(document, range, context, token))?.map((action) => revealing(asQuickFix(action), document)),
        handleWorkDoneProgress: (token, value, next) =>
          next(token, value.message ? { ...value, message: inert(value.message) } : value),
        workspace: {
          handleApplyEdit: async (parameters, next) => {
            const clean = filesOf(parameters).filter((uri) => !documentAt(uri)?.isDirty);
            const result = await next(parameters, new vscode.CancellationTokenSource().token);
            // A command's work belongs on disk, but saving what the user was typing is up to them.
            if ("applied" in result && result.applied) {
              await Promise.all(clean.map((uri) => documentAt(uri)?.save()));
            }
            return result;
          },
        },
      },
    },
  );
  client.onNotification(ShowMessageNotification.type, ({ type, message }) => {
    if (type === MessageType.Error) {
      void vscode.window.showErrorMessage(inert(message));
    } else if (type === MessageType.Warning) {
      void vscode.window.showWarningMessage(inert(message));
    } else {
      void vscode.window.showInformationMessage(inert(message));
    }
  });
  // The server asks only before it writes. A notification would cut the list of changes short, and then hide itself.
  client.onRequest(ShowMessageRequest.type, async ({ message, actions }) => {
    const [question = "", ...rest] = inert(message).split("\n");
    const buttons = (actions ?? []).map((action) => ({ ...action, isCloseAffordance: action.title === "Cancel" }));
    const options = { modal: true, detail: rest.join("\n").trim() };
    const pressed = await vscode.window.showInformationMessage(question, options, ...buttons);
    return pressed ? { title: pressed.title } : null;
  });
  return client;
}

/** As a second formatter for all Markdown and JSON, provlsp would stop format on save in files that are not ours. */
export function formatOnlyOurFiles(client: LanguageClient): void {
  const feature = client.getFeature(DocumentFormattingRequest.method);
  feature.clear();
  feature.register({ id: "provlsp-formatting", registerOptions: { documentSelector: FORMATTED } });
}

/** The library holds an edit back until typing has paused for 250 ms, unless another message has to follow it. */
export function sendEditAtOnce(client: LanguageClient, document: vscode.TextDocument): void {
  const length = document.offsetAt(new vscode.Position(document.lineCount, 0));
  if (length <= SENT_AT_ONCE && vscode.languages.match(DOCUMENTS, document)) {
    client.sendNotification("$/provlsp/typed").catch(() => {});
  }
}

/** VS Code keeps a bare command out of a problem's Quick Fix menu, where "Capture from the page" belongs. */
function asQuickFix(offer: vscode.Command | vscode.CodeAction): vscode.CodeAction {
  return offer instanceof vscode.CodeAction
    ? offer
    : Object.assign(new vscode.CodeAction(offer.title, vscode.CodeActionKind.QuickFix), { command: offer });
}

/** A scaffolded receipt or a drafted override is there to be filled in, so a fix to one other file opens it. */
function revealing(action: vscode.CodeAction, from: vscode.TextDocument): vscode.CodeAction {
  const [uri, ...others] = action.edit?.entries().map(([edited]) => edited) ?? [];
  if (uri && others.length === 0 && uri.toString() !== from.uri.toString()) {
    action.command ??= { title: "Open", command: "vscode.open", arguments: [uri, { preview: false }] };
  }
  return action;
}

function filesOf({ edit }: ApplyWorkspaceEditParams): string[] {
  const edited = (edit.documentChanges ?? []).flatMap((change) =>
    "textDocument" in change ? [change.textDocument.uri] : [],
  );
  return [...edited, ...Object.keys(edit.changes ?? {})];
}

function documentAt(uri: string): vscode.TextDocument | undefined {
  const wanted = vscode.Uri.parse(uri).toString();
  return vscode.workspace.textDocuments.find((document) => document.uri.toString() === wanted);
}
