import * as vscode from "vscode";
import { ActionCommands } from "./actionCommands";
import { avoidDoubleReports } from "./builtInValidation";
import { decisionsView, type Row } from "./decisionsView";
import { applyAction, fixWorkspace, newRecord, supersedeRecord } from "./edits";
import { showError } from "./messages";
import { showLocations } from "./navigation";
import { pages } from "./pages";
import { search, why } from "./search";
import { Server } from "./server";
import { statusBar } from "./statusBar";

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const actions = new ActionCommands((action) => reporting(applyAction(server, action)));
  const server: Server = (running = new Server(context.extensionPath, (action) => actions.commandFor(action)));
  const show = pages(server, vscode.Uri.joinPath(context.extensionUri, "dist"), context.subscriptions);

  context.subscriptions.push(
    actions,
    decisionsView(server),
    statusBar(server),
    avoidDoubleReports(server, context.workspaceState),
    server.onStatus(({ logs }) => vscode.commands.executeCommand("setContext", "declog.hasLog", logs > 0)),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("declog.path") || change.affectsConfiguration("declog.sourceFiles")) {
        void server.restart();
      }
    }),

    vscode.commands.registerCommand("declog.searchRecords", () => search(server)),
    command("declog.showWhy", () => why(server)),
    command("declog.newRecord", () => newRecord(server)),
    command("declog.supersedeRecord", (row?: Row) => supersedeRecord(server, row?.record)),
    command("declog.fixWorkspace", () => fixWorkspace(server)),
    command("declog.showReview", () => show.showReview()),
    command("declog.showHistory", (row?: Row) => show.showHistory(row?.record)),
    command("declog.showChanges", () => show.showChanges()),
    // The view's toolbar passes its selected row to a command, so the graph of a record has one of its own.
    command("declog.showGraph", () => show.showGraph()),
    command("declog.showRecordGraph", (row?: Row) => show.showRecordGraph(row?.record)),
    command("declog.showLocations", showLocations),
    command("declog.restart", () => server.restart()),
  );
  void server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}

function command(name: string, run: (...args: never[]) => Promise<void>): vscode.Disposable {
  return vscode.commands.registerCommand(name, (...args: never[]) => reporting(run(...args)));
}

function reporting(work: Promise<void>): Promise<void> {
  return work.catch((error: unknown) => {
    if (!(error instanceof vscode.CancellationError)) {
      showError(error);
    }
  });
}
