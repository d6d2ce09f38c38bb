/** Builds provlsp.vsix: the server's wheel, the bundled extension, and the licences of what is bundled. */

import { copyFile, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { homedir, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import { type Host, inEnvironment } from "../src/program/places";
import { findPython, findUv, whatToInstall } from "../src/program/python";
import { run } from "../src/program/run";
import { messageOf } from "../src/text";
import { pageFrom, SCREENSHOT } from "./page";

async function buildWheel(): Promise<void> {
  const host: Host = { platform: process.platform, env: process.env, home: homedir(), folders: [], trusted: true };
  const [project, bundled] = [resolve(".."), resolve("bundled")];
  const scratch = await mkdtemp(join(tmpdir(), "provlsp-wheel-"));
  const quiet = { cwd: scratch, log: () => {} };
  const aloud = { cwd: scratch, log: console.log };
  const pipWheel = ["-m", "pip", "wheel", "--quiet", "--no-deps", "--wheel-dir", bundled, project];
  await rm(bundled, { recursive: true, force: true });
  try {
    const python = await findPython(host, quiet);
    const uv = await findUv(host, quiet);
    if (python?.hasPip) {
      await run([...python.command, ...pipWheel], aloud);
    } else if (python?.hasEnsurepip) {
      await run([...python.command, "-m", "venv", scratch], aloud);
      await run([inEnvironment(host, scratch, "python"), ...pipWheel], aloud);
    } else if (uv) {
      await run([uv, "build", "--wheel", "--out-dir", bundled, project], aloud);
    } else {
      throw new Error(whatToInstall(host.platform, python));
    }
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

async function bundle(): Promise<void> {
  const { metafile } = await build({
    entryPoints: ["src/extension.ts"],
    outfile: "dist/extension.js",
    bundle: true,
    platform: "node",
    target: "node20",
    external: ["vscode"],
    minify: true,
    keepNames: true,
    metafile: true,
  });
  const folders = Object.keys(metafile.inputs).flatMap(
    (file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? [],
  );
  const notices = [...new Set(folders)].sort().map(async (folder) => {
    const name = (await readdir(folder)).find((file) => /^licen[cs]e/i.test(file)) ?? "LICENSE";
    return `${folder.replace(/^.*node_modules\//, "")}\n\n${await readFile(join(folder, name), "utf8")}`;
  });
  await writeFile("dist/third-party-licenses.txt", (await Promise.all(notices)).join(`\n${"-".repeat(80)}\n`));
}

async function writePage(): Promise<string> {
  await copyFile(SCREENSHOT, "dist/editor.png");
  await writeFile("dist/README.md", pageFrom(await readFile("README.md", "utf8"), process.env.PROVLSP_SCREENSHOT_URL));
  return "dist/README.md";
}

async function checkVersions(): Promise<void> {
  const { version } = JSON.parse(await readFile("package.json", "utf8"));
  const wheels = await readdir("bundled");
  if (!wheels.some((name) => name.startsWith(`provlsp-${version}-`))) {
    throw new Error(`package.json has version ${version}, but the server's wheel is ${wheels}. Make them agree.`);
  }
}

async function main(): Promise<void> {
  await buildWheel();
  await checkVersions();
  await bundle();
  await createVSIX({
    packagePath: "provlsp.vsix",
    readmePath: await writePage(),
    dependencies: false,
    allowMissingRepository: true,
  });
}

main().catch((error) => {
  console.error(`The .vsix was not built. ${messageOf(error)}`);
  process.exitCode = 1;
});
