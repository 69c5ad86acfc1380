// Search, filters and keys for the exported page. Its types are checked with the VS Code extension's.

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
    ["state", "tag", "owner", "log"].every((name) => {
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

/** @type {Element | null | undefined} */
let opened;

/** Keeps the title and the focus with what the address shows. */
function follow() {
  const [last, target] = [opened, document.querySelector(":target")];
  opened = target?.closest("article");
  document.title = opened?.querySelector("h1")?.textContent ?? title;
  if (!opened && document.activeElement !== input) {
    records.find((r) => r.address === `#${last?.id ?? ""}`)?.link.focus();
  }
}

form.addEventListener("input", update);
form.addEventListener("submit", (event) => event.preventDefault());
addEventListener("hashchange", follow);
addEventListener("pageshow", () => {
  update(); // the browser may have restored the form
  follow();
});
addEventListener("keydown", (event) => {
  const links = [input, ...list.querySelectorAll("h2 a")];
  const at = links.findIndex((link) => link === event.target);
  const next = at < 0 ? undefined : links[at + ({ ArrowDown: 1, ArrowUp: -1 }[event.key] ?? NaN)];
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) {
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
