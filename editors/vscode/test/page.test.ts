// Tries the page of `declog export` in Chromium. It is here for the browser's driver and the packaged server.
import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { writeFile } from "./codeServer";
import { findChromium } from "./launch";

const scratch = mkdtempSync(join(tmpdir(), "declog-"));
const root = join(scratch, "parcels");
const file = join(scratch, "page.html");
const svg = (content: string) => `<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8">${content}</svg>`;
const run = "window.ran = true";
const breakOut = `"'></title></a><img src=x onerror="${run}">`;

const hostile = `---
status: accepted
owner: ${JSON.stringify(breakOut)}
tags: [${JSON.stringify(breakOut)}]
---
# 4. Hostile \`${breakOut}\`

## Decision

<script>${run}</script>

<img src="x" onerror="${run}"> <svg onload="${run}"></svg> <details open ontoggle="${run}">open</details>
<iframe srcdoc="<script>parent.ran = true</script>"></iframe> <p style="position: fixed" onclick="${run}">styled</p>

<style>body { display: none }</style>

<meta http-equiv="refresh" content="0; url=about:blank"> <base href="https://example.invalid/"> <form><input name="words"></form>

[a](javascript:window.ran=true) <a href=" jaVa&#9;script:${run}">b</a> <javascript:window.ran=true> [c][c]
[d](data:text/html,x) <a href="file:///">e</a> <a id="adr-0002" title='${breakOut}'>f</a>

[c]: javascript:window.ran=true

![inside](inside.svg) ![up](../../../outside.svg) ![linked](linked.svg) ![absolute](${join(scratch, "outside.svg")})
![text](secret.png) ![remote](https://example.invalid/x.png)

> [!NOTE] ${breakOut}
> <script>${run}</script>

:::warning[${breakOut}]
</div></section><div class="box-note overview" onclick="${run}">
:::

!!! note "${breakOut}"

    [g](javascript:window.ran=true) ![up](../../../outside.svg) ![spaced](../../../out side.svg)

\`\`\`mermaid
${breakOut}</code></pre><script>${run}</script>
\`\`\`

<Tab label='${breakOut}'>h</Tab> <declog-diagram text='${breakOut}'>

</section></article></main><table><tr><td><b><a href="https://example.invalid/">left open <plaintext>
`;

const fence = "```";
const columns = "Contributor Maintainer Administrator Observer Integration Deployment Workspace Environment".split(" ");
const row = (cells: string[]) => `| ${cells.join(" | ")} |`;

/** A log in the markdown of several tools. */
const dialects = {
  ".obsidian/app.json": "{}",
  "src/queue.go": "package queue\n",
  [`src/"><b>.go`]: "package queue\n",
  "adr/the big chart.svg": `<svg xmlns="http://www.w3.org/2000/svg" width="2000" height="200"/>`,
  "adr/0001-boxes.md": `# 1. Boxes

Status: Accepted

<AdrTable frontMatter={frontMatter}></AdrTable>

## Decision

We will follow [[0002-links]] and [[0032-wide|the wide one]] :white_check_mark: from now on.

<Tab label="Linux">Keep \`:smile:\` and List<T>.</Tab>

> [!NOTE]
> On GitHub, with [[0032-wide#Roles|one that
> is \`wrapped\`]]

:::warning Mind the *gap*
In Docusaurus
:::

!!! tip

    In MkDocs, with [a link](0002-links.md) and ${"many words ".repeat(60)}
`,
  "adr/0002-links.md": `# 2. Links

Status: Proposed

See [the code](../src/queue.go#L1), [a folder](../src), [an odd name](../src/%22%3E%3Cb%3E.go),
[a hostile anchor](<../src/queue.go#"onclick="ran=true>) and [what is gone](../src/gone.go).

![gone](gone.png)

${fence}mermaid
graph LR; Scan --> Sort
${fence}
`,
  "adr/0032-wide.md": `# 32. Wide

Status: Rejected

## Roles

${[columns, columns.map(() => "---"), columns].map(row).join("\n")}

![chart](the big chart.svg)

<details><summary>More</summary>

Folded words

</details>
`,
  "DECISIONS.md": `# Decisions

### D-13: Poll
- **Status:** Superseded by D-15
- **Resolves:** Q-1
- **Decision:** Poll.[^cost]

### D-15: Push
- **Status:** Accepted
- **Decision:** Push.[^speed]

[^cost]: It is cheap, as [the code](src/queue.go) shows.
[^speed]: It is quick.
`,
  "QUESTIONS.md":
    "# Questions\n\n### Q-1: How?\n- **Status:** Resolved by D-13\n\n### Q-2: When?\n- **Status:** Open\n",
};
const repository = join(scratch, "dialects");
const git = (...args: string[]) =>
  execFileSync(
    "git",
    ["-c", "user.name=Ana", "-c", "user.email=ana@example.com", "-c", "commit.gpgSign=false", ...args],
    { cwd: repository, encoding: "utf8" },
  ).trim();

