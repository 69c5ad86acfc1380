// Search, filters, addresses and keys for the exported page. Its types are checked with the VS Code extension's.

/**
 * @template {Element} T
 * @param {new () => T} type
 * @param {string} selector
 * @param {ParentNode} within
 */
function one(type, selector, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof type)) {
    throw new Error(`The page has no ${selector}.`);
  }
  return found;
}

const form = one(HTMLFormElement, "form");
const input = one(HTMLInputElement, "[name=words]");
const list = one(HTMLElement, ".overview ol");
const count = one(HTMLOutputElement, "output");
const lost = one(HTMLElement, ".lost");
const zoom = one(HTMLDialogElement, "dialog");
const filters = ["state", "kind", "tag", "owner", "log"];
const [title, total] = [document.title, count.value];
const blocks = new Map([...document.querySelectorAll("svg a")].map((a) => [a.getAttribute("href"), a]));
const records = [...list.querySelectorAll("li")].map((row) => {
  const link = one(HTMLAnchorElement, "a", row);
  return { row, link, address: link.getAttribute("href") ?? "", name: "", text: "", score: 0, share: 0 };
});

/**
 * Returns words in lower case between spaces. Each Chinese, Japanese or Korean character is one.
 * @param {string} text
 */
function fold(text) {
  const plain = text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "");
  const spaced = plain.normalize().replace(/[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]/g, " $& ");
  return ` ${spaced.toLowerCase()} `.replace(/[^\p{L}\p{M}\p{N}]+/gu, " ").replace(/ 0+(?=\d)/g, " ");
}

/**
 * Adds the later parts of identifiers, so that "run" finds "PipelineRun".
 * @param {string} text
 */
const withParts = (text) => fold(`${text} ${text.match(/(?<=[a-z])[A-Z][a-z]+/g)?.join(" ") ?? ""}`);

/**
 * Scores each record by BM25, and notes how much of the query it has. A word matches those that begin with its stem.
 * @param {string[]} words
 */
function rank(words) {
  for (const r of records) {
    r.name ||= withParts(`${r.link.textContent} ${r.row.dataset.tag ?? ""}`);
    r.text ||=
      r.name + withParts(document.getElementById(r.address.slice(1))?.querySelector(".text")?.textContent ?? "");
    r.score = r.share = 0;
  }
  const usual = records.reduce((sum, r) => sum + r.text.length, 0) / records.length;
  for (const word of words) {
    const isWhole = word.length < 5 || /\d $/.test(word);
    const sought = isWhole ? word : word.trimEnd().replace(/(?<=\w{3})(ing|ies|e[ds]?|[sy])$/, "");
    const counts = records.map((r) => r.text.split(sought).length - 1);
    const having = counts.filter(Boolean).length;
    const rarity = Math.log(1 + (records.length - having + 0.5) / (having + 0.5));
    records.forEach((r, i) => {
      const n = counts[i] ?? 0;
      r.score += rarity * (n / (n + 0.3 + (0.9 * r.text.length) / usual) + Number(r.name.includes(sought)));
      r.share += n > 0 ? rarity : 0;
    });
  }
}

function update() {
  const chosen = new FormData(form);
  const words = input.value
    .split(/\s+/)
    .map(fold)
    .filter((word) => word !== " ");
  /** @param {(typeof records)[number]} r */
  const isPicked = (r) =>
    filters.every((name) => {
      const wanted = chosen.getAll(name).filter(Boolean);
      return wanted.length === 0 || r.row.dataset[name]?.split("\n").some((value) => wanted.includes(value));
    });
  let shown = records.filter(isPicked);
  if (words.length > 0) {
    rank(words);
    const most = records.reduce((most, r) => Math.max(most, r.share), 0);
    /** @param {(typeof records)[number]} r */
    const worth = (r) => r.score * (r.row.dataset.state === "ended" ? 0.5 : 1);
    shown = shown.filter((r) => r.share > 0.6 * most).sort((a, b) => worth(b) - worth(a));
  }
  list.replaceChildren(...shown.map((r) => r.row));
  records.forEach((r) => blocks.get(r.address)?.classList.toggle("dimmed", !r.row.isConnected));
  count.value = shown.length === records.length ? total : `${shown.length} of ${total}`;
}

/** The query that the list shows. */
let listed = "";

