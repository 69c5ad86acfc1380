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
