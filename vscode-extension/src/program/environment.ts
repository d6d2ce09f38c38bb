/** The private environment, into which the bundled wheel is installed. */

import { createHash } from "node:crypto";
import { mkdir, readdir, readFile, rm, stat, utimes, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { lock } from "proper-lockfile";
import { messageOf } from "../text";
import { type Host, inEnvironment } from "./places";
import { findPython, findUv, whatToInstall } from "./python";
import { probe, type RunOptions, run } from "./run";

const STAMP = "ready";
const UNUSED_FOR_MS = 30 * 24 * 60 * 60 * 1000;

export interface Environment {
  folder: string;
  wheel: string;
  python: string;
  /** -I keeps the working folder and PYTHONPATH from supplying modules. */
  command: string[];
}

export interface InstallOptions extends RunOptions {
  report: (step: string) => void;
}

/** Each wheel has a folder of its own, so an update never changes a server that another window is running. */
export async function environmentFor(host: Host, bundled: string, storage: string): Promise<Environment> {
  const name = (await readdir(bundled).catch(() => [])).find((file) => file.endsWith(".whl"));
  if (!name) {
    throw new Error("This copy of the extension carries no server. Install provlsp, or set provlsp.path.");
  }
  const wheel = join(bundled, name);
  const hash = createHash("sha256")
    .update(await readFile(wheel))
    .digest("hex");
  const folder = join(storage, `env-${hash.slice(0, 12)}`);
  const python = inEnvironment(host, folder, "python");
  return { folder, wheel, python, command: [python, "-I", "-m", "provlsp"] };
}

/** A finished environment still breaks when the Python under it is removed, so it is tried as well. */
export async function isReady(environment: Environment, options: RunOptions): Promise<boolean> {
  const now = new Date();
  const stamped = await utimes(join(environment.folder, STAMP), now, now).then(
    () => true,
    () => false,
  );
  return stamped && (await probe([...environment.command, "--version"], options)) !== undefined;
}

export async function install(host: Host, environment: Environment, options: InstallOptions): Promise<void> {
  const storage = dirname(environment.folder);
  await mkdir(storage, { recursive: true });
  const release = await waitForLock(environment.folder, options);
  try {
    if (!(await isReady(environment, options))) {
      await build(host, environment, options);
      await writeFile(join(environment.folder, STAMP), "");
      await removeUnused(storage).catch((error) => options.log(messageOf(error)));
    }
  } finally {
    await release().catch((error) => options.log(messageOf(error)));
  }
}

async function waitForLock(folder: string, options: InstallOptions): Promise<() => Promise<void>> {
  for (;;) {
    try {
      // The holder renews the lock, so one left by a closed window goes stale.
      return await lock(folder, {
        realpath: false,
        stale: 30_000,
        onCompromised: (error) => options.log(error.message),
      });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ELOCKED") {
        throw error;
      }
      options.report("waiting for another window to finish…");
      await sleep(500, undefined, { signal: options.signal });
    }
  }
}

async function build(host: Host, environment: Environment, options: InstallOptions): Promise<void> {
  const { folder, wheel, python } = environment;
  const { report, ...running } = options;
  const attempt = async (create: string[], fill: string[]) => {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
    report("creating its Python environment…");
    await run([...create, folder], running);
    report("downloading the packages that it needs…");
    await run([...fill, wheel], running);
  };

  report("looking for Python…");
  const uv = await findUv(host, running);
  let uvFailure: unknown;
  if (uv) {
    try {
      return await attempt(
        [uv, "venv", "--no-project", "--python", ">=3.11"],
        [uv, "pip", "install", "--python", python],
      );
    } catch (error) {
      // uv does not read pip's settings, which may name the only index within reach.
      options.signal?.throwIfAborted();
      uvFailure = error;
    }
  }
  const base = await findPython(host, running);
  const pipInstall = ["install", "--no-input", "--no-user", "--disable-pip-version-check"];
  if (base?.hasEnsurepip) {
    return attempt([...base.command, "-I", "-m", "venv"], [python, "-I", "-m", "pip", ...pipInstall]);
  }
  if (base?.hasPip) {
    return attempt(
      [...base.command, "-I", "-m", "venv", "--without-pip"],
      [...base.command, "-E", "-m", "pip", "--python", python, ...pipInstall],
    );
  }
  const advice = whatToInstall(host.platform, base);
  throw new Error(uv ? `uv failed: ${messageOf(uvFailure)} ${advice.replace(", or install uv", "")}` : advice);
}

async function removeUnused(storage: string): Promise<void> {
  for (const name of (await readdir(storage)).filter((entry) => /^env-[0-9a-f]+$/.test(entry))) {
    const folder = join(storage, name);
    const used = await stat(join(folder, STAMP)).catch(() => stat(folder));
    if (Date.now() - used.mtimeMs > UNUSED_FOR_MS) {
      await rm(folder, { recursive: true, force: true });
    }
  }
}
