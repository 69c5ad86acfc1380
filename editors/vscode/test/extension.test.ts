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
const workspace = "../both.code-workspace";
const fixture = (file: string) => readFileSync(join(from, file), "utf8");

let vscode: VSCode;
before(async () => (vscode = await launch()));
after(() => vscode.quit());

type Steps = (window: Workbench) => Promise<void>;
let window: Workbench | undefined;

/** A test in a new window. */
function scenario(name: string, scene: Scene, steps: Steps): void {
  sequel(name, steps, scene);
}

/** A test that goes on in the last one's window, since a window is slow to open. A failure leaves a screenshot in out/. */
function sequel(name: string, steps: Steps, scene?: Scene): void {
  test(name, async () => {
    if (scene) {
      await window?.page.close();
      window = await vscode.open(scene);
    }
    assert.ok(window, "run the scenario before this test too");
    try {
      await steps(window);
    } catch (error) {
      await window.page.screenshot({ path: `out/${name.replace(/\W+/g, "-")}.png` });
      throw error;
    }
  });
}

scenario(
  "VS Code's own link check can be turned off beside a log",
  { from, file: decisions, settings: { "markdown.validate.enabled": true } },
  async (w) => {
    await w.notification("reported by both").getByRole("button", { name: "Turn It Off Here" }).click();
    await w.saved(workspace, '"markdown.validate.enabled": false');
  },
);

sequel("a dead anchor is underlined as it is typed, and a quick fix mends it", async (w) => {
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
  // A plain bulb may be left from the last place, and the request for this one would cancel the menu.
  await w.editor.locator(".codicon-lightbulb-autofix, .codicon-gutter-lightbulb-auto-fix").waitFor();
  await w.press("Control+.");
  await w.page.locator(".action-widget .monaco-list-row.focused", { hasText: "Link to" }).waitFor();
  await w.press("Enter");
  await w.line("[Q-2](questions.md#q-2-what-happens-to-a-job-that-fails).").waitFor();
  await w.editor.locator(".squiggly-error").waitFor({ state: "detached" });
});

scenario(
  "F12 jumps from a bare id and from a link, a code lens leads back, and a search opens its best hit",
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
    await w.press("Escape");

    await w.run("declog: Search Records");
    const hits = w.choices;
    await hits.filter({ hasText: "D-3 Retry a job" }).waitFor();
    // The superseded record has these letters in its label, and still comes second.
    await w.page.keyboard.type("spool");
    await hits
      .filter({ hasText: "one SQLite file. · succeeds D-1, which has “" })
      .and(w.page.locator("[data-index='0']"))
      .waitFor();
    await w.input.fill("zebra");
    await hits.filter({ hasText: "No record matches" }).waitFor();
    await w.input.fill("restarting");
    await hits.filter({ hasText: "Q-1 Where do jobs wait?" }).filter({ hasText: "outlive a restart" }).click();
    await w.activeTab("questions.md");
    await w.cursorAt(3, 1);
  },
);

sequel("a record's history, and the changes of a branch", async (w) => {
  await w.openFile("architecture.md");
  await w.ready();
  w.git("init", "--initial-branch=main");
  w.git("add", "--all");
  w.git("commit", "--message=Start the log");
  await w.goTo(9, 6);
  await w.run("declog: Show Record History");
  await w.webview.getByText("History of D-2").waitFor();
  await w.webview.getByText("Start the log").waitFor();

  writeFile(join(w.root, questions), fixture(questions).replace("### Q-1", "### Q-7"));
  await w.statusItem(/records.*\d/).waitFor(); // D-2 now resolves a question that is not there
  await w.run("declog: Show This Branch's Decision Changes");
  await w.webview.getByText("renumbered (Q-1 → Q-7)").waitFor();
  w.git("switch", "--create", "topic");
  w.git("commit", "--all", "--message=Renumber");
  w.git("switch", "main");
  await w.webview.getByText("No record changes").waitFor();
  w.git("switch", "topic");
  await w.webview.getByRole("button", { name: "Q-7" }).waitFor();
});

