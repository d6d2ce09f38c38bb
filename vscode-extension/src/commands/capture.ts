/** The questions that a capture may need answered. The server says which. */

import * as vscode from "vscode";
import type { JobArguments, JobResult, Need } from "../protocol";
import type { Server } from "../server";
import { inert } from "../text";
import { nearest } from "./nearest";

const TITLE = "Capture a Receipt";
const ORDER: Need[] = ["force", "url", "quote", "statement", "domain"];
const QUESTIONS: Record<Exclude<Need, "force">, vscode.InputBoxOptions> = {
  id: { prompt: "The new claim's ID.", value: "CLAIM-", valueSelection: [6, 6] },
  url: {
    prompt: "The address of the page.",
    placeHolder: "https://",
    validateInput: (text) => (/^\s*(https?:\/\/\S+)?\s*$/i.test(text) ? undefined : "Give an http or https address."),
  },
  quote: {
    prompt: "A few words of the passage, or all of it. The excerpt is cut from the page.",
    placeHolder: "Words",
  },
  statement: { prompt: "What the claim says, in your own words.", placeHolder: "Statement" },
  domain: { prompt: "The subject that the claim belongs to.", placeHolder: "Domain" },
};

export async function askText(need: keyof typeof QUESTIONS, value?: string): Promise<string | undefined> {
  // The user goes to the browser to copy the answer, so the box must outlive the focus.
  const text = await vscode.window.showInputBox({ title: TITLE, ignoreFocusOut: true, value, ...QUESTIONS[need] });
  return text?.trim() || undefined;
}

/** The arguments to add for the next call, or undefined if the user gave up. */
export async function answer(
  server: Server,
  given: JobArguments,
  result: JobResult,
): Promise<JobArguments | undefined> {
  const { needs = [], candidates = [] } = result.data;
  if (candidates.length > 0) {
    const candidate = await pickCandidate(candidates);
    return candidate ? { candidate } : undefined;
  }
  if (needs.includes("id")) {
    // What else is lacking depends on the claim.
    const id = await pickClaim(server, given.uri);
    return id ? { id } : undefined;
  }
  const answers: JobArguments = {};
  for (const need of ORDER.filter((each) => needs.includes(each))) {
    const value = need === "force" ? await confirmReplacement(given) : await askText(need);
    if (!value) {
      return undefined;
    }
    Object.assign(answers, { [need]: value });
  }
  return Object.keys(answers).length > 0 ? answers : undefined;
}

async function pickClaim(server: Server, uri: string | undefined): Promise<string | undefined> {
  const libraries = (await server.evidence()).filter(({ kind }) => kind === "library");
  const claims = (nearest(libraries, uri) ?? libraries[0])?.items ?? [];
  const editor = vscode.window.activeTextEditor;
  const line = editor?.document.lineAt(editor.selection.active.line).text ?? "";
  const atCursor = `${line} ${editor?.document.uri.path}`.match(/CLAIM-[\w-]+/)?.[0];
  const choices = claims
    .toSorted((one, other) => Number(other.id === atCursor) - Number(one.id === atCursor))
    .map(({ id, state, title }) => ({ id, label: inert(id), description: inert(state), detail: inert(title) }));
  const fresh = { id: undefined, label: "$(add) New claim…", alwaysShow: true };
  const picked =
    claims.length === 0
      ? fresh
      : await vscode.window.showQuickPick(choices[0]?.id === atCursor ? [...choices, fresh] : [fresh, ...choices], {
          title: TITLE,
          placeHolder: "Which claim?",
          matchOnDetail: true,
        });
  return picked && (picked.id ?? askText("id"));
}

async function pickCandidate(candidates: string[]): Promise<number | undefined> {
  const choices = candidates.map((passage, index) => {
    // A row is one line, so a passage continues on the line for details.
    const [, start = "", rest = ""] =
      /^(.{0,80}$|.{0,80}(?=\s)|.{0,80})(.*)$/u.exec(passage.replace(/\s+/g, " ")) ?? [];
    return { number: index + 1, label: inert(start), detail: inert(rest.trim()) };
  });
  const placeHolder = "The words stand in several places. Which passage do you mean?";
  const options = { title: TITLE, placeHolder, ignoreFocusOut: true, matchOnDetail: true };
  return (await vscode.window.showQuickPick(choices, options))?.number;
}

async function confirmReplacement({ id }: JobArguments): Promise<boolean> {
  const question = inert(`Replace the receipt${id ? ` of ${id}` : ""}?`);
  const detail = "It is already filled in. A new capture replaces its excerpt, time and result.";
  return (await vscode.window.showWarningMessage(question, { modal: true, detail }, "Replace")) !== undefined;
}
