// Drives the packaged extension in real VS Code. See docs/editors.md for how to run it.
import assert from "node:assert/strict";
import { chmodSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { writeFile } from "./codeServer";
import { launch, type Scene, type VSCode } from "./launch";
import type { Workbench } from "./workbench";

const from = "../testdata";
const decisions = "decisions/architecture.md";
const questions = "decisions/questions.md";
const fixture = (file: string) => readFileSync(join(from, file), "utf8");

let vscode: VSCode;
before(async () => (vscode = await launch()));
after(() => vscode.quit());

/** A test in a window of its own. A failure leaves a screenshot in out/. */
function scenario(name: string, scene: Scene, steps: (window: Workbench) => Promise<void>): void {
  test(name, async () => {
    const window = await vscode.open(scene);
    try {
      await steps(window);
    } catch (error) {
      await window.page.screenshot({ path: `out/${name.replace(/\W+/g, "-")}.png` });
      throw error;
    } finally {
      await window.page.close();
    }
  });
}

scenario(
  "a dead anchor is underlined as it is typed, and a quick fix mends it",
  { from, file: decisions },
  async (w) => {
    await w.statusItem(/^\s*5 records\s*$/).waitFor();
    await w.append("- **Context:** See [Q-2](questions.md#q-2-old).\n");
    await w.editor.locator(".squiggly-error").waitFor();
    await w.statusItem("5 records, 1 problem").waitFor();

    await w.run("View: Focus Problems");
    const problems = w.page.locator(".markers-panel .monaco-list-row", { hasText: "q-2-old" });
    await problems.filter({ hasText: "anchor-drift" }).waitFor();
    assert.equal(await problems.count(), 1);

    await w.line("").click();
    await w.goTo(23, 30);
    await w.editor.locator(".lightBulbWidget, .codicon-gutter-lightbulb-auto-fix").waitFor();
    await w.press("Alt+Shift+.");
    await w.line("[Q-2](questions.md#q-2-what-happens-to-a-job-that-fails).").waitFor();
    await w.editor.locator(".squiggly-error").waitFor({ state: "detached" });
  },
);

scenario(
  "F12 jumps from a bare id and from a link, and a code lens leads back",
  { from, file: decisions },
  async (w) => {
    await w.editor.locator(".codelens-decoration a").first().waitFor();
    await w.goTo(14, 18);
    await w.press("F12");
    await w.activeTab("questions.md");
    await w.cursorAt(3, 1);

    // The built-in markdown extension answers here too.
    await w.goTo(5, 45);
    await w.press("F12");
    await w.activeTab("architecture.md");
    await w.cursorAt(9, 1);

    await w.editor.locator(".codelens-decoration a", { hasText: "3 references" }).click();
    await w.page.locator(".peekview-widget .monaco-list-row", { hasText: "questions.md" }).waitFor();
  },
);

scenario("renaming a heading rewrites the links to it", { from, file: decisions }, async (w) => {
  await w.editor.locator(".codelens-decoration a").first().waitFor();
  await w.goTo(9, 15);
  await w.press("F2");
  const input = w.page.locator(".rename-box input:focus");
  await input.fill((await input.inputValue()).replace("SQLite", "one database"));
  await w.press("Enter");
  await w.saved(decisions, "### D-2: Keep jobs in one database\n");
  await w.saved(questions, "[D-2](architecture.md#d-2-keep-jobs-in-one-database)");
});

const withDeadAnchor = { [questions]: `${fixture(questions)}- **See:** [D-3](architecture.md#d-3-old)\n` };
const withSecondLog = { "docs/adr/0001-use-go.md": "# 1. Use Go\n\nDate: 2026-01-05\n\n## Status\n\nAccepted\n" };
const mendedAnchor = "[D-3](architecture.md#d-3-retry-a-job-three-times)";

scenario(
  "saving applies the safe fixes",
  {
    from,
    files: withDeadAnchor,
    file: questions,
    settings: { "editor.codeActionsOnSave": { "source.fixAll.declog": "explicit" } },
  },
  async (w) => {
    await w.editor.locator(".squiggly-error").waitFor();
    await w.append("\nMore.");
    // VS Code runs no actions on a save in its first seconds, and gives no sign of when it will.
    await w.saved(questions, `${mendedAnchor}\n\nMore.\n`, () => w.press("Control+s"));
  },
);

scenario(
  "the view opens records and problems, and fixes all",
  { from, files: { ...withDeadAnchor, ...withSecondLog }, file: decisions },
  async (w) => {
    await w.statusItem("6 records, 1 problem").click();
    await w.row("Use Go").waitFor();
    await w.row("D-3 Retry a job three times").click();
    await w.cursorAt(18, 1);
    await w.row("Q-2 What happens").locator(".monaco-tl-twistie").click();
    await w.row("d-3-old").click();
    await w.activeTab("questions.md");
    await w.cursorAt(12, 18);

    await w.run("declog: Fix All Safe Problems");
    await w.notification("Fixed 1 problem in 1 file.").getByRole("button", { name: "Save" }).click();
    await w.saved(questions, mendedAnchor);
    await w.row("d-3-old").waitFor({ state: "detached" });
  },
);

scenario("records are written by command and by code action, and reviewed", { from, file: decisions }, async (w) => {
  await w.editor.locator(".codelens-decoration a").first().waitFor();
  await w.goTo(9, 6);
  await w.runPromptingAction("Supersede");
  await w.answer("title", "Keep jobs in memory");
  await w.line("### D-4: Keep jobs in memory").waitFor();
  // Showing the new record takes the focus, and would close a picker opened any sooner.
  await w.cursorAt(24, 1);

  await w.run("declog: New Record");
  await w.pick("question");
  await w.answer("Title", "Who may cancel a job?");
  await w.line("### Q-3: Who may cancel a job?").waitFor();
  await w.cursorAt(13, 1);

  await w.run("declog: Supersede Record");
  await w.pick("D-3 Retry");
  await w.answer("supersedes D-3", "Retry for an hour");
  await w.line("Superseded by [D-5](#d-5-retry-for-an-hour)").waitFor();
  await w.cursorAt(31, 1);

  await w.run("declog: Show Review Report");
  await w.webview.getByText("8 records").waitFor();
});

const markup = "<img src=x> $(zap) [run](command:x)";

scenario(
  "the graph opens a record, and a title stays text everywhere",
  {
    from,
    files: { [decisions]: fixture(decisions).replace("Retry a job three times", `\`${markup}\``) },
    file: questions,
  },
  async (w) => {
    await w.statusItem("5 records").click();
    await w.row(markup).waitFor();
    await w.run("declog: Supersede Record");
    await w.page.locator(".quick-input-list .monaco-list-row", { hasText: markup }).waitFor();
    await w.press("Escape");

    await w.run("declog: Show Graph");
    await w.webview.getByRole("button", { name: markup }).waitFor();
    assert.equal(await w.webview.locator("img").count(), 0);
    assert.deepEqual((await w.webview.locator(".arrow").allTextContents()).sort(), ["resolves", "supersedes"]);
    await w.webview.getByRole("button", { name: "Keep jobs in SQLite" }).click();
    await w.activeTab("architecture.md");
    await w.cursorAt(9, 1);

    await w.append("\n### D-4: Drawn while typing\n");
    await w.webview.getByRole("button", { name: "Drawn while typing" }).waitFor();
  },
);

scenario(
  "drift shows in a Go file as it is typed, until that is turned off",
  { from, file: "store/store.go" },
  async (w) => {
    await w.statusItem("5 records").waitFor();
    await w.append('import _ "github.com/lib/pq"');
    await w.editor.locator(".squiggly-warning").waitFor();

    await w.line("package store").click({ button: "right" });
    const menu = w.page.getByRole("menuitem");
    await menu.filter({ hasText: "Go to Definition" }).waitFor();
    assert.equal(await menu.filter({ hasText: /Rename Symbol|Format Document/ }).count(), 0);
    await w.press("Escape");

    writeFile(join(w.root, ".vscode/settings.json"), '{"declog.sourceFiles": false}');
    await w.editor.locator(".squiggly-warning").waitFor({ state: "detached" });
    await w.statusItem(/^\s*5 records\s*$/).waitFor();
  },
);

scenario(
  "a workspace with no log shows nothing, and cannot name the binary",
  {
    files: {
      "README.md": "# Notes\n\n[gone](gone.md)\n",
      ".vscode/settings.json": '{"declog.path": "/no/such/declog"}',
    },
    file: "README.md",
  },
  async (w) => {
    await w.line("# Notes").waitFor();
    // The question comes only once the server has looked for logs.
    await w.run("declog: New Record");
    await w.page.locator(".quick-input-message", { hasText: "Title" }).waitFor();
    assert.equal(await w.statusItem("record").count(), 0);
    assert.equal(await w.page.getByRole("tab", { name: "Decisions" }).count(), 0);
    assert.equal(await w.page.locator(".squiggly-error, .notification-list-item").count(), 0);

    await w.answer("Title", "Keep a log");
    await w.statusItem("1 record").waitFor();
    await w.page.getByRole("tab", { name: "Decisions" }).waitFor();
  },
);

scenario(
  "VS Code's own link check can be turned off beside a log",
  { from, file: decisions, settings: { "markdown.validate.enabled": true }, files: { ".vscode/settings.json": "{}" } },
  async (w) => {
    await w.notification("reported by both").getByRole("button", { name: "Turn It Off Here" }).click();
    await w.saved(".vscode/settings.json", '"markdown.validate.enabled": false');
  },
);

scenario(
  "a missing server says what to do",
  { from, file: decisions, settings: { "declog.path": "/no/such/declog" } },
  (w) => w.notification("/no/such/declog was not found. Correct the declog.path setting").waitFor(),
);

// A server that exits at once, for as long as the file beside it exists.
const crashing = join(mkdtempSync(join(tmpdir(), "declog-")), "declog");
after(() => rmSync(join(crashing, ".."), { recursive: true }));
writeFile(`${crashing}.broken`, "");
writeFile(
  crashing,
  `#!/bin/sh\n[ "$1" = serve ] && [ -e "$0.broken" ] && exit 1\necho $$ >"$0.pid"\nexec '${resolve("dist/declog")}' "$@"\n`,
);
chmodSync(crashing, 0o755);

scenario(
  "a crashing server says what to do, and restarts",
  { from, file: decisions, settings: { "declog.path": crashing } },
  async (w) => {
    const restart = w.notification("did not start").getByRole("button", { name: "Restart" });
    await restart.waitFor();
    assert.equal(await w.notification("").count(), 1);
    rmSync(`${crashing}.broken`);
    await restart.click();
    await w.statusItem("5 records").waitFor();

    writeFile(`${crashing}.broken`, "");
    process.kill(Number(readFileSync(`${crashing}.pid`, "utf8")), "SIGKILL");
    await w.notification("keeps crashing").waitFor();
    await w.statusItem("5 records").waitFor({ state: "detached" });
  },
);
