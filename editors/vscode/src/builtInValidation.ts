import * as vscode from "vscode";
import type { Server } from "./server";

const keptBoth = "keptBuiltInValidation";

/** VS Code's own link check is off by default. Where it is on beside a log, this offers to turn it off. */
export function avoidDoubleReports(server: Server, workspaceState: vscode.Memento): vscode.Disposable {
  const firstLog = server.onStatus(({ logs }) => {
    if (logs > 0) {
      firstLog.dispose();
      void offer(workspaceState);
    }
  });
  return firstLog;
}

async function offer(workspaceState: vscode.Memento): Promise<void> {
  const validation = vscode.workspace.getConfiguration("markdown.validate", null);
  if (!validation.get("enabled") || workspaceState.get(keptBoth) || !vscode.workspace.workspaceFolders) {
    return;
  }
  const choice = await vscode.window.showInformationMessage(
    "markdown.validate.enabled is on, so a dead link in the decision log is reported by both VS Code and declog.",
    "Turn It Off Here",
    "Keep Both",
  );
  if (choice === "Turn It Off Here") {
    await validation.update("enabled", false, vscode.ConfigurationTarget.Workspace);
  } else if (choice === "Keep Both") {
    await workspaceState.update(keptBoth, true);
  }
}
