import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import type { PageMessage } from "../webview/message";
import { coalesce } from "./coalesce";
import { openAt } from "./navigation";
import type { Graph, GraphScope } from "./protocol";
import type { Server } from "./server";

/** The one panel that draws the log's relations, and follows edits to them. */
export class GraphPanel implements vscode.Disposable {
  private panel?: vscode.WebviewPanel;
  private scope: GraphScope = {};
  private graph: Graph = { nodes: [], edges: [] };
  private readonly updates: vscode.Disposable;

  constructor(
    private readonly server: Server,
    private readonly assets: vscode.Uri,
  ) {
    this.updates = server.onStatus(coalesce(() => this.refresh()));
  }

  async show(scope: GraphScope, title: string): Promise<void> {
    await this.load(scope);
    this.panel ??= this.createPanel();
    this.panel.title = title;
    this.panel.reveal();
  }

  dispose(): void {
    this.updates.dispose();
    this.panel?.dispose();
  }

  private async load(scope: GraphScope): Promise<void> {
    this.graph = await this.server.execute("declog.graph", scope);
    this.scope = scope;
    void this.panel?.webview.postMessage(this.graph);
  }

  private refresh(): void {
    if (this.panel?.visible) {
      // In the middle of an edit the record in question may be gone; the last drawing then stays.
      this.load(this.scope).catch(() => undefined);
    }
  }

  private createPanel(): vscode.WebviewPanel {
    const panel = vscode.window.createWebviewPanel("declog.graph", "", vscode.ViewColumn.Active, {
      enableScripts: true,
      enableFindWidget: true,
      retainContextWhenHidden: true,
      localResourceRoots: [this.assets],
    });
    panel.webview.html = page(panel.webview, this.assets);
    panel.webview.onDidReceiveMessage((message: PageMessage) => this.receive(message));
    panel.onDidChangeViewState(() => this.refresh());
    panel.onDidDispose(() => (this.panel = undefined));
    return panel;
  }

  private receive(message: PageMessage): void {
    if (message.type === "ready") {
      void this.panel?.webview.postMessage(this.graph);
      return;
    }
    const record = this.graph.nodes.find((node) => node.address === message.address);
    if (record) {
      // Away from the graph, so that both stay in sight.
      const { One, Two } = vscode.ViewColumn;
      const open = openAt(record, this.panel?.viewColumn === One ? Two : One);
      void vscode.commands.executeCommand(open.command, ...(open.arguments as unknown[]));
    }
  }
}

/** The page holds none of the log's text. That arrives in messages, and is set as text. */
function page(webview: vscode.Webview, assets: vscode.Uri): string {
  const nonce = randomUUID();
  const asset = (name: string) => webview.asWebviewUri(vscode.Uri.joinPath(assets, name)).toString();
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'nonce-${nonce}'; script-src 'nonce-${nonce}'">
    <link rel="stylesheet" nonce="${nonce}" href="${asset("graph.css")}">
  </head>
  <body>
    <main></main>
    <script nonce="${nonce}" src="${asset("graph.js")}"></script>
  </body>
</html>`;
}