sequel("each page has a tab of its own, which comes back after a reload", async (w) => {
  await w.run("declog: Show Record History"); // with no cursor
  await w.pick("D-3 Retry");
  await w.webview.getByText("History of D-3").waitFor();
  await w.run("declog: Show Graph");
  await w.webview.getByText("Related records").waitFor();
  await w.reload();
  for (const [tab, text] of [
    ["Decision Graph", "Related records"],
    ["History of D-3", "History of D-3"],
    ["Decision Changes", "renumbered (Q-1 → Q-7)"],
  ] as const) {
    await w.page.locator(".tab", { hasText: tab }).click();
    await w.webview.getByText(text).waitFor();
  }
  await w.webview.getByRole("button", { name: "Q-7" }).click();
  await w.activeTab("questions.md");
});

sequel("a quick fix finishes a merge", async (w) => {
  const add = (title: string) => {
    writeFile(join(w.root, decisions), `${fixture(decisions)}\n### D-4: ${title}\n\n- **Decision:** ${title}.\n`);
    w.git("commit", "--all", `--message=${title}`);
  };
  w.git("switch", "--create", "cache", "main");
  add("Cache for a minute");
  w.git("switch", "main");
  add("Sign each job");
  assert.throws(() => w.git("merge", "cache"));
  await w.openFile("architecture.md");
  await w.line("<<<<<<<").waitFor();
  await w.goTo(24, 1);
  await w.editor.locator(".squiggly-error").first().waitFor();
  await (await w.codeAction("Merge the log")).click();
  await w.line("### D-5: Cache for a minute").waitFor();
  await w.notification("takes number 5").waitFor();
});

const fixOnSave = { "[markdown]": { "editor.codeActionsOnSave": { "source.fixAll.declog": "explicit" } } };
const adr = (n: number, title: string, more = "") => `# ${n}. ${title}\n\n## Status\n\nAccepted\n${more}`;
const [useGo, useMake] = ["docs/adr/0001-use-go.md", "docs/adr/0002-use-make.md"];

scenario(
  "a heading is renamed, renumbered or refused, and one undo restores it",
  // Each file has something that a save would fix.
  {
    from,
    file: decisions,
    settings: fixOnSave,
    files: { [questions]: `${fixture(questions)}\n\n`, [decisions]: `${fixture(decisions)}\n\n` },
  },
  async (w) => {
    await w.ready();
    await w.goTo(9, 15);
    await w.rename(/.*/, "D-3");
    await w.notification("number 3 is taken").waitFor();
    await w.line("### D-2: Keep jobs in SQLite").waitFor();

    await w.rename("SQLite", "one database");
    await w.saved(decisions, "### D-2: Keep jobs in one database\n");
    await w.saved(questions, "[D-2](architecture.md#d-2-keep-jobs-in-one-database)");
    await w.undo();
    await w.line("### D-2: Keep jobs in SQLite").waitFor();
    await w.statusItem("5 records, 2 problems").waitFor();

    await w.goTo(9, 15);
    await w.rename("D-2", "D-80");
    await w.saved(decisions, "### D-80: Keep jobs in SQLite\n");
    await w.saved(questions, "[D-80](architecture.md#d-80-keep-jobs-in-sqlite)");
  },
);

scenario(
  "a file moves with its links, and a new number in its name is offered to the record",
  {
    settings: fixOnSave,
    files: {
      [useGo]: adr(1, "Use Go", "\nSee [the build](0002-use-make.md).\n"),
      [useMake]: adr(2, "Use Make", "\nSee [0001-use-go.md](0001-use-go.md), or ADR-0002.\n\n\n"),
    },
    file: useMake,
  },
  async (w) => {
    await w.ready();
    await w.renameInExplorer("0002-use-make.md", "0015-use-make.md");
    await w.choose("Renumber ADR-0002 to 15", /^Renumber/);
    await w.choose("refactoring changes", "OK");
    await w.activeTab("0015-use-make.md");
    await w.line("# 15. Use Make").waitFor();
    await w.line("or ADR-0015.").waitFor();

    await w.line("# 15. Use Make").click();
    await w.goTo(7, 26);
    await w.rename(/.*/, "old/");
    await w.saved("docs/adr/old/0001-use-go.md", "(../0015-use-make.md)");
    await w.saved("docs/adr/0015-use-make.md", "(old/0001-use-go.md)");
    await w.undo();
    await w.line("[0001-use-go.md](0001-use-go.md)").waitFor();
    await w.saved(useGo, "# 1. Use Go");
    await w.statusItem("2 records, 1 problem").waitFor();
  },
);

