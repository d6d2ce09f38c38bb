import { type Host, pythonCommands, uvPlaces } from "./places";
import { probe, type RunOptions } from "./run";

export interface Python {
  command: string[];
  /** Debian and Ubuntu ship Python without the part of venv that installs pip. */
  hasEnsurepip: boolean;
  hasPip: boolean;
}

const QUESTION =
  "import sys; from importlib.util import find_spec as f; " +
  "print(sys.version_info >= (3, 11), bool(f('ensurepip')), bool(f('pip')))";

/** The first Python of 3.11 or later that can install packages; failing that, the first that cannot. */
export async function findPython(host: Host, options: RunOptions): Promise<Python | undefined> {
  let bare: Python | undefined;
  for (const command of pythonCommands(host)) {
    const answer = (await probe([...command, "-E", "-c", QUESTION], options)) ?? "";
    const [recent, hasEnsurepip = false, hasPip = false] = answer.split(" ").map((word) => word === "True");
    if (recent && (hasEnsurepip || hasPip)) {
      return { command, hasEnsurepip, hasPip };
    }
    bare ??= recent ? { command, hasEnsurepip, hasPip } : undefined;
  }
  return bare;
}

export async function findUv(host: Host, options: RunOptions): Promise<string | undefined> {
  for (const file of uvPlaces(host)) {
    if (await probe([file, "--version"], options)) {
      return file;
    }
  }
  return undefined;
}

export function whatToInstall(platform: NodeJS.Platform, found: Python | undefined): string {
  if (found) {
    return `${found.command[0]} has neither venv nor pip. Install them (on Debian and Ubuntu: apt install python3-venv), or install uv.`;
  }
  const examples: Partial<Record<NodeJS.Platform, string>> = {
    win32: "winget install Python.Python.3.13",
    darwin: "brew install python",
  };
  const how = examples[platform] ?? "with your package manager";
  return `Python 3.11 or later is needed, and none was found. Install it (${how}, or from python.org), or install uv.`;
}
