import * as vscode from "vscode";
import { avoidDoubleReports } from "./builtInValidation";
import { decisionsView, type Row } from "./decisionsView";
import { fixWorkspace, newRecord, supersedeRecord } from "./edits";
import { GraphPanel } from "./graphPanel";
import { showLocations } from "./navigation";
import { pickWorkspace } from "./pickers";
import { ReviewReport } from "./reviewReport";
import { Server, showError } from "./server";
import { statusBar } from "./statusBar";

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const server = (running = new Server(context.extensionPath));
  const graph = new GraphPanel(server, vscode.Uri.joinPath(context.extensionUri, "dist"));
  const review = new ReviewReport(server);

  context.subscriptions.push(
    graph,
    review,
    decisionsView(server),
    statusBar(server),
    avoidDoubleReports(server, context.workspaceState),
    server.onStatus(({ logs }) => vscode.commands.executeCommand("setContext", "declog.hasLog", logs > 0)),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("declog.path") || change.affectsConfiguration("declog.sourceFiles")) {
        void server.restart();
      }
    }),

    command("declog.newRecord", () => newRecord(server)),
    command("declog.supersedeRecord", (row?: Row) => supersedeRecord(server, row?.record)),
    command("declog.fixWorkspace", () => fixWorkspace(server)),
    command("declog.showReview", async () => review.show(await pickWorkspace(server))),
    command("declog.showGraph", async (row?: Row) =>
      row?.record
        ? graph.show({ uri: row.record.uri, record: row.record.address }, `Graph of ${row.record.id}`)
        : graph.show(await pickWorkspace(server), "Decision Graph"),
    ),
    command("declog.showLocations", showLocations),
    command("declog.restart", () => server.restart()),
  );
  void server.restart();
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}

function command(name: string, run: (...args: never[]) => Promise<void>): vscode.Disposable {
  return vscode.commands.registerCommand(name, (...args: never[]) =>
    run(...args).catch((error: unknown) => {
      if (!(error instanceof vscode.CancellationError)) {
        showError(error);
      }
    }),
  );
}
