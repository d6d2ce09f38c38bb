import assert from "node:assert/strict";
import { test } from "node:test";
import { isOurs } from "../src/markers";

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
  ["/w/README.md", "CLAIM-A-01", false],
];

for (const [path, content, expected] of CASES) {
  test(`${path} with ${JSON.stringify(content)} is ${expected ? "ours" : "not ours"}`, async () => {
    assert.equal(await isOurs(path, async () => content), expected);
  });
}
