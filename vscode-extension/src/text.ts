/** Users' text stays text wherever VS Code would read markup in it. */

const WORD_JOINER = "\u2060";

/** Notifications and prompts turn `[label](command:…)` into a link, and labels turn `$(name)` into an icon. */
export function inert(text: string): string {
  return text.replace(/([\]$])\(/g, `$1${WORD_JOINER}(`);
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