sequel(
  "a move out of the log asks first, and a move that was undone is followed when it is made by hand",
  async (w) => {
    await w.goTo(7, 26);
    await w.rename(/.*/, "../../");
    await w.choose("ADR-0001 will no longer be in the log docs/adr", "Leave It");

    await w.renameInExplorer("0001-use-go.md", "old/0001-use-go.md");
    await w.choose("refactoring changes", "OK");
    await w.line("(../0015-use-make.md)").waitFor();
    await w.page.locator(".tab", { hasText: "0015-use-make.md" }).click();
    await w.line("(old/0001-use-go.md)").waitFor();
  },
);

const withDeadAnchor = { [questions]: `${fixture(questions)}- **See:** [D-3](architecture.md#d-3-old)\n` };
const withSecondLog = { [useGo]: adr(1, "Use Go") };
const mendedAnchor = "[D-3](architecture.md#d-3-retry-a-job-three-times)";

const moreQuestions = ["Q-29", "Q-21"].map((id) => `\n### ${id}: Later\n\n- **Status:** Open\n`).join("");

scenario(
  "completion keeps an exact id, nothing is listed twice, and a save fixes only its own file",
  { from, files: { [questions]: fixture(questions) + moreQuestions }, file: decisions, settings: fixOnSave },
  async (w) => {
    const suggestions = w.page.locator(".suggest-widget.visible .monaco-list-row");
    await w.ready();
    await w.append("- **Resolves:** Q-");
    await suggestions.filter({ hasText: "Q-29 Later" }).waitFor();
    await w.page.keyboard.type("2");
    await suggestions.and(w.page.locator(".focused")).filter({ hasText: "Q-2 What happens" }).waitFor();
    await w.press("Enter");
    await suggestions.first().waitFor({ state: "hidden" });

    await w.page.keyboard.type("\n- **See:** [it](questions.md#q-1)");
    await w.press("ArrowLeft", "Control+Space");
    await suggestions.filter({ hasText: "q-1-where" }).first().waitFor();
    assert.equal(await suggestions.filter({ hasText: "q-1-where" }).count(), 1);
    await w.press("Escape", "Control+s");
    await w.saved(decisions, "- **Resolves:** Q-2\n- **See:** [it](questions.md#q-1-where-do-jobs-wait)\n");
    assert.equal(await w.page.locator(".tab").count(), 1);

    await w.append("\nThis follows D-");
    await suggestions.filter({ hasText: "D-3 Retry" }).waitFor();
    await w.page.keyboard.type("3");
    await suggestions.first().waitFor({ state: "hidden" });
    await w.page.keyboard.type("\nAnd on.");
    await w.press("Control+s");
    await w.saved(decisions, "This follows D-3\nAnd on.\n");

    await w.goTo(9, 15);
    await w.press("Shift+F12");
    // The heading, a link in each file, and the citation in store.go.
    await w.page.locator(".peekview-title", { hasText: "References (4)" }).waitFor();
    await w.press("Escape");

    await w.openFile("questions.md");
    await w.line("### Q-21").waitFor();
    const lenses = w.editor.locator(".codelens-decoration a");
    await lenses.filter({ hasText: "0 references" }).nth(1).waitFor();
    writeFile(join(w.root, "notes.md"), "Q-29, Q-29, Q-29, Q-29 and Q-29.\n");
    await lenses.filter({ hasText: "5 references" }).waitFor();
  },
);

