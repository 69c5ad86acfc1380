import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";
import type { Executable } from "vscode-languageclient/node";

const probeTimeoutMs = 20_000;

/** Returns how to run the server, having seen that it runs. Throws a message for the user if not. */
export async function findServer(extensionPath: string): Promise<Executable> {
  const configured = vscode.workspace.getConfiguration("declog").get<string>("path", "");
  const bundled = join(extensionPath, "dist", process.platform === "win32" ? "declog.exe" : "declog");
  const command = configured.replace(/^~(?=[/\\])/, homedir) || bundled;
  // Anywhere but the workspace, where a relative path, or any name on Windows, would find its files.
  const cwd = extensionPath;
  try {
    await promisify(execFile)(command, ["version"], { cwd, timeout: probeTimeoutMs });
  } catch (cause) {
    const problem = (cause as NodeJS.ErrnoException).code === "ENOENT" ? "was not found" : "does not run";
    const remedy = configured
      ? "Correct the declog.path setting, or clear it to use the bundled server."
      : `Install the extension built for ${process.platform}-${process.arch}, or name a binary in declog.path.`;
    throw new Error(`The declog server ${command} ${problem}. ${remedy}`, { cause });
  }
  return { command, args: ["serve"], options: { cwd } };
}
