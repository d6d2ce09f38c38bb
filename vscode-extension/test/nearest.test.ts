import assert from "node:assert/strict";
import { test } from "node:test";
import { nearest } from "../src/commands/nearest";

const at = (root: string, name = "refs.json") => ({ root, uri: `${root}/${name}` });

test("a file belongs to the deepest project around it", () => {
  const [outer, inner] = [at("file:///w"), at("file:///w/paper")];
  assert.equal(nearest([outer, inner], "file:///w/paper/draft.md"), inner);
  assert.equal(nearest([outer, inner], "file:///w/paper-two/draft.md"), outer);
  assert.equal(nearest([inner], "file:///elsewhere/draft.md"), undefined);
  assert.equal(nearest([inner], undefined), undefined);
});

test("between two projects in one folder, only a project's own file decides", () => {
  const both = [at("file:///w", "a.json"), at("file:///w", "b.json")];
  assert.equal(nearest(both, "file:///w/b.json"), both[1]);
  assert.equal(nearest(both, "file:///w/draft.md"), undefined);
});

test("the server's spelling of a Windows path meets VS Code's", () => {
  const project = at("file:///C:/My%20Paper%20(2)");
  assert.equal(nearest([project], "file:///c%3A/My%20Paper%20%282%29/draft.md"), project);
});