scenario(
  "the view opens records and problems, and fixes all",
  { from, files: { ...withDeadAnchor, ...withSecondLog, "README.md": "[gone](decisions/gone.md)\n" }, file: useGo },
  async (w) => {
    await w.statusItem("6 records, 2 problems").click();
    await w.row("Outside records").filter({ hasText: "1 problem" }).waitFor();
    await w.row("Use Go").waitFor();
    await w.row("D-3 Retry a job three times").click();
    await w.cursorAt(18, 1);
    await w.row("Q-2 What happens").locator(".monaco-tl-twistie").click();
    await w.row("d-3-old").click();
    await w.activeTab("questions.md");
    await w.cursorAt(12, 18);

    await w.run("declog: Fix All Safe Problems");
    await w.notification("Fixed 1 problem in 1 file.").waitFor();
    await w.saved(questions, mendedAnchor);
    await w.row("d-3-old").waitFor({ state: "detached" });

    // A tab outlives its file, as after git switch.
    await w.row("Use Go").click();
    await w.activeTab("0001-use-go.md");
    rmSync(join(w.root, useGo));
    writeFile(join(w.root, "docs/adr/0001-use-rust.md"), adr(1, "Use Rust"));
    await w.row("Use Rust").waitFor();
    await w.row("Use Go").waitFor({ state: "detached" });
    await w.statusItem("6 records, 1 problem").waitFor();
    await w.activeTab("0001-use-go.md");
  },
);

scenario("records are written where they were asked for, saved, and reviewed", { from, file: decisions }, async (w) => {
  await w.ready();
  await w.goTo(9, 6);
  const supersede = await w.codeAction("Supersede D-2");
  // A change to the file's problems makes VS Code fetch the actions again, under the open menu.
  writeFile(join(w.root, questions), fixture(questions).replace("### Q-1", "### Q-7"));
  await w.editor.locator(".squiggly-info, .squiggly-warning, .squiggly-error").first().waitFor();
  await supersede.click();
  // While the question is open, D-1 comes to lie where D-2 was.
  await w.page.locator(".quick-input-message", { hasText: "title" }).waitFor();
  writeFile(join(w.root, questions), fixture(questions));
  writeFile(join(w.root, decisions), `One.\n\nTwo.\n\nThree.\n\n${fixture(decisions)}`);
  await w.cursorAt(15, 6);
  await w.answer("title", "Keep jobs in memory");
  await w.cursorAt(30, 1);
  await w.line("**Supersedes:** [D-2]").waitFor();

  await w.run("declog: Supersede Record");
  await w.pick("D-3 Retry");
  await w.page.locator(".quick-input-message", { hasText: "supersedes D-3" }).waitFor();
  await w.line("### D-4").click();
  await w.press("Control+Home", ...Array<string>(9).fill("Enter"));
  await w.answer("supersedes D-3", "Retry for an hour");
  await w.saved(decisions, "**Supersedes:** [D-3]");
  await w.cursorAt(46, 1);

  await w.run("declog: New Record");
  await w.pick("A new log in other");
  await w.answer("Title", "Keep a log");
  await w.saved("../other/docs/decisions/0001-keep-a-log.md", "Keep a log");
  await w.activeTab("0001-keep-a-log.md");

  await w.run("declog: Show Review Report");
  await w.pick("other");
  await w.webview.getByText("1 record:").waitFor();
  await w.run("View: Close Editor");
  writeFile(join(w.root, questions), withDeadAnchor[questions]);
  await w.run("declog: Show Review Report");
  await w.pick("testdata");
  await w.webview.getByText("7 records:").waitFor();
  await w.webview
    .getByRole("button", { name: /^Q-\d+:12$/ })
    .first()
    .click();
  await w.activeTab("questions.md");
  await w.cursorAt(12, 1);
});

const markup = "<img src=x> $(zap) [run](command:x)";

scenario(
  "drift shows in a Go file as it is typed, until that is turned off",
  {
    from,
    files: { [decisions]: fixture(decisions).replace("Retry a job three times", `\`${markup}\``) },
    file: "store/store.go",
  },
  async (w) => {
    await w.statusItem("5 records").waitFor();
    await w.append('import _ "github.com/lib/pq"');
    await w.editor.locator(".squiggly-warning").waitFor();

    await w.line("package store").click({ button: "right" });
    const menu = w.page.getByRole("menuitem");
    await menu.filter({ hasText: "Go to Definition" }).waitFor();
    assert.equal(await menu.filter({ hasText: /Rename Symbol|Format Document/ }).count(), 0);
    await w.press("Escape");

    writeFile(join(w.root, workspace), w.read(workspace).replace("{}", '{"declog.sourceFiles": false}'));
    await w.editor.locator(".squiggly-warning").waitFor({ state: "detached" });
    await w.statusItem(/^\s*5 records\s*$/).waitFor();
  },
);