/** Exports a workspace, and returns the page's address and the notes. */
async function exported(name: string, flags: string[] = [], cwd = repository, env = {}) {
  const output = join(scratch, `page-${name}.html`);
  const { stderr } = await promisify(execFile)(resolve("dist/declog"), ["export", "-o", output, ...flags], {
    cwd,
    env: { ...process.env, ...env },
  });
  return { url: pathToFileURL(output).href, notes: stderr };
}

let hosted: { url: string; notes: string };
let browser: Browser;
before(async () => {
  cpSync("../../testdata/example", root, { recursive: true });
  mkdirSync(join(root, ".git"));
  Object.entries({
    "../outside.svg": svg("<desc>outside</desc>"),
    "../out side.svg": svg("<desc>outside</desc>"),
    "docs/adr/inside.svg": svg(`<script>${run}</script>`),
    "docs/adr/secret.png": "password",
    "docs/adr/0004-hostile.md": hostile,
    "docs/adr/0005-wide.md": `---\nstatus: proposed\nowner: Ana, Bo\ntags: [cost]\n---\n# 5. Wide\n\n数据库 ${"w".repeat(200)}\n\n    ${"code ".repeat(60)}\n`,
  }).forEach(([name, text]) => writeFile(join(root, name), text));
  symlinkSync(join(scratch, "outside.svg"), join(root, "docs/adr/linked.svg"));
  execFileSync(resolve("dist/declog"), ["export", "-o", file], { cwd: root, stdio: "pipe" });
  Object.entries(dialects).forEach(([name, text]) => writeFile(join(repository, name), text));
  git("init", "-q");
  git("add", ".");
  git("commit", "-qm", "Start");
  git("config", "remote.origin.url", "https://ana:hunter2@gitlab.example.invalid/acme/parcels.git");
  hosted = await exported("hosted");
  browser = await chromium.launch({ executablePath: findChromium() });
});
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

