// Search as you type, and two shortcuts. Every page works without this file.
"use strict";

const input = document.getElementById("search");
const list = document.getElementById("suggestions");
const options = () => [...list.querySelectorAll("[role=option]")];
let pending;
let active = -1;

function activate(place) {
  active = place;
  options().forEach((option, each) => option.setAttribute("aria-selected", each === place));
  input.setAttribute("aria-activedescendant", options()[place]?.id ?? "");
}

function show(html) {
  list.innerHTML = html; // rendered and escaped by the server, like every page
  list.hidden = !html;
  input.setAttribute("aria-expanded", !list.hidden);
  activate(-1);
}

function hide() {
  pending?.abort();
  show("");
}

input.addEventListener("input", async () => {
  if (!input.value.trim()) return hide();
  pending?.abort();
  pending = new AbortController();
  activate(-1);
  try {
    const address = `/search?${new URLSearchParams({ suggest: 1, q: input.value })}`;
    const response = await fetch(address, { signal: pending.signal });
    show(response.ok ? await response.text() : "");
  } catch (error) {
    if (error.name !== "AbortError") show('<p class="muted">The server does not answer.</p>');
  }
});

input.addEventListener("keydown", (event) => {
  if (event.isComposing || list.hidden) return; // an input method for Chinese or Korean needs these keys
  const count = options().length;
  if (event.key === "ArrowDown") activate((active + 1) % count);
  else if (event.key === "ArrowUp") activate((active > 0 ? active : count) - 1);
  else if (event.key === "Enter" && active >= 0) options()[active].click();
  else if (event.key === "Escape") hide();
  else return;
  event.preventDefault();
});

input.addEventListener("blur", hide);
list.addEventListener("mousedown", (event) => event.preventDefault()); // or the blur would come before the click

document.addEventListener("keydown", (event) => {
  const withModifier = event.ctrlKey || event.metaKey;
  if (event.key === "/" && !withModifier && !event.target.matches("input, textarea")) {
    event.preventDefault();
    input.focus();
    input.select();
  } else if (event.key === "Enter" && withModifier) {
    document.getElementById("query")?.form.requestSubmit();
  }
});
