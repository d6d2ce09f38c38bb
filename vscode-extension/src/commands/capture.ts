/** One capture's questions, over all its tries. The server says which are needed. */

import * as vscode from "vscode";
import type { Item, JobArguments, JobResult, Need } from "../protocol";
import type { Server } from "../server";
import { inert } from "../text";
import { nearest } from "./nearest";
import { ask, BACK, type Field, isField, pickSavedPage, TITLE } from "./questions";

const ORDER: Field[] = ["id", "url", "quote", "statement", "domain", "published"];
const NEW_CLAIM = Symbol("new claim");
const RETRIES: Partial<Record<Need, [Need, string][]>> = {
  quote: [
    ["quote", "Try Other Words"],
    ["url", "Change the Address"],
  ],
  url: [["url", "Change the Address"]],
  published: [["published", "Change the Date"]],
  fromFile: [
    ["fromFile", "Read a Saved Copy…"],
    ["url", "Change the Address"],
  ],
};

/** What was typed for each claim whose capture has not succeeded; under "" for a new one. */
const drafts = new Map<string, Partial<Record<Field, string>>>();

export interface Retry {
  title: string;
  /** The arguments of the next try, or undefined if the user gave up. */
  revise(): Promise<JobArguments | undefined>;
}

export class Interview {
  private readonly asked = new Set<Field>();
  private draftKey: string | undefined;

  constructor(private readonly server: Server) {}

  /** The arguments of the next try, or undefined if the user gave up. */
  async answer(given: JobArguments, { data, message }: JobResult): Promise<JobArguments | undefined> {
    const { needs = [], candidates = [] } = data;
    if (candidates.length > 0) {
      const candidate = await pickCandidate(candidates);
      return candidate ? { ...given, candidate } : undefined;
    }
    if (needs.includes("fromFile")) {
      return this.withSavedPage(given);
    }
    if (needs.includes("force")) {
      return (await confirmReplacement(given)) ? { ...given, force: true } : undefined;
    }
    if (needs.includes("id") && !given.id) {
      const id = await pickClaim(await this.claims(given));
      if (id !== NEW_CLAIM) {
        return id ? { ...given, id } : undefined;
      }
    }
    const fields = ORDER.filter((field) => needs.includes(field));
    return this.walk(given, fields, fields.some((field) => given[field]) ? message : undefined);
  }

  /** The ways on from a capture that failed. */
  retries(given: JobArguments, { data: { mend, nearest: passage } }: JobResult): Retry[] {
    const retries = ((mend && RETRIES[mend]) ?? []).map(([need, title]) => ({
      title,
      revise: () => (isField(need) ? this.walk(given, [need]) : this.withSavedPage(given)),
    }));
    const taking = { ...given, quote: passage ?? "", candidate: undefined };
    return passage ? [{ title: "Use the Page's Passage", revise: async () => taking }, ...retries] : retries;
  }

  succeeded(given: JobArguments): void {
    drafts.delete(this.draftKey ?? `${given.uri} ${given.id}`);
  }

  /** Asks for `wanted`. Back leads to the answers of earlier tries too. */
  private async walk(given: JobArguments, wanted: Field[], complaint?: string): Promise<JobArguments | undefined> {
    this.draftKey ??= given.id ? `${given.uri} ${given.id}` : "";
    const draft = drafts.get(this.draftKey) ?? {};
    drafts.set(this.draftKey, draft);
    const claims = await this.claims(given);
    const known = { id: "CLAIM-", url: urlOf(given, claims) } as typeof draft;
    const steps = ORDER.filter((field) => this.asked.has(field) || wanted.includes(field));
    const answers = { ...given, candidate: undefined };
    let at = steps.findIndex((field) => wanted.includes(field));
    const last = steps.findLastIndex((field) => wanted.includes(field));
    for (let field = steps[at]; field && at <= last; field = steps[at]) {
      const own = field;
      const text = await ask(field, {
        value: draft[field] ?? answers[field] ?? known[field] ?? "",
        canGoBack: at > 0,
        complaint: wanted.includes(field) && answers[field] === given[field] ? complaint : undefined,
        taken: claims.map(({ id }) => id),
        keep: (typed) => Object.assign(draft, { [own]: typed }),
      });
      if (text === undefined) {
        return undefined;
      }
      this.asked.add(field);
      answers[field] = text === BACK ? answers[field] : text;
      at += text === BACK ? -1 : 1;
    }
    return last < 0 ? undefined : answers;
  }

  private async withSavedPage(given: JobArguments): Promise<JobArguments | undefined> {
    const fromFile = await pickSavedPage(given.source ?? given.url ?? urlOf(given, await this.claims(given)));
    return fromFile ? { ...given, fromFile } : undefined;
  }

  private async claims({ uri }: JobArguments): Promise<Item[]> {
    const libraries = (await this.server.evidence()).filter(({ kind }) => kind === "library");
    return ((nearest(libraries, uri) ?? libraries[0])?.items ?? []).filter(({ kind }) => kind === "claim");
  }
}

function urlOf(given: JobArguments, claims: Item[]): string | undefined {
  return claims.find(({ id }) => id === given.id)?.url;
}

async function pickClaim(claims: Item[]): Promise<string | typeof NEW_CLAIM | undefined> {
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
  return picked && (picked.id ?? NEW_CLAIM);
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