/** Puts the search and the filters in the address, as in ?words=cache&state=open. */
function save() {
  const address = new URL(location.href);
  ["words", ...filters].forEach((name) => address.searchParams.delete(name));
  for (const [name, value] of new FormData(form)) {
    if (value && typeof value === "string") {
      address.searchParams.append(name, value);
    }
  }
  history.replaceState(null, "", address);
  listed = location.search;
}

function restore() {
  listed = location.search;
  const saved = new URLSearchParams(listed);
  input.value = saved.get("words") ?? "";
  for (const box of form.querySelectorAll("input")) {
    box.checked = saved.getAll(box.name).includes(box.value);
  }
  for (const option of form.querySelectorAll("option")) {
    option.selected = saved.get(option.closest("select")?.name ?? "") === option.value;
  }
  update();
}

/**
 * Returns what the spellings of an id have in common: "adr32" for "ADR-0032" and for "adr 32".
 * @param {string} id
 */
const gist = (id) => fold(id.replace(/(?<=\p{L})(?=\d)/gu, " ")).replace(/(?<!\d) | (?!\d)/g, "");

/** Goes to the record that an address means although nothing has it, and returns what to tell the reader. */
function recover() {
  const asked = new URLSearchParams(`a=${location.hash.slice(1)}`).get("a") ?? ""; // decodes, and never throws
  const [id = "", section = ""] = asked.split("/");
  const exact = records.filter((r) => r.address === `#${id.toLowerCase()}`);
  const alike = records.filter((r) => gist(r.address.replace(/~.*/, "")) === gist(id.replace(/~.*/, "")));
  const [meant, ...others] = exact.length > 0 ? exact : alike;
  if (!meant) {
    return [`This page has no record “${id}”.`];
  }
  if (others.length > 0) {
    return [`Several records are “${id}”:`, ...alike.map((r) => r.link.cloneNode(true))];
  }
  const place = `${meant.address}/${section.toLowerCase()}`;
  const exists = document.getElementById(place.slice(1)) !== null;
  location.replace(exists ? place : meant.address);
  return section && !exists ? [`This record has no section “${section}”. It may have been renamed.`] : [];
}

/** @type {Element | null | undefined} */
let opened;
/** The address that the message is for. */
let explained = "";

/** Keeps the title, the focus and the message with what the address shows. */
function follow() {
  if (location.hash !== explained) {
    lost.replaceChildren(...(location.hash && !document.querySelector(":target") ? recover() : []));
    lost.hidden = !lost.hasChildNodes();
    explained = lost.hidden ? "#" : location.hash;
  }
  const [last, target] = [opened, document.querySelector(":target")];
  opened = target?.closest("article");
  document.title = opened?.querySelector("h1")?.textContent ?? title;
  zoom.close();
  if (!lost.hidden) {
    scrollTo(0, 0);
  } else if (!opened && document.activeElement !== input) {
    records.find((r) => r.address === `#${last?.id ?? ""}`)?.link.focus();
  }
}

/** @param {HTMLImageElement} image */
function enlarge(image) {
  const width = Math.max(image.naturalWidth, Number(image.getAttribute("width")) || 0, 1.5 * image.width);
  zoom.replaceChildren(Object.assign(new Image(width), { src: image.src, alt: image.alt }));
  zoom.showModal();
}

for (const image of [...document.images].filter((image) => !image.closest("a[href]"))) {
  image.tabIndex = 0;
  image.addEventListener("click", () => enlarge(image));
  image.addEventListener("keydown", (event) => event.key === "Enter" && enlarge(image));
}
zoom.addEventListener("click", () => zoom.close());
form.addEventListener("input", () => {
  update();
  save();
});
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("hashchange", follow);
addEventListener("popstate", () => location.search !== listed && restore());
addEventListener("pageshow", () => {
  restore();
  follow();
});
addEventListener("keydown", (event) => {
  const links = [input, ...list.querySelectorAll("h2 a")];
  const at = links.findIndex((link) => link === event.target);
  const next = at < 0 ? undefined : links[at + ({ ArrowDown: 1, ArrowUp: -1 }[event.key] ?? NaN)];
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || zoom.open) {
    return;
  } else if (next instanceof HTMLElement) {
    next.focus();
  } else if (event.key === "Enter" && at === 0) {
    list.querySelector("a")?.click();
  } else if (event.key === "/" && at !== 0) {
    location.hash = "";
    input.focus();
    input.select();
  } else if (event.key === "Escape" && opened) {
    location.hash = "";
  } else {
    return;
  }
  event.preventDefault();
});
