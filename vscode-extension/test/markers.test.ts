import assert from "node:assert/strict";
import { test } from "node:test";
import { isOurs, seemsToCite } from "../src/markers";

const CASES: [string, string, boolean][] = [
  ["/w/research/library/sources.md", "", true],
  ["/w/notes/sources.md", "| **Claim ID** | URL |", true],
  ["/w/notes/sources.md", Buffer.from("| claim_id |", "utf16le").toString("latin1"), true],
  ["/w/docs/sources.md", "# Where the data comes from", false],
  ["/w/refs.json", '[{"id": "a", "source": "crossref-doi"}]', true],
  ["/w/refs.json", '{"heads/main": "abc"}', false],
  ["/w/evidence/source-cards/src_1.json", "", true],
  ["/w/theme-overrides.json", '{"colour": "red"}', false],
  ["/w/overrides.json", '[{"source_id": "src_1"}]', true],
  ["/w/refs.json", '{"refs": []}', true],
  ["/w/.provlsp/documents/report.json", "", true],
  ["/w/provlsp.toml", "", true],
  ["/w/pyproject.toml", "[tool.provlsp.documents]", true],
  ["/w/pyproject.toml", "[tool.ruff]", false],
  ["/w/README.md", "CLAIM-A-01", false],
];

for (const [path, content, expected] of CASES) {
  test(`${path} with ${JSON.stringify(content)} is ${expected ? "ours" : "not ours"}`, async () => {
    assert.equal(await isOurs(path, async () => content), expected);
  });
}

test("a document is invited by a citation, and not by a badge or a command", () => {
  for (const text of ["See [it](https://a.example).", "As \\citep{lee} has it.", "{cite}`lee`", "So 【4†source】."]) {
    assert.ok(seemsToCite(text), text);
  }
  assert.ok(!seemsToCite("![build](https://a.example/b.svg)\n- run `curl https://a.example`"));
});
