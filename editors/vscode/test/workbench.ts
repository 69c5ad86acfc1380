import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { FrameLocator, Locator, Page } from "playwright-core";

export const timeoutMs = Number(process.env.DECLOG_TEST_TIMEOUT_MS ?? 90_000);

/** One window of VS Code: what a user does in it, and where to look for the outcome. */
export class Workbench {
  constructor(
    readonly page: Page,
    readonly root: string,
  ) {}

  get editor(): Locator {
    return this.page.locator(".editor-group-container.active .editor-instance > .monaco-editor");
  }

  get webview(): FrameLocator {
    return this.page
      .locator("iframe.webview.ready")
      .filter({ visible: true })
      .contentFrame()
      .frameLocator("#active-frame");
  }

  /** A line of the active editor that has a text. */
  line(text: string): Locator {
    // The editor draws each space as a no-break space, which Playwright's matching folds.
    return this.editor.locator(".view-lines > .view-line", { hasText: text }).first();
  }

  statusItem(text: string | RegExp): Locator {
    return this.page.locator(".statusbar-item", { hasText: text });
  }

  notification(text: string): Locator {
    return this.page.locator(".notification-list-item", { hasText: text });
  }

  /** The box of the open picker. Its own press reaches it even if an editor has just taken the focus. */
  get input(): Locator {
    return this.page.locator(".quick-input-box input");
  }

  /** The rows of the open picker. */
  get choices(): Locator {
    return this.page.locator(".quick-input-list .monaco-list-row");
  }

  /** A row of the Decisions view. */
  row(text: string): Locator {
    return this.page.locator(".sidebar").getByRole("treeitem").filter({ hasText: text });
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) {
      await this.page.keyboard.press(key);
    }
  }

  async run(command: string): Promise<void> {
    await this.press("F1");
    await this.input.fill(`>${command}`);
    await this.pick(command);
  }

  async pick(label: string): Promise<void> {
    await this.choices.filter({ hasText: label }).first().click();
  }

  /** Opens the menu of code actions, and returns the one with a title. */
  async codeAction(title: string): Promise<Locator> {
    // The bulb has its actions already. Ctrl+. would ask anew, and VS Code's own next look for actions cancels that.
    await this.editor.locator(".lightBulbWidget").click();
    const action = this.page.locator(".action-widget .monaco-list-row", { hasText: title });
    await action.hover({ force: true }); // the menu ignores clicks until the pointer moves
    return action;
  }

  /** Renames a file in the Explorer. */
  async renameInExplorer(name: string, typed: string): Promise<void> {
    await this.row(name).click();
    await this.press("F2");
    await this.page.locator(".explorer-item input").fill(typed);
    await this.press("Enter");
  }

  /** Presses F2, and changes a part of the name. */
  async rename(old: string | RegExp, typed: string): Promise<void> {
    await this.press("F2");
    const input = this.page.locator(".rename-box input:focus");
    await input.fill((await input.inputValue()).replace(old, typed));
    await this.press("Enter");
  }

  /** Presses Ctrl+Z, once the saves that follow a rename have ended. */
  async undo(): Promise<void> {
    // The Explorer's badge also counts files that have no tab.
    await this.page.locator('.activitybar [aria-label*="unsaved file"]').first().waitFor({ state: "hidden" });
    await this.press("Control+z");
  }

  async choose(question: string, button: string | RegExp): Promise<void> {
    await this.page.locator(".monaco-dialog-box", { hasText: question }).getByRole("button", { name: button }).click();
  }

  async openFile(name: string): Promise<void> {
    await this.press("Control+p");
    await this.input.fill(name);
    await this.pick(name);
    await this.activeTab(name);
  }

  /**
   * Waits until declog and the built-in extension have answered for the active file, and VS Code has set up what it runs on a save.
   * While an extension registers, VS Code drops the fixes of a save, and asks for suggestions again as if the user had.
   */
  async ready(): Promise<void> {
    await this.editor.locator(".codelens-decoration a").first().waitFor();
    await this.page
      .locator(".editor-group-container.active .monaco-breadcrumb-item", { hasText: "# " })
      .first()
      .waitFor();
    await this.page.waitForFunction(`performance.getEntriesByName("code/didCreateWorkbenchContributions/3").length`);
  }

  async answer(prompt: string, text: string): Promise<void> {
    await this.page.locator(".quick-input-message", { hasText: prompt }).waitFor();
    await this.input.fill(text);
    await this.input.press("Enter");
  }

  async goTo(line: number, column: number): Promise<void> {
    await this.press("Control+g");
    await this.input.fill(`:${line}:${column}`);
    await this.pick(`line ${line}`);
    await this.cursorAt(line, column);
  }

  async cursorAt(line: number, column: number): Promise<void> {
    await this.statusItem(new RegExp(`Ln ${line}, Col ${column}\\b`)).waitFor();
  }

  async append(text: string): Promise<void> {
    await this.line("").click();
    await this.press("Control+End");
    await this.page.keyboard.type(text);
  }

  async activeTab(name: string): Promise<void> {
    await this.page.locator(".editor-group-container.active .tab.active", { hasText: name }).waitFor();
  }

  async reload(): Promise<void> {
    // A window that is told which file to open restores no tabs.
    await this.page.evaluate(`history.replaceState(null, "", location.href.replace(/&payload=.*/, ""))`);
    await Promise.all([this.page.waitForEvent("load"), this.run("Developer: Reload Window")]);
  }

  git(...args: string[]): void {
    execFileSync("git", ["-c", "user.name=Tester", "-c", "user.email=tester@example.com", ...args], {
      cwd: this.root,
      stdio: "pipe",
    });
  }

  /** The text of a file on the disk, or "" if there is none. */
  read(file: string): string {
    const path = join(this.root, file);
    return existsSync(path) ? readFileSync(path, "utf8") : "";
  }

  /** Waits for a file on the disk to have a text. */
  async saved(file: string, text: string): Promise<void> {
    const deadline = Date.now() + timeoutMs;
    while (!this.read(file).includes(text)) {
      if (Date.now() > deadline) {
        throw new Error(`${file} lacks ${text}:\n${this.read(file)}`);
      }
      await setTimeout(100);
    }
  }
}
