import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { pageFrom } from "../scripts/page";

const readme = readFileSync("README.md", "utf8");

test("the page shows the screenshot from its published address", () => {
  assert.match(pageFrom(readme, "https://a.example/e.png"), /^!\[A report .*\]\(https:\/\/a\.example\/e\.png\)$/m);
});

test("without an address the page has no broken image, and says where the screenshot is", () => {
  assert.doesNotMatch(pageFrom(readme, undefined), /!\[/);
  assert.match(pageFrom(readme, ""), /Open Walkthrough/);
});

test("an address that VS Code would not load is refused", () => {
  assert.throws(() => pageFrom(readme, "http://a.example/e.png"), /PROVLSP_SCREENSHOT_URL .* https/);
});
