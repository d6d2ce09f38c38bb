/** The things that a capture may need typed, and the box that asks for one. */

import * as vscode from "vscode";
import type { Need } from "../protocol";
import { inert } from "../text";

export type Field = Exclude<Need, "force" | "fromFile">;

export const TITLE = "Capture a Receipt";
export const BACK = Symbol("back");

const QUESTIONS: Record<Field, { prompt: string; placeholder: string; form?: [RegExp, string] }> = {
  id: {
    prompt: "The new claim's ID.",
    placeholder: "CLAIM-TOPIC-01",
    form: [/^CLAIM-[A-Za-z0-9][\w-]{0,193}$/, "Write CLAIM-, then ASCII letters, digits, - or _."],
  },
  url: {
    prompt: "The address of the page.",
    placeholder: "https://",
    form: [/^https?:\/\/[^\s/?#]\S*$/i, "Give an http or https address, without spaces."],
  },
  quote: {
    prompt: "A few words of the passage, or all of it. The excerpt is cut from the page.",
    placeholder: "Words",
  },
  statement: { prompt: "What the claim says, in your own words.", placeholder: "Statement" },
  domain: { prompt: "The subject that the claim belongs to.", placeholder: "Domain" },
  published: { prompt: "The date exactly as the page prints it, or unknown.", placeholder: "unknown" },
};

export function isField(need: Need): need is Field {
  return need in QUESTIONS;
}

export interface Asking {
  value: string;
  canGoBack: boolean;
  /** Why the server refused `value`. */
  complaint?: string;
  taken: string[];
  /** Hears each keystroke, so that nothing typed is lost by going back or leaving. */
  keep(text: string): void;
}

function faultIn(field: Field, text: string, taken: string[]): string | undefined {
  const [pattern, rule] = QUESTIONS[field].form ?? [/./, "This cannot be left empty. Escape cancels the capture."];
  const same = field === "id" && taken.find((id) => id.toLowerCase() === text.toLowerCase());
  return same ? `The ledger already has ${same}. Choose another ID.` : pattern.test(text) ? undefined : rule;
}

/** Undefined if the user gave up. */
export function ask(field: Field, asking: Asking): Promise<string | typeof BACK | undefined> {
  const { prompt, placeholder } = QUESTIONS[field];
  const { value, canGoBack, complaint, taken, keep } = asking;
  // The user goes to the browser to copy the answer, so the box must outlive the focus.
  const box = Object.assign(vscode.window.createInputBox(), {
    title: TITLE,
    ignoreFocusOut: true,
    prompt,
    placeholder,
  });
  box.value = value;
  box.valueSelection = [value.length, value.length];
  box.buttons = canGoBack ? [vscode.QuickInputButtons.Back] : [];
  box.validationMessage = complaint && inert(complaint);
  return new Promise<string | typeof BACK | undefined>((resolve) => {
    box.onDidChangeValue((text) => {
      keep(text.trim());
      box.validationMessage = text === value ? box.validationMessage : undefined;
    });
    box.onDidAccept(() => {
      box.validationMessage = faultIn(field, box.value.trim(), taken);
      if (!box.validationMessage) {
        resolve(box.value.trim());
      }
    });
    box.onDidTriggerButton(() => resolve(BACK));
    box.onDidHide(() => resolve(undefined));
    box.show();
  }).finally(() => box.dispose());
}

export async function pickSavedPage(source?: string): Promise<string | undefined> {
  const title = `The page that you saved from a browser${source ? `: ${inert(source)}` : ""}`;
  const [file] = (await vscode.window.showOpenDialog({ title, openLabel: "Read" })) ?? [];
  return file?.toString();
}