sequel("why says what binds the open file", async (w) => {
  await w.run("declog: Why");
  await w.choices.filter({ hasText: "lib/pq" }).filter({ hasText: "Jobs are rows in one SQLite file." }).click();
  await w.activeTab("architecture.md");
  await w.cursorAt(9, 1);
});

sequel("the graph opens a record, and a title stays text everywhere", async (w) => {
  await w.openFile("questions.md");
  await w.line("# Questions").waitFor();
  await w.statusItem("5 records").click();
  await w.row(markup).waitFor();
  await w.run("declog: Supersede Record");
  await w.page.locator(".quick-input-list .monaco-list-row", { hasText: markup }).waitFor();
  await w.input.press("Escape");

  await w.row("Q-2").click();
  await w.cursorAt(8, 1);
  await w.page.locator(".sidebar").getByRole("button", { name: "Show Graph" }).click();
  await w.webview.getByRole("button", { name: markup }).waitFor();
  assert.equal(await w.webview.locator("img").count(), 0);
  assert.deepEqual((await w.webview.locator(".arrow").allTextContents()).sort(), ["resolves", "supersedes"]);
  await w.webview.getByRole("button", { name: "Zoom out" }).click();
  await w.webview.getByText("83%").waitFor();
  await w.webview.getByRole("button", { name: "Keep jobs in SQLite" }).click();
  await w.activeTab("architecture.md");
  await w.cursorAt(9, 1);

  await w.append("\n### D-4: Drawn while typing\n");
  await w.webview.getByRole("button", { name: "Drawn while typing" }).waitFor();
});

scenario(
  "two logs, and two folders with one name, can be told apart",
  {
    from,
    other: "fork/testdata",
    files: { ...withSecondLog, [`../fork/testdata/${useGo}`]: adr(1, "Use Go") },
    file: useGo,
  },
  async (w) => {
    await w.statusItem("7 records").waitFor();
    await w.run("declog: Search Records");
    await w.page.getByPlaceholder("What have we decided").fill("use go");
    await w.choices.filter({ hasText: "Use Go" }).filter({ hasText: "fork/testdata/docs/adr" }).waitFor();
    await w.input.press("Escape");
    await w.run("declog: Show Graph");
    await w.choices.filter({ hasText: "fork/testdata" }).waitFor();
    await w.pick("workspace-");
    await w.webview.getByRole("button", { name: /Use Go.*docs\/adr/ }).waitFor();
    await w.webview.getByRole("button", { name: /Retry a job.*decisions/ }).waitFor();
  },
);

sequel("in a log that is split by topic, a record goes to the open file, or else to the chosen one", async (w) => {
  const security = "decisions/security.md";
  writeFile(join(w.root, security), "# Security\n\n### D-4: Sign each job\n\n- **Decision:** Jobs are signed.\n");
  await w.statusItem("8 records").click();
  await w.row("D-4 Sign each job").waitFor();
  await w.run("declog: New Record");
  await w.pick("testdata/decisions");
  await w.page.getByPlaceholder("What kind").press("Enter");
  await w.pick("security.md");
  await w.answer("Title", "Rotate keys");
  await w.saved(security, "### D-5: Rotate keys");
  await w.activeTab("security.md");
  await w.run("declog: New Record");
  await w.pick("testdata/decisions");
  await w.page.getByPlaceholder("What kind").press("Enter");
  await w.answer("Title", "Never sign a job");
  await w.saved(security, "### D-6: Never sign a job");
  await w.notification("D-4").waitFor();
});

