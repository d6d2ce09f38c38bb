/** Where programs may be, on any platform. Nothing here touches the disk. */

import * as nodePath from "node:path";

export interface Host {
  platform: NodeJS.Platform;
  env: NodeJS.ProcessEnv;
  home: string;
  folders: string[];
  trusted: boolean;
}

function pathsOf(host: Host): nodePath.PlatformPath {
  return host.platform === "win32" ? nodePath.win32 : nodePath.posix;
}

function executable(host: Host, name: string): string {
  // A .cmd or .bat file would need a shell, and with it quoting that cannot be made safe.
  return host.platform === "win32" && !/\.exe$/i.test(name) ? `${name}.exe` : name;
}

function isInWorkspace(host: Host, file: string): boolean {
  const paths = pathsOf(host);
  const fold = (name: string) => (host.platform === "darwin" ? name.toLowerCase() : name);
  return host.folders.some((folder) => {
    const relative = paths.relative(fold(folder), fold(file));
    return relative.split(paths.sep)[0] !== ".." && !paths.isAbsolute(relative);
  });
}

function permitted(host: Host, files: string[]): string[] {
  return [...new Set(files)].filter((file) => host.trusted || !isInWorkspace(host, file));
}

export function inEnvironment(host: Host, environment: string, name: string): string {
  return pathsOf(host).join(environment, host.platform === "win32" ? "Scripts" : "bin", executable(host, name));
}

export function onPath(host: Host, name: string, alsoIn: string[] = []): string[] {
  const paths = pathsOf(host);
  const folders = (host.env.PATH ?? host.env.Path ?? "")
    .split(paths.delimiter)
    .map((entry) => entry.replace(/^"|"$/g, ""));
  return permitted(
    host,
    [...folders, ...alsoIn].filter(paths.isAbsolute).map((folder) => paths.join(folder, executable(host, name))),
  );
}

/** What the `provlsp.path` setting may mean: a bare name is looked up on PATH, a relative path in each folder. */
export function fromSetting(host: Host, setting: string): string[] {
  const paths = pathsOf(host);
  if (!/[\\/]/.test(setting)) {
    return onPath(host, setting);
  }
  const file = executable(
    host,
    setting.replace(/^(~|\$\{userHome\})(?=[\\/])/, () => host.home).replace(/^\$\{workspaceFolder\}/, "."),
  );
  if (paths.isAbsolute(file)) {
    return permitted(host, [paths.normalize(file)]);
  }
  return host.trusted ? host.folders.map((folder) => paths.resolve(folder, file)) : [];
}

/** `selected` is the interpreter chosen in the Python extension, if there is one. */
export function inWorkspaceEnvironments(host: Host, selected?: string): string[] {
  if (!host.trusted) {
    return [];
  }
  const paths = pathsOf(host);
  const environments = [
    // A conda environment on Windows has python.exe at its top, and no folder to strip.
    selected && paths.dirname(selected).replace(/[\\/](bin|Scripts)$/i, ""),
    ...host.folders.flatMap((folder) => [paths.join(folder, ".venv"), paths.join(folder, "venv")]),
    host.env.VIRTUAL_ENV,
    host.env.CONDA_PREFIX,
  ];
  return permitted(
    host,
    environments.flatMap((folder) =>
      folder && paths.isAbsolute(folder) ? [inEnvironment(host, folder, "provlsp")] : [],
    ),
  );
}

/** An editor started from the desktop often lacks these on its PATH. */
function usualFolders(host: Host): string[] {
  const paths = pathsOf(host);
  const own = [paths.join(host.home, ".local", "bin"), paths.join(host.home, ".cargo", "bin")];
  return host.platform === "darwin" ? [...own, "/opt/homebrew/bin", "/usr/local/bin"] : own;
}

export function uvPlaces(host: Host): string[] {
  return onPath(host, "uv", usualFolders(host));
}

/** Command lines that may start a Python. The Windows launcher, `py`, starts the newest that is installed. */
export function pythonCommands(host: Host): string[][] {
  const launchers = host.platform === "win32" ? onPath(host, "py").map((file) => [file, "-3"]) : [];
  const names = ["python3", "python", "python3.14", "python3.13", "python3.12", "python3.11"];
  return [...launchers, ...names.flatMap((name) => onPath(host, name, usualFolders(host))).map((file) => [file])];
}
