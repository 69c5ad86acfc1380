import * as vscode from "vscode";
import { ActionCommands } from "./actionCommands";
import { avoidDoubleReports } from "./builtInValidation";
import { decisionsView, type Row } from "./decisionsView";
import { applyAction, fixWorkspace, newRecord, supersedeRecord } from "./edits";
import { LivePanel } from "./livePanel";
import { showError } from "./messages";
import { showLocations } from "./navigation";
import { pickWorkspace } from "./pickers";
import type { Scope } from "./protocol";
import { loadChanges, loadHistory, loadReview } from "./reviewReport";
import { search } from "./search";
import { Server } from "./server";
import { statusBar } from "./statusBar";

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const actions = new ActionCommands((action) => reporting(applyAction(server, action)));
  const server: Server = (running = new Server(context.extensionPath, (action) => actions.commandFor(action)));
  const assets = vscode.Uri.joinPath(context.extensionUri, "dist");
  const graph = new LivePanel(server, assets, "graph");
  const review = new LivePanel(server, assets, "review");

  context.subscriptions.push(
    actions,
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

    vscode.commands.registerCommand("declog.searchRecords", () => search(server)),
    command("declog.newRecord", () => newRecord(server)),
    command("declog.supersedeRecord", (row?: Row) => supersedeRecord(server, row?.record)),
    command("declog.fixWorkspace", () => fixWorkspace(server)),
    command("declog.showReview", async () => {
      const scope = await pickWorkspace(server);
      await review.show(titleFor("Decision Review", scope), () => loadReview(server, scope));
    }),
    // These two read git, which is too slow to repeat after each edit.
    command("declog.showHistory", async (row?: Row) => {
      const history = await loadHistory(server, row?.record);
      await review.show("Record History", () => Promise.resolve(history));
    }),
    command("declog.showChanges", async () => {
      const scope = await pickWorkspace(server);
      const changes = await loadChanges(server, scope);
      await review.show(titleFor("Decision Changes", scope), () => Promise.resolve(changes));
    }),
    // The view's toolbar passes its selected row to a command, so the graph of a record has one of its own.
    command("declog.showGraph", async () => {
      const scope = await pickWorkspace(server);
      await graph.show(titleFor("Decision Graph", scope), () => server.execute("declog.graph", scope));
    }),
    command("declog.showRecordGraph", ({ record: { id, uri, address } }: Required<Row>) =>
      graph.show(`Graph of ${id}`, () => server.execute("declog.graph", { uri, record: address })),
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
  return vscode.commands.registerCommand(name, (...args: never[]) => reporting(run(...args)));
}

function reporting(work: Promise<void>): Promise<void> {
  return work.catch((error: unknown) => {
    if (!(error instanceof vscode.CancellationError)) {
      showError(error);
    }
  });
}

/** Names the folder too, if there are several. */
function titleFor(what: string, { uri }: Scope): string {
  const several = (vscode.workspace.workspaceFolders?.length ?? 0) > 1;
  const folder = several && uri && vscode.workspace.getWorkspaceFolder(vscode.Uri.parse(uri));
  return folder ? `${what}: ${folder.name}` : what;
}
