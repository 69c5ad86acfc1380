import * as vscode from "vscode";
import type { Server } from "./server";
import { counted } from "./text";

/** Counts records and problems, and shows nothing where there is no log. */
export function statusBar(server: Server): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Left);
  item.name = "declog";
  item.command = "declog.decisions.focus";
  const updates = server.onStatus(({ logs, records, errors, warnings, infos }) => {
    const problems = errors + warnings + infos;
    item.text = `$(law) ${counted(records, "record")}${problems ? `, ${counted(problems, "problem")}` : ""}`;
    item.tooltip = `declog: ${counted(errors, "error")}, ${counted(warnings, "warning")} and ${infos} info in ${counted(logs, "log")}`;
    if (logs > 0) {
      item.show();
    } else {
      item.hide();
    }
  });
  return vscode.Disposable.from(item, updates);
}
