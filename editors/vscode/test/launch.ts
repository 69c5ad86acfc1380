import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import { startCodeServer, writeFile } from "./codeServer";
import { timeoutMs, Workbench } from "./workbench";

export interface Scene {
  /** The folder to copy as the first of the workspace's two. */
  from?: string;
  /** Files to write into the copy or, under ../other, into the second folder. */
  files?: Record<string, string>;
  /** The second folder's path from the first one's parent. */
  other?: string;
  /** The file to open. */
  file: string;
  /** The machine's settings, and the workspace's. */
  settings?: object;
  workspaceSettings?: object;
}

export interface VSCode {
  /** Opens a window on a fresh workspace. */
  open(scene: Scene): Promise<Workbench>;
  quit(): Promise<void>;
}

export function findChromium(): string {
  const candidates = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const found = candidates.find(existsSync);
  if (!found) {
    throw new Error("chromium is not on the path.");
  }
  return found;
}

/** Starts VS Code, as code-server in Chromium, with the packaged extension installed. */
export async function launch(): Promise<VSCode> {
  const executablePath = findChromium();
  const scratch = mkdtempSync(join(tmpdir(), "declog-"));
  const server = await startCodeServer(join(scratch, "home"));
  const args = ["--disable-gpu"]; // an emulated one costs more than it saves
  const browser = await chromium.launch({ executablePath, args }).catch(async (error: unknown) => {
    await server.stop();
    throw error;
  });
  // One profile for every window, so that the workbench is fetched and compiled once.
  const profile = await browser.newContext({ viewport: { width: 1280, height: 800 } });

  return {
    async open({ from, files = {}, other = "other", file, settings = {}, workspaceSettings = {} }) {
      const root = join(mkdtempSync(join(scratch, "workspace-")), basename(from ?? "empty"));
      [root, join(root, "..", other)].forEach((folder) => mkdirSync(join(folder, ".git"), { recursive: true }));
      const workspace = join(root, "../both.code-workspace");
      writeFile(workspace, JSON.stringify({ folders: [{ path: root }, { path: other }], settings: workspaceSettings }));
      if (from) {
        cpSync(from, root, { recursive: true });
      }
      Object.entries(files).forEach(([name, text]) => writeFile(join(root, name), text));
      server.configure(settings);

      const page = await profile.newPage();
      page.setDefaultTimeout(timeoutMs);
      const payload = JSON.stringify([["openFile", `vscode-remote://${server.authority}${join(root, file)}`]]);
      await page.goto(`http://${server.authority}/?${new URLSearchParams({ workspace, payload }).toString()}`);
      // A window may start before it can read a new workspace's file, and then has no folders until it loads again.
      const folder = page.getByRole("treeitem", { name: basename(other), exact: true }).first();
      const shown = folder.or(page.getByText("not yet added a folder")).first();
      await shown.waitFor();
      while (!(await folder.isVisible())) {
        await page.reload();
        await shown.waitFor();
      }
      return new Workbench(page, root);
    },
    async quit() {
      await browser.close();
      await server.stop();
      rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
