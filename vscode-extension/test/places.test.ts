import assert from "node:assert/strict";
import { test } from "node:test";
import {
  fromSetting,
  type Host,
  inWorkspaceEnvironments,
  onPath,
  pythonCommands,
  uvPlaces,
} from "../src/program/places";

const linux: Host = { platform: "linux", env: { PATH: "/usr/bin" }, home: "/home/a", folders: ["/w"], trusted: true };
const mac: Host = { ...linux, platform: "darwin", home: "/Users/a", folders: ["/Users/a/Paper"] };
const windows: Host = {
  platform: "win32",
  env: { Path: 'C:\\Windows;"C:\\Program Files\\Python"' },
  home: "C:\\Users\\a",
  folders: ["c:\\My Paper"],
  trusted: true,
};

test("PATH on Windows is split at semicolons, unquoted, and holds .exe files", () => {
  assert.deepEqual(onPath(windows, "provlsp"), ["C:\\Windows\\provlsp.exe", "C:\\Program Files\\Python\\provlsp.exe"]);
  assert.deepEqual(pythonCommands(windows)[0], ["C:\\Windows\\py.exe", "-3"]);
});

test("relative and empty entries of PATH are never searched", () => {
  assert.deepEqual(onPath({ ...linux, env: { PATH: ".::bin:/usr/bin" } }, "uv"), ["/usr/bin/uv"]);
});

test("Homebrew is searched on macOS even when it is not on PATH", () => {
  assert.ok(uvPlaces(mac).includes("/opt/homebrew/bin/uv"));
  assert.ok(pythonCommands(mac).some(([file]) => file === "/opt/homebrew/bin/python3"));
});

test("the setting may be a name, a home path, or a path in the workspace", () => {
  assert.deepEqual(fromSetting(linux, "provlsp"), ["/usr/bin/provlsp"]);
  assert.deepEqual(fromSetting(linux, "~/bin/provlsp"), ["/home/a/bin/provlsp"]);
  assert.deepEqual(fromSetting(linux, "${workspaceFolder}/env/bin/provlsp"), ["/w/env/bin/provlsp"]);
  assert.deepEqual(fromSetting(windows, "env/Scripts/provlsp"), ["c:\\My Paper\\env\\Scripts\\provlsp.exe"]);
  assert.deepEqual(fromSetting(windows, "D:/tools/provlsp.EXE"), ["D:\\tools\\provlsp.EXE"]);
});

test("the interpreter chosen for the workspace comes before its .venv", () => {
  assert.deepEqual(inWorkspaceEnvironments(linux, "/envs/x/bin/python"), [
    "/envs/x/bin/provlsp",
    "/w/.venv/bin/provlsp",
    "/w/venv/bin/provlsp",
  ]);
  for (const python of ["C:\\envs\\x\\python.exe", "C:\\envs\\x\\Scripts\\python.exe"]) {
    assert.equal(inWorkspaceEnvironments(windows, python)[0], "C:\\envs\\x\\Scripts\\provlsp.exe");
  }
  assert.equal(inWorkspaceEnvironments(linux, "python")[0], "/w/.venv/bin/provlsp");
});

test("an untrusted workspace supplies no program by any road", () => {
  const host = { ...linux, trusted: false, env: { PATH: "/w/bin:/w/..bin:/work/bin", VIRTUAL_ENV: "/w/.venv" } };
  assert.deepEqual(onPath(host, "provlsp"), ["/work/bin/provlsp"]);
  assert.deepEqual(inWorkspaceEnvironments(host, "/w/x/bin/python"), []);
  for (const setting of ["${workspaceFolder}/provlsp", "../provlsp", "/w/provlsp", "/usr/../w/provlsp"]) {
    assert.deepEqual(fromSetting(host, setting), []);
  }
  assert.deepEqual(fromSetting({ ...windows, trusted: false }, "C:\\MY PAPER\\provlsp"), []);
  assert.deepEqual(fromSetting({ ...mac, trusted: false }, "~/paper/provlsp"), []);
  assert.deepEqual(fromSetting({ ...windows, trusted: false }, "D:\\provlsp"), ["D:\\provlsp.exe"]);
});
