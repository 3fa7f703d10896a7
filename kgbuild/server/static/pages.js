// Conveniences only: every page works without this script.
"use strict";

const all = (selector) => [...document.querySelectorAll(selector)];

// "/" goes to the search box.
document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("input, textarea");
  if (event.key === "/" && !typing && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    document.querySelector("input[type=search]").focus();
  }
});

// The list of processes narrows as one types.
for (const box of all("[data-filters]")) {
  const items = all(box.dataset.filters);
  const texts = items.map((item) => `${item.textContent} ${item.dataset.names}`.toLowerCase());
  box.addEventListener("input", () => {
    const words = box.value.toLowerCase().split(/\s+/).filter(Boolean);
    items.forEach((item, place) => {
      item.hidden = !words.every((word) => texts[place].includes(word));
    });
    const shown = items.filter((item) => !item.hidden).length;
    document.getElementById("filter-status").textContent = words.length
      ? `${shown} of ${items.length} shown. Press Enter to search things as well.`
      : "";
  });
}

for (const area of all("[data-submits]")) {
  area.addEventListener("keydown", (event) => {
    const plain = area.dataset.submits === "enter" && !event.shiftKey && !event.isComposing;
    if (event.key === "Enter" && (plain || event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      area.form.requestSubmit();
    }
  });
}

// A slow answer shows that it is on its way.
for (const button of all("[data-busy]")) {
  const label = button.textContent;
  button.form.addEventListener("submit", () => (button.textContent = button.dataset.busy));
  addEventListener("pageshow", () => (button.textContent = label));
}

// A link to a fact unfolds it, and all its sentences.
function unfold() {
  const fact = document.querySelector(".fact:target");
  if (!fact) return;
  for (const fold of [fact.closest("details"), fact.querySelector("details")]) {
    if (fold) fold.open = true;
  }
  fact.scrollIntoView();
}
addEventListener("hashchange", unfold);
addEventListener("load", unfold);
