// The commands that show a page.
import * as vscode from "vscode";
import { ResponseError } from "vscode-languageclient/node";
import type { Subject } from "../webview/message";
import { LivePanel, type Page } from "./livePanel";
import { titleFor } from "./names";
import { pickRecord, pickWorkspace } from "./pickers";
import type { LogRecord } from "./protocol";
import { render } from "./reviewReport";
import type { Server } from "./server";

export function pages(server: Server, assets: vscode.Uri, subscriptions: vscode.Disposable[]) {
  function panel<Content>(kind: Page<Content>): LivePanel<Content> {
    const made = new LivePanel(server, assets, kind);
    subscriptions.push(made);
    return made;
  }
  const graph = panel({
    viewType: "declog.graph",
    script: "graph",
    async load({ uri, record }) {
      const { nodes, edges } = await server.execute("declog.graph", { uri, record });
      const pathOf = (log: string) => vscode.workspace.asRelativePath(vscode.Uri.parse(log), false);
      return { edges, nodes: nodes.map((node) => ({ ...node, log: pathOf(node.log) })) };
    },
  });
  const review = panel({
    viewType: "declog.review",
    script: "review",
    load: ({ uri }) => server.execute("declog.review", { uri, withRoot: true }).then(render),
  });
  const changes = panel({
    viewType: "declog.changes",
    script: "review",
    load: ({ uri }) => server.execute("declog.diff", { uri }).then(render),
  });
  const history = panel({
    viewType: "declog.history",
    script: "review",
    load: ({ uri, record }) => server.execute("declog.history", { uri, record }).then(render),
    followsOnlyGit: true,
  });

  async function ofFolder(what: string): Promise<Subject> {
    const { uri } = await pickWorkspace(server);
    return { title: titleFor(what, uri), uri };
  }
  return {
    showGraph: async () => graph.show(await ofFolder("Decision Graph")),
    showReview: async () => review.show(await ofFolder("Decision Review")),
    showChanges: async () => changes.show(await ofFolder("Decision Changes")),
    async showRecordGraph(record?: LogRecord) {
      record ??= await pickRecord(server, "Whose graph?", { ifNone: "There are no records yet." });
      await graph.show(ofRecord("Graph", record));
    },
    async showHistory(record?: LogRecord) {
      const here = record ? undefined : await historyAtCursor(server);
      record ??= here?.record ?? (await pickRecord(server, "Whose history?", { ifNone: "There are no records yet." }));
      await history.show(ofRecord("History", record), here && (await render(here)));
    },
  };
}

function ofRecord(what: string, { id, uri, address }: LogRecord): Subject {
  return { title: `${what} of ${id}`, uri, record: address };
}

async function historyAtCursor(server: Server) {
  const editor = vscode.window.activeTextEditor;
  if (!editor || !vscode.workspace.getWorkspaceFolder(editor.document.uri)) {
    return undefined;
  }
  const { line, character } = editor.selection.active;
  try {
    return await server.execute("declog.history", {
      uri: editor.document.uri.toString(),
      position: { line, character },
    });
  } catch (error) {
    if (error instanceof ResponseError && (error.data as { needs?: string } | undefined)?.needs === "record") {
      return undefined;
    }
    throw error;
  }
}
