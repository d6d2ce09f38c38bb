import assert from "node:assert/strict";
import { test } from "node:test";
import { inert } from "../src/text";

test("links and icons are disarmed, and read the same", () => {
  const text = "[run](command:x) [a]](https://example.org) $(pass) costs $5 (or less)";
  assert.doesNotMatch(inert(text), /\]\(|\$\(/);
  assert.equal(inert(text).replaceAll("\u2060", ""), text);
  assert.equal(inert("[1] costs $5 (or less)"), "[1] costs $5 (or less)");
});
