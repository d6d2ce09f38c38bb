/** Real environments, made by the real Python from a wheel without dependencies, so that nothing is downloaded. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import { environmentFor, install, isReady } from "../src/program/environment";
import type { Host } from "../src/program/places";

const posix = { skip: process.platform !== "linux" && "these tests hide programs from PATH as only Linux allows" };
const MAKE_WHEEL = `
import sys, zipfile
with zipfile.ZipFile(sys.argv[1], "w") as wheel:
    wheel.writestr("provlsp/__main__.py", f"print('provlsp {sys.argv[2]}')")
    wheel.writestr("provlsp-1.dist-info/METADATA", "Metadata-Version: 2.1\\nName: provlsp\\nVersion: 1\\n")
    wheel.writestr("provlsp-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\nTag: py3-none-any\\n")
    wheel.writestr("provlsp-1.dist-info/RECORD", "")
`;

function python(...words: string[]): string {
  return execFileSync("python3", words, { encoding: "utf8" }).trim();
}

function machine(t: TestContext) {
  const root = mkdtempSync(join(tmpdir(), "provlsp-"));
  t.after(() => rmSync(root, { recursive: true }));
  const [bin, storage] = [join(root, "bin"), join(root, "storage")];
  mkdirSync(bin);
  const host: Host = { platform: "linux", env: { PATH: bin }, home: root, folders: [], trusted: true };
  const log: string[] = [];
  const note = (line: string) => void log.push(line);
  return {
    host,
    storage,
    log,
    options: { cwd: root, log: note, report: note },
    addPython: () => symlinkSync(python("-c", "import sys; print(sys._base_executable)"), join(bin, "python3")),
    addScript: (name: string, body: string) => writeFileSync(join(bin, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 }),
    bundle: (edition: string) => {
      python("-c", MAKE_WHEEL, join(root, "provlsp-1-py3-none-any.whl"), edition);
      return environmentFor(host, root, storage);
    },
  };
}

test("two windows install once, over a half-made environment, and clear away one long unused", posix, async (t) => {
  const { host, storage, log, options, addPython, bundle } = machine(t);
  addPython();
  const environment = await bundle("a");
  const [old, recent] = [join(storage, "env-0a"), join(storage, "env-0b")];
  for (const folder of [old, recent, join(environment.folder, "debris")]) {
    mkdirSync(folder, { recursive: true });
  }
  utimesSync(old, 0, 0);
  assert.equal(await isReady(environment, options), false);

  await Promise.all([install(host, environment, options), install(host, environment, options)]);
  assert.equal(await isReady(environment, options), true);
  assert.equal(log.filter((line) => line.includes("-m venv")).length, 1);
  assert.ok(log.some((line) => line.includes("waiting for another window")));
  assert.deepEqual([old, recent, join(environment.folder, "debris")].map(existsSync), [false, true, false]);

  assert.notEqual((await bundle("b")).folder, environment.folder);
  rmSync(environment.python);
  assert.equal(await isReady(environment, options), false);
});

test("a failed installation is not stamped, and says why", posix, async (t) => {
  const { host, options, addScript, bundle } = machine(t);
  addScript("uv", '[ "$1" = --version ] && echo uv 1 && exit; echo "the index is out of reach" >&2; exit 1');
  const environment = await bundle("a");
  await assert.rejects(install(host, environment, options), /uv failed: the index is out of reach/);
  assert.equal(existsSync(join(environment.folder, "ready")), false);
  assert.equal(existsSync(`${environment.folder}.lock`), false);
});

test("without a usable Python, the error says what to install", posix, async (t) => {
  const { host, options, addScript, bundle } = machine(t);
  const environment = await bundle("a");
  addScript("python3", "echo False True True");
  await assert.rejects(install(host, environment, options), /Python 3\.11 or later is needed/);
  addScript("python3.12", "echo True False False");
  await assert.rejects(install(host, environment, options), /python3\.12 has neither venv nor pip.*python3-venv/);
});