sequel("a graph lets go of a record that is deleted", async (w) => {
  await w.row("In force").filter({ hasText: "4 problems" }).waitFor();
  await w.row("D-3 Retry").click({ button: "right" });
  await w.page.getByRole("menuitem", { name: "Show Graph of This Record" }).hover();
  await w.press("Enter");
  await w.activeTab("Graph of D-3");
  await w.webview.getByRole("button", { name: "Retry a job" }).waitFor();
  writeFile(join(w.root, decisions), fixture(decisions).replace(/\n### D-3[^]*/, ""));
  await w.webview.getByText("no record is called").waitFor();
  await w.webview.getByText("Retry a job").waitFor({ state: "hidden" });
});

scenario(
  "a workspace with no log shows nothing, and cannot name the binary",
  {
    files: {
      "README.md": "# Notes\n\n[gone](gone.md)\n",
    },
    settings: { "workbench.quickOpen.closeOnFocusLost": true },
    workspaceSettings: { "declog.path": "/no/such/declog" },
    file: "README.md",
  },
  async (w) => {
    await w.line("# Notes").waitFor();
    // The question comes only once the server has looked for logs.
    await w.run("declog: New Record");
    await w.choices.filter({ hasText: "A new log in empty" }).waitFor();
    await w.editor.click(); // the question outlasts a loss of focus
    await w.pick("A new log in empty");
    await w.page.locator(".quick-input-message", { hasText: "Title" }).waitFor();
    assert.equal(await w.statusItem("record").count(), 0);
    assert.equal(await w.page.getByRole("tab", { name: "Decisions" }).count(), 0);
    assert.equal(await w.page.locator(".squiggly-error, .notification-list-item").count(), 0);

    await w.answer("Title", "Keep a log");
    await w.statusItem("1 record").waitFor();
    await w.page.getByRole("tab", { name: "Decisions" }).waitFor();
  },
);

sequel("with nothing to supersede, it says so", async (w) => {
  await w.saved("docs/decisions/0001-keep-a-log.md", "Keep a log");
  await w.activeTab("0001-keep-a-log.md");
  await w.line("Keep a log").click();
  await w.press("Control+a");
  await w.page.keyboard.insertText("# 1. Keep a log\n\nStatus: rejected\n");
  await w.line("rejected").waitFor();
  await w.run("declog: Supersede Record");
  await w.notification("nothing to supersede").waitFor();
});

sequel("with no log, the view says what was left out", async (w) => {
  await w.saved("docs/decisions/0001-keep-a-log.md", "Keep a log");
  await w.activeTab("0001-keep-a-log.md");
  await w.run("View: Revert and Close Editor");
  await w.activeTab("README.md");
  rmSync(join(w.root, "docs"), { recursive: true });
  writeFile(join(w.root, "DECISIONS.md"), "# Decisions\n\nNone yet.\n");
  await w.statusItem("1 record").waitFor({ state: "hidden" });
  await w.page.getByRole("tab", { name: "Decisions", exact: true }).click();
  await w.page.getByText("DECISIONS.md: it is named for decisions").waitFor();
});

sequel("the view shows a doubt, whose answer is a quick fix", async (w) => {
  const rows = ["Which region? | Open", "Who is on call? | Open", "Which queue? | Resolved"];
  const table = ["Question | Status", "--- | ---", ...rows].map((row) => `| ${row} |\n`).join("");
  writeFile(join(w.root, "OPEN_QUESTIONS.md"), `# Open questions\n\n${table}`);
  await w.row("1 doubt").waitFor();
  await w.row("OPEN_QUESTIONS.md").click();
  await w.activeTab("OPEN_QUESTIONS.md");
  await w.line("# Open questions").click({ position: { x: 40, y: 5 } });
  await w.editor.locator(".squiggly-info").waitFor();
  await (await w.codeAction("Yes")).click();
  await w.saved(".declog.yaml", "OPEN_QUESTIONS.md");
  await w.row("Who is on call?").waitFor();
  await w.row("1 doubt").waitFor({ state: "detached" });
});

const crashing = join(mkdtempSync(join(tmpdir(), "declog-")), "declog");
after(() => rmSync(join(crashing, ".."), { recursive: true }));

scenario("a missing server says what to do", { from, file: decisions, settings: { "declog.path": crashing } }, (w) =>
  w.notification(`${crashing} was not found. Correct the declog.path setting`).waitFor(),
);

sequel("a crashing server says what to do, and restarts", async (w) => {
  // A server that exits at once, for as long as the file beside it exists.
  writeFile(`${crashing}.broken`, "");
  writeFile(
    crashing,
    `#!/bin/sh\n[ "$1" = serve ] && [ -e "$0.broken" ] && exit 1\necho $$ >"$0.pid"\nexec '${resolve("dist/declog")}' "$@"\n`,
  );
  chmodSync(crashing, 0o755);
  await w.run("Notifications: Clear All Notifications");
  await w.run("declog: Restart Server");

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
});
