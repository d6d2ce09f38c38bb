
// Selecting a citation, and going from problem to problem.

const PROBLEM = ":is(.failed, .warning)";
const markOf = (entry) => document.getElementById(entry.id.replace("item", "text"));
const entryOf = (mark) => document.getElementById(mark.getAttribute("href").slice(1));
const isMarked = (entry) => entry.querySelector(".back") !== null;
// Those in a text come in its order. The rest follow, so that none is passed over.
const problems = [
  ...[...document.querySelectorAll(`.cited[id]${PROBLEM}`)].map(entryOf),
  ...[...document.querySelectorAll(`.group .entry${PROBLEM}`)].filter((entry) => !isMarked(entry)),
];
const placeOf = (entry) => (isMarked(entry) ? markOf(entry) : entry);
let selected = null;

function copyOf(entry) {
  const copy = entry.cloneNode(true);
  copy.removeAttribute("id");
  copy.hidden = false;
  return copy;
}

function select(entry) {
  selected = entry;
  for (const mark of document.querySelectorAll(".cited[aria-current]")) mark.removeAttribute("aria-current");
  for (const panel of document.querySelectorAll(".beside")) {
    panel.querySelector(".shown").replaceChildren();
    const at = problems.indexOf(entry) + 1;
    const all = problems.length === 1 ? "1 problem" : `${problems.length || "No"} problems`;
    panel.querySelector(".place").textContent = at ? `${at} of ${problems.length}` : all;
  }
  if (!entry || !isMarked(entry)) return;
  const sheet = markOf(entry).closest(".sheet");
  for (const mark of sheet.querySelectorAll(`.cited[href="#${entry.id}"]`)) mark.setAttribute("aria-current", "true");
  const sources = (entry.dataset.restsOn?.split(" ") ?? []).map((number) => document.getElementById(`item-${number}`));
  const shown = sheet.querySelector(".shown");
  shown.replaceChildren(...[entry, ...sources].map(copyOf));
  shown.scrollTop = 0;
}

function goTo(entry) {
  select(entry);
  const place = placeOf(entry);
  if (place === entry) {
    if (!entry.checkVisibility()) clearFilters();
    entry.tabIndex = -1;
  }
  place.focus({ preventScroll: true });
  place.scrollIntoView({ block: "start" });
  // The end of the text pushes the panel up, out of view.
  const top = place.closest(".sheet")?.querySelector(".beside").getBoundingClientRect().top;
  if (top < 0) scrollBy(0, top - 12);
}

function step(by) {
  if (!problems.length) return;
  let at = problems.indexOf(selected);
  if (at < 0 && selected) {
    const from = placeOf(selected);
    const next = problems.findIndex((each) => from.compareDocumentPosition(placeOf(each)) & Node.DOCUMENT_POSITION_FOLLOWING);
    at = (next < 0 ? problems.length : next) - (by > 0 ? 1 : 0);
  } else if (at < 0 && by < 0) at = 0;
  goTo(problems.at((at + by) % problems.length));
}

// Caught on the way down, since a VS Code webview scrolls to a link's target whatever the page says.
document.addEventListener(
  "click",
  (event) => {
    const target = event.target.closest(".cited, .back, .steps button");
    if (!target) return;
    event.preventDefault();
    event.stopPropagation();
    if (target.matches(".cited")) select(entryOf(target));
    else if (target.matches(".back")) goTo(target.closest(".entry"));
    else if (target.dataset.step) step(Number(target.dataset.step));
    else select(null);
  },
  true,
);
document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input, select")) return;
  const by = { n: 1, p: -1 }[event.key.toLowerCase()];
  if (by) step(by);
  else if (event.key === "Escape") select(null);
});
for (const panel of document.querySelectorAll(".beside")) panel.hidden = false;
for (const button of document.querySelectorAll("[data-step]")) button.disabled = !problems.length;
select(null);
