// Tries the page of `declog export` in Chromium. It is here for the browser's driver and the packaged server.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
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

</section></article></main><table><tr><td><b><a href="https://example.invalid/">left open <plaintext>
`;

let browser: Browser;
before(async () => {
  cpSync("../../testdata/example", root, { recursive: true });
  mkdirSync(join(root, ".git"));
  Object.entries({
    "../outside.svg": svg("<desc>outside</desc>"),
    "docs/adr/inside.svg": svg(`<script>${run}</script>`),
    "docs/adr/secret.png": "password",
    "docs/adr/0004-hostile.md": hostile,
    "docs/adr/0005-wide.md": `---\nstatus: proposed\nowner: Ana, Bo\ntags: [cost]\n---\n# 5. Wide\n\n数据库 ${"w".repeat(200)}\n\n    ${"code ".repeat(60)}\n`,
  }).forEach(([name, text]) => writeFile(join(root, name), text));
  symlinkSync(join(scratch, "outside.svg"), join(root, "docs/adr/linked.svg"));
  execFileSync(resolve("dist/declog"), ["export", "-o", file], { cwd: root, stdio: "pipe" });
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
    for (const address of ["", "adr-0005"]) {
      await page.goto(`${pathToFileURL(file).href}#${address}`);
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
