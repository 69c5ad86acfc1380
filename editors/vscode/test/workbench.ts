import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import type { FrameLocator, Locator, Page } from "playwright-core";

export const timeoutMs = 90_000;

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
    return this.page.frameLocator("iframe.webview.ready").frameLocator("#active-frame");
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
    await this.page.locator(".quick-input-box input").fill(`>${command}`);
    await this.pick(command);
  }

  async pick(label: string): Promise<void> {
    await this.page.locator(".quick-input-list .monaco-list-row", { hasText: label }).first().click();
  }

  /**
   * Chooses a code action that asks a question. If VS Code fetches the actions again while their menu is
   * open, as it does when another extension starts, it loses the chosen one's command; this then chooses again.
   */
  async runPromptingAction(title: string, attempts = 5): Promise<void> {
    await this.press("Control+.");
    const action = this.page.locator(".action-widget .monaco-list-row", { hasText: title });
    await action.hover({ force: true }); // the menu ignores clicks until the pointer moves
    await action.click();
    const lost = this.notification("Actual command not found");
    await this.page.locator(".quick-input-message:visible").or(lost).waitFor();
    if (attempts > 1 && (await lost.isVisible())) {
      await this.run("Notifications: Clear All Notifications");
      await lost.waitFor({ state: "detached" });
      await this.runPromptingAction(title, attempts - 1);
    }
  }

  async answer(prompt: string, text: string): Promise<void> {
    await this.page.locator(".quick-input-message", { hasText: prompt }).waitFor();
    await this.page.locator(".quick-input-box input").fill(text);
    await this.press("Enter");
  }

  async goTo(line: number, column: number): Promise<void> {
    await this.press("Control+g");
    await this.page.locator(".quick-input-box input").fill(`:${line}:${column}`);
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

  /** Waits for a file on the disk to have a text, and calls `retry` for as long as it has not. */
  async saved(file: string, text: string, retry?: () => Promise<void>): Promise<void> {
    const read = () => readFileSync(join(this.root, file), "utf8");
    const deadline = Date.now() + timeoutMs;
    while (!read().includes(text)) {
      if (Date.now() > deadline) {
        throw new Error(`${file} lacks ${text}:\n${read()}`);
      }
      await retry?.();
      await setTimeout(100);
    }
  }
}