/** A test that fails too if the page asks for anything, or logs an error. */
function scenario(name: string, options: BrowserContextOptions, steps: (page: Page) => Promise<void>): void {
  test(name, async () => {
    const page = await browser.newPage({ ...options, offline: true });
    const faults: string[] = [];
    page.on(
      "request",
      (request) => request.url().startsWith(pathToFileURL(scratch).href + "/page") || faults.push(request.url()),
    );
    page.on("console", (message) => faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    await page.goto(pathToFileURL(file).href);
    await steps(page);
    assert.deepEqual(faults, []);
    await page.close();
  });
}

const listed = (page: Page) => page.locator(".overview h2 b").allTextContents();
const heading = (page: Page, name: string) => page.getByRole("heading", { level: 1, name }).waitFor();

scenario("search and the filters narrow the list and the timeline", {}, async (page) => {
  assert.equal((await listed(page)).length, 13);
  const searched = async (words: string) => (await page.getByRole("searchbox").fill(words), listed(page));
  assert.deepEqual((await searched("signatures")).sort(), ["ADR-0002", "ADR-0003"]);
  assert.equal(await page.locator("svg a:not(.dimmed)").count(), 2);
  assert.equal((await searched("why one queue?"))[0], "D-3");
  assert.deepEqual(await searched("数据"), ["ADR-0005"]);
  assert.deepEqual(await searched("zebra"), []);
  await searched("");
  await page.getByLabel("open").check();
  assert.deepEqual(await listed(page), ["Q-2", "Q-3", "ADR-0005"]);
  await page.getByLabel("owner").selectOption("Bo");
  assert.deepEqual(await listed(page), ["ADR-0005"]);
  await page.getByLabel("owner").selectOption("");
  await page.getByLabel("tag").selectOption("cost");
  assert.equal(await page.locator("output").textContent(), "1 of 13 records");
});

scenario("the keyboard leads to a record, on to its successor, and back", {}, async (page) => {
  await page.keyboard.press("/");
  await page.keyboard.type("minute");
  await page.keyboard.press("Enter");
  await heading(page, "Poll carriers");
  assert.match(await page.getByRole("note").innerText(), /superseded.*\n.*ADR-0002/);
  for (const key of ["Tab", "Tab", "Enter"]) {
    await page.keyboard.press(key);
  }
  await page.waitForFunction(() => document.title === "ADR-0002 Receive webhooks");
  await page.getByRole("complementary").getByRole("link", { name: "Poll carriers" }).press("Enter");
  await page.waitForFunction(() => document.title === "ADR-0001 Poll carriers");
  await page.keyboard.press("Escape");
  await page.locator(".overview a:focus", { hasText: "Poll carriers" }).waitFor();
  await page.keyboard.press("ArrowUp");
  await page.locator("[name=words]:focus").waitFor();
});

scenario("records have addresses without the script", { javaScriptEnabled: false }, async (page) => {
  await page.goto(`${page.url()}#adr-0003`);
  await page.getByRole("link", { name: "webhooks" }).click();
  await heading(page, "Receive webhooks");
  assert.equal(await page.getByRole("article").count(), 1);
  assert.ok(page.url().endsWith("#adr-0002/decision"));
});

scenario(
  "it fits a phone, and prints dark on light",
  { viewport: { width: 360, height: 640 }, colorScheme: "dark" },
  async (page) => {
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    for (const address of [`${page.url()}#`, `${page.url()}#adr-0005`, `${hosted.url}#adr-0032`]) {
      await page.goto(address);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    }
    assert.equal(await background(), "rgb(21, 23, 27)");
    await page.emulateMedia({ media: "print" });
    assert.equal(await background(), "rgb(255, 255, 255)");
  },
);

scenario("a hostile record runs, loads and embeds nothing, even without the policy", {}, async (page) => {
  const unguarded = join(scratch, "page-unguarded.html");
  const [policy] =
    /<meta http-equiv="Content-Security-Policy"[^>]*default-src 'none'[^>]*>/.exec(readFileSync(file, "utf8")) ?? [];
  assert.ok(policy);
  writeFileSync(unguarded, readFileSync(file, "utf8").replace(policy, ""));
  await page.goto(`${pathToFileURL(unguarded).href}#adr-0004`);
  await heading(page, breakOut);
  await page.getByRole("article").getByText("styled").click();
  const found = await page.evaluate(async () => {
    const all = [...document.querySelectorAll("main *")];
    await Promise.all([...document.images].map((image) => image.decode()));
    return {
      ran: "ran" in window,
      active: all.filter((e) => e.matches("script, style, iframe, meta, base, article :is(svg, form, input)")).length,
      attributes: all.flatMap((e) => e.getAttributeNames()).filter((name) => /^(on|style)/.test(name)),
      schemes: [
        ...new Set(
          [...document.querySelectorAll("a[href]")].map((a) => /^(#|\w*)/.exec(a.getAttribute("href") ?? "")?.[0]),
        ),
      ],
      images: [...document.images].map((image) => image.alt),
      records: document.querySelectorAll("main > article > aside").length,
      owner: document.getElementById("adr-0002")?.tagName,
    };
  });
  assert.deepEqual(found, {
    ran: false,
    active: 0,
    attributes: [],
    schemes: ["#", "https"],
    images: ["inside"],
    records: 13,
    owner: "ARTICLE",
  });
});

const text = (page: Page) => page.locator("article:visible .text");
const href = (page: Page, name: string) => page.getByRole("link", { name }).getAttribute("href");

scenario("admonitions, components, emoji and wiki links are drawn", {}, async (page) => {
  await page.goto(hosted.url);
  await page.locator(".summary", { hasText: "We will follow 0002-links and the wide one ✅ from now on." }).waitFor();
  await page.goto(`${hosted.url}#adr-0001`);
  const boxes = text(page).locator("[class^=box-]");
  assert.deepEqual(await boxes.locator(".label").allInnerTexts(), ["Note", "Mind the gap", "Tip"]);
  assert.match((await boxes.allInnerTexts()).join("|"), /On GitHub.*\|.*In Docusaurus\|.*In MkDocs/s);
  assert.ok(await boxes.last().evaluate((box) => box.scrollWidth <= 704));
  assert.equal(await href(page, "a link"), "#adr-0002");
  assert.equal(await href(page, "the wide one"), "#adr-0032");
  assert.equal(await href(page, "one that is wrapped"), "#adr-0032/roles");
  assert.match(await text(page).innerText(), /✅.*Linux Keep :smile: and List<T>\./s);
  assert.doesNotMatch(await text(page).innerText(), /AdrTable|Tab|\[\[|:::|!!!|\[!/);
  assert.match(hosted.notes, /left out <AdrTable>/);
});

scenario("links to files lead to the host at the page's commit, or show their paths", {}, async (page) => {
  const files = `https://gitlab.example.invalid/acme/parcels/-/blob/${git("rev-parse", "HEAD")}`;
  await page.goto(`${hosted.url}#adr-0002`);
  assert.equal(await href(page, "the code"), `${files}/src/queue.go#L1`);
  assert.equal(await href(page, "a folder"), `${files}/src`);
  assert.equal(await href(page, "an odd name"), `${files}/src/%22%3E%3Cb%3E.go`);
  assert.equal(await href(page, "a hostile anchor"), `${files}/src/queue.go#"onclick="ran=true`);
  assert.equal(await href(page, "adr/0002-links.md"), `${files}/adr/0002-links.md`);
  assert.match(await text(page).innerText(), /what is gone \(src\/gone.go\)/);
  assert.doesNotMatch((await page.content()) + hosted.notes, /hunter2/);

  assert.equal(await href(page, "See it at the source"), `${files}/adr/0002-links.md`);
  assert.ok(await page.getByText("Scan --> Sort").isHidden());
  await page.getByText("Mermaid source").click();
  assert.ok(await page.getByText("Scan --> Sort").isVisible());
  assert.equal(hosted.notes.match(/--diagrams/g)?.length, 1);

  await page.goto(`${(await exported("given", ["--source-url", "https://example.invalid/{path}?raw"])).url}#adr-0002`);
  assert.equal(await href(page, "a folder"), "https://example.invalid/src?raw");
  for (const [i, origin] of [`https://github.com/acme/${breakOut}`, "javascript://github.com/a/%0Aran=1"].entries()) {
    git("config", "remote.origin.url", origin);
    const { url, notes } = await exported(`bare-${i}`);
    await page.goto(`${url}#adr-0002`);
    assert.equal(await page.locator("a[href]:not([href^='#'])").count(), 0);
    assert.match(await text(page).innerText(), /the code \(src\/queue.go\)/);
    assert.match(notes, /--source-url/);
  }
});

scenario("each record has its footnotes, and a question its answer", {}, async (page) => {
  await page.goto(`${hosted.url}#d-13`);
  assert.match(await text(page).locator(".footnotes").innerText(), /^It is cheap, as the code shows\.\s+\S+$/);
  assert.match((await href(page, "the code")) ?? "", /src\/queue.go$/);
  await text(page).locator("sup a").click();
  assert.match(await page.locator(":target").innerText(), /cheap/);
  await page.goto(`${hosted.url}#d-15`);
  assert.doesNotMatch(await text(page).innerText(), /cheap/);
  await page.goto(`${hosted.url}#q-1`);
  assert.match(await page.getByRole("note").innerText(), /Answered by D-13 Poll, since replaced by D-15 Push/);
});

scenario("tables and images use the window, and a click enlarges an image", {}, async (page) => {
  await page.goto(`${hosted.url}#adr-0032`);
  assert.ok(await page.getByRole("table").evaluate((e) => e.clientWidth > 800 && e.scrollWidth <= e.clientWidth));
  const chart = text(page).getByRole("img", { name: "chart" });
  await chart.evaluate((image: HTMLImageElement) => image.decode());
  assert.ok(await chart.evaluate((image) => image.clientWidth > 1000));
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  await chart.click();
  assert.equal(await page.locator("dialog img").evaluate((image) => image.clientWidth), 2000);
  await page.keyboard.press("Escape");
  await page.getByRole("dialog").waitFor({ state: "hidden" });
  await chart.press("Enter");
  await page.getByRole("dialog").click();
  await page.getByRole("dialog").waitFor({ state: "hidden" });
  assert.ok(await chart.isVisible());
  assert.match(hosted.notes, /left out adr\/gone.png/);
});

/** Exports a workspace of some files, and returns the page's address. */
async function pageOf(name: string, files: Record<string, string>) {
  Object.entries(files).forEach(([path, content]) => writeFile(join(scratch, name, path), content));
  return (await exported(name, [], join(scratch, name))).url;
}

scenario("code wraps in a table and in front matter", {}, async (page) => {
  const long = "many words ".repeat(20);
  const cell = `<td><pre>${long}</pre></td>`;
  const record = `---\nstatus: accepted\nnote: ${long}\n---\n# 1. Code\n\n<table><tr>${cell}${cell}</tr></table>\n`;
  await page.goto(`${await pageOf("code", { "adr/0001-code.md": record })}#adr-0001`);
  await page.getByText("Front matter").click();
  for (const media of ["screen", "print"] as const) {
    await page.emulateMedia({ media });
    const fits = await text(page)
      .locator("table, pre")
      .evaluateAll((all) => all.map((e) => e.scrollWidth <= Math.min(e.clientWidth, innerWidth)));
    assert.deepEqual(fits, [true, true, true, true]);
  }
});

scenario("a priority is no title, and a section about an API is no owner", {}, async (page) => {
  const url = await pageOf("facts", {
    "QUESTIONS.md": `# Open questions

| ID | Priority | Question | Status |
| --- | --- | --- | --- |
| Q-1 | P0 | Which carrier comes first? | Open |
| Q-2 | P1 | How long are labels kept? | Open |
`,
    "adr/0001-types.md": `# 1. Types

Status: Accepted

## Design

### \`Owner\`

This is the type of a container that looks up each service by its name.
`,
  });
  await page.goto(`${url}#q-1`);
  await heading(page, "Q-1 Which carrier comes first?");
  await page.goto(`${url}#adr-0001`);
  assert.equal(await page.locator("article:visible .facts").textContent(), "Accepted");
});

scenario("print has whole words and all the text", { viewport: { width: 600, height: 900 } }, async (page) => {
  await page.goto(`${hosted.url}#adr-0032`);
  assert.doesNotMatch(await text(page).innerText(), /Folded words/);
  await page.emulateMedia({ media: "print" });
  assert.match(await text(page).innerText(), /Folded words/);
  const lines = await page.getByRole("cell").evaluateAll((cells) =>
    cells.map((cell) => {
      const range = new Range();
      range.selectNodeContents(cell);
      return range.getClientRects().length;
    }),
  );
  assert.deepEqual([...new Set(lines)], [1]);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});

scenario("an address that nothing has leads to its record, or to a message", {}, async (page) => {
  for (const [asked, reached, message] of [
    ["ADR-0032", "#adr-0032", /^$/],
    ["d13", "#d-13", /^$/],
    ["adr-32/Roles", "#adr-0032/roles", /^$/],
    ["adr-0032/rights", "#adr-0032", /no section “rights”/],
    ["adr-99%", "#adr-99%", /no record “adr-99%”/],
    ["adr-0001", "#adr-0001", /^$/],
  ] as const) {
    await page.goto("about:blank");
    await page.goto(`${hosted.url}#${asked}`);
    await page.waitForFunction((hash) => location.hash === hash, reached);
    assert.match((await page.getByRole("alert").allInnerTexts()).join(), message);
  }
  await page.goto(`${hosted.url}#adr-32/rights`);
  await page.getByRole("alert").waitFor();
  await heading(page, "Wide");
  await page.getByRole("link", { name: "All records" }).click();
  await page.getByRole("alert").waitFor({ state: "hidden" });
});

scenario("the address keeps the search and the filters, of which one is for the kind", {}, async (page) => {
  await page.goto(hosted.url);
  await page.getByLabel("open").check();
  assert.deepEqual((await listed(page)).sort(), ["ADR-0002", "Q-2"]);
  await page.getByLabel("kind").selectOption("question");
  await page.getByRole("searchbox").fill("when");
  const address = await page.evaluate(() => location.href);
  assert.equal(address, `${hosted.url}?words=when&state=open&kind=question`);
  await page.goto("about:blank");
  await page.goto(address);
  await page.locator("output", { hasText: "1 of" }).waitFor();
  assert.deepEqual(await listed(page), ["Q-2"]);
  assert.equal(await page.getByLabel("kind").inputValue(), "question");
});

scenario("badges have a contrast of 4.5 in both themes", {}, async (page) => {
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    const contrasts = await page
      .locator(".overview .badge")
      .first()
      .evaluate((badge) => {
        const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
        const luminance = (...layers: string[]) => {
          for (const fillStyle of layers) {
            Object.assign(canvas ?? {}, { fillStyle });
            canvas?.fillRect(0, 0, 1, 1);
          }
          const [r = 0, g = 0, b = 0] = [...(canvas?.getImageData(0, 0, 1, 1).data ?? [])].map(
            (c) => ((c / 255 + 0.055) / 1.055) ** 2.4,
          );
          return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
        };
        return ["in-force", "open", "ended", "unknown"].map((state) => {
          badge.setAttribute("class", `badge ${state}`);
          const { color, backgroundColor } = getComputedStyle(badge);
          const ratio = luminance(color) / luminance(getComputedStyle(document.body).backgroundColor, backgroundColor);
          return Math.max(ratio, 1 / ratio);
        });
      });
    assert.ok(Math.min(...contrasts) >= 4.5, contrasts.join());
  }
});

scenario("mmdc draws diagrams, with no network and no settings from the workspace", {}, async (page) => {
  let connections = 0;
  const server = createServer((_, response) => response.end()).on("connection", () => connections++);
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening).unref());
  const own = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const workspace = join(scratch, "diagrams");
  const diagrams = [
    `%%{init: {"securityLevel": "loose"}}%%
graph LR
  A["Scan <img src='${own}/a.png' onerror='fetch(1)'>"] --> B[Sort]
  click B "javascript:window.ran=true"`,
    `no diagram ${breakOut}`,
  ];
  Object.entries({
    ".puppeteerrc.cjs": `require("fs").writeFileSync(${JSON.stringify(join(scratch, "configured"))}, "")`,
    "tmp/.keep": "",
    "adr/0001-flow.md": `# 1. Flow\n\nStatus: Accepted\n\n${diagrams.map((d) => `${fence}mermaid\n${d}\n${fence}\n\n`).join("")}`,
  }).forEach(([name, content]) => writeFile(join(workspace, name), content));
  const env = { PUPPETEER_EXECUTABLE_PATH: findChromium(), TMPDIR: join(workspace, "tmp") };
  const { url, notes } = await exported("drawn", ["--diagrams"], workspace, env);
  server.close();
  assert.match(notes, /^declog: a diagram of adr\/0001-flow.md is shown as source: mmdc: .*No diagram type.*\n$/);
  await page.goto(`${url}#adr-0001`);
  const picture = page.getByRole("img", { name: "Diagram" });
  await picture.evaluate((image: HTMLImageElement) => image.decode());
  const [, data = ""] = (await picture.getAttribute("src"))?.split(";base64,") ?? [];
  assert.match(atob(data), /<svg.*Scan.*Sort/s);
  assert.doesNotMatch(atob(data), /onerror|javascript:/);
  assert.equal(await page.locator(".undrawn").count(), 1);
  assert.deepEqual([connections, existsSync(join(scratch, "configured"))], [0, false]);
});
