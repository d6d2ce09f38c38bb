"use strict";

const [filters, words, verdict, kind, clear, showing] = ["filters", "words", "verdict", "kind", "clear", "showing"].map(
  (id) => document.getElementById(id),
);
const order = document.getElementById("order");
const groups = [...document.querySelectorAll(".group")];
const texts = new Map();

// Letter case, accents, vowel points and the style of a quotation mark make no difference to a search.
function fold(text) {
  return text.normalize("NFKD").replace(/[\p{Mn}\p{Cf}]/gu, "").replace(/[‘’]/g, "'").replace(/[“”]/g, '"').toLowerCase();
}

function textOf(entry) {
  if (!texts.has(entry)) texts.set(entry, fold(entry.textContent));
  return texts.get(entry);
}

function show(element, isShown) {
  if (element.hidden === isShown) element.hidden = !isShown;
}

function applyFilters() {
  const wanted = fold(words.value).split(/\s+/).filter(Boolean);
  const fits = (entry) =>
    (!verdict.value || entry.dataset.verdict === verdict.value) &&
    (!kind.value || entry.dataset.kind === kind.value) &&
    wanted.every((word) => textOf(entry).includes(word));
  const isFiltered = Boolean(wanted.length || verdict.value || kind.value);
  let found = 0;
  for (const group of groups) {
    let shown = 0;
    let total = 0;
    for (const batch of group.querySelectorAll(".batch")) {
      const fitting = new Set([...batch.children].filter(fits));
      if (fitting.size) for (const entry of batch.children) show(entry, fitting.has(entry));
      show(batch, fitting.size > 0);
      // The height that stands in for a batch until it is in view.
      batch.style.setProperty("--share", fitting.size / batch.children.length);
      shown += fitting.size;
      total += batch.children.length;
    }
    show(group, shown > 0);
    const counts = isFiltered ? [shown, total] : [total];
    group.querySelector(".count").textContent = counts.map((count) => count.toLocaleString("en")).join(" of ");
    found += shown;
  }
  const chosen = [verdict, kind].filter((menu) => menu.value).map((menu) => menu.selectedOptions[0].text);
  if (wanted.length) chosen.unshift(`“\u2068${words.value.trim()}\u2069”`);
  const matches = found === 1 ? "1 match" : `${found.toLocaleString("en")} matches`;
  showing.textContent = isFiltered ? `Filtered by ${chosen.join(", ")}: ${matches}.` : "";
  clear.disabled = !isFiltered;
}

// Within each verdict. What has no estimate comes last.
function applyOrder() {
  const written = (entry) => Number(entry.id.replace("item-", ""));
  const score = (entry) => (order.value ? Number(entry.dataset.score ?? 2) : 0);
  for (const group of groups.filter((each) => each.querySelector("[data-score]"))) {
    const entries = [...group.querySelectorAll(".entry")].sort((a, b) => score(a) - score(b) || written(a) - written(b));
    const batches = [...group.querySelectorAll(".batch")].map((batch) => [batch, entries.splice(0, batch.children.length)]);
    for (const [batch, own] of batches) batch.append(...own);
  }
}

function clearFilters() {
  words.value = verdict.value = kind.value = "";
  applyFilters();
}

order.addEventListener("input", applyOrder);
filters.addEventListener("input", applyFilters);
clear.addEventListener("click", () => {
  clearFilters();
  words.focus();
});
// A link must not lead to a section that a filter hides.
for (const link of document.querySelectorAll(".totals a[href], .masthead a")) link.addEventListener("click", clearFilters);
// Going back to the page restores the fields.
window.addEventListener("pageshow", () => {
  if (order.value) applyOrder();
  applyFilters();
});
filters.hidden = groups.length === 0;
