import { execFile } from "node:child_process";
import { lstatSync } from "node:fs";

export interface RunOptions {
  /** Never an untrusted folder: version managers, uv and pip read settings from it. */
  cwd: string;
  log: (line: string) => void;
  signal?: AbortSignal;
  timeout?: number;
}

/** Resolves to what the program printed, or rejects with the last thing that it complained of. */
export function run([file = "", ...words]: string[], { log, ...options }: RunOptions): Promise<string> {
  log(`$ ${[file, ...words].join(" ")}`);
  return new Promise((resolve, reject) => {
    execFile(file, words, { ...options, windowsHide: true, maxBuffer: 2 ** 26 }, (error, stdout, stderr) => {
      const output = `${stdout}${stderr}`.trim();
      if (output) {
        log(output);
      }
      if (error) {
        reject(new Error(stderr.trim().split("\n").at(-1)?.trim() || error.message));
      } else {
        resolve(stdout.trim());
      }
    });
  });
}

/** What a quick command prints, or undefined if its program is absent or fails. */
export async function probe(command: string[], options: RunOptions): Promise<string | undefined> {
  try {
    // Not stat, which fails on the aliases through which Windows starts a Python from its Store.
    lstatSync(command[0] ?? "");
    return await run(command, { ...options, timeout: 60_000 });
  } catch {
    options.signal?.throwIfAborted();
    return undefined;
  }
}
