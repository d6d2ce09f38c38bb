import assert from "node:assert/strict";
import { test } from "node:test";
import type { Item, Project, Verdict } from "../src/protocol";
import { type Row, rowsOf } from "../src/views/rows";
import { summarise } from "../src/views/summary";

const library: Project = {
  kind: "library",
  name: "sources.md",
  uri: "u",
  root: "r",
  summary: "3 claims",
  errors: 0,
  warnings: 0,
};
const start = { line: 0, character: 0 };

function claim(id: string, state: string, verdict: Verdict): Item {
  return { kind: "claim", id, title: "", state, verdict, url: "", uri: "u", range: { start, end: start } };
}

test("items are grouped by state, the worst first, and a failed claim never sits with those that passed", () => {
  const items = [claim("A", "OPENED", "passed"), claim("B", "UNVERIFIED", "unchecked"), claim("C", "OPENED", "failed")];
  const groups = rowsOf([{ ...library, items }])[0]?.children ?? [];
  assert.deepEqual(
    groups.map(({ label, description, children }) => [label, description, children.map((row) => row.label)]),
    [
      ["OPENED", "1 failed", ["C"]],
      ["UNVERIFIED", "1 not checked", ["B"]],
      ["OPENED", "1 passed", ["A"]],
    ],
  );
});

test("rows have distinct ids even when claims do not", () => {
  const ids = (rows: Row[]): string[] => rows.flatMap((row) => [row.id, ...ids(row.children)]);
  const items = [claim("A", "OPENED", "failed"), claim("A", "OPENED", "failed"), claim("A", "OPENED", "passed")];
  assert.equal(new Set(ids(rowsOf([{ ...library, items }]))).size, 6);
});

test("the status bar shows a tick only when there was something to check, and all of it was checked", () => {
  const clean = { errors: 0, warnings: 0, notChecked: [], projects: [library] };
  assert.equal(summarise(clean).text, "Evidence $(check)");
  assert.equal(summarise({ ...clean, projects: [] }).text, "Evidence: none");
  assert.equal(summarise({ ...clean, unchecked: 11, notChecked: ["11 cards"] }).text, "Evidence $(question) 11");
  assert.equal(summarise({ ...clean, notChecked: ["a folder"] }).text, "Evidence $(question)");
  assert.deepEqual(summarise({ ...clean, errors: 1, warnings: 2 }), {
    text: "Evidence $(error) 1 $(warning) 2",
    tooltip: "1 error, 2 warnings\n\nChecked\n• sources.md: 3 claims",
  });
});
