import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import type { PageMessage, Update } from "../webview/message";
import { coalesce } from "./coalesce";
import { openAt } from "./navigation";
import type { Server } from "./server";

/** A page that shows something about the log, and follows edits. `name` is that of its script and its styles. */
export class LivePanel<Content> implements vscode.Disposable {
  private panel?: vscode.WebviewPanel;
  private load?: () => Promise<Content>;
  private shown?: Update<Content>;
  /** Counts the loads, so that a slow one cannot replace a later one. */
  private loads = 0;
  private readonly updates: vscode.Disposable;

  constructor(
    server: Server,
    private readonly assets: vscode.Uri,
    private readonly name: "graph" | "review",
  ) {
    this.updates = server.onStatus(coalesce(() => this.refresh()));
  }

  /** Shows what `load` gives, in place of what was shown before. */
  async show(title: string, load: () => Promise<Content>): Promise<void> {
    const content = await load();
    this.load = load;
    this.post({ subject: ++this.loads, content });
    this.panel ??= this.createPanel();
    this.panel.title = title;
    this.panel.reveal();
  }

  dispose(): void {
    this.updates.dispose();
    this.panel?.dispose();
  }

  private refresh(): void {
    if (!this.panel?.visible) {
      return;
    }
    const turn = ++this.loads;
    this.load?.().then(
      (content) => turn === this.loads && this.shown && this.post({ subject: this.shown.subject, content }),
      // In the middle of an edit the record in question may be gone; the last drawing then stays.
      () => undefined,
    );
  }

  private post(update: Update<Content>): void {
    this.shown = update;
    void this.panel?.webview.postMessage(update);
  }

  private createPanel(): vscode.WebviewPanel {
    const panel = vscode.window.createWebviewPanel(`declog.${this.name}`, "", vscode.ViewColumn.Active, {
      enableScripts: true,
      enableFindWidget: true,
      retainContextWhenHidden: true,
      localResourceRoots: [this.assets],
    });
    panel.webview.html = this.page(panel.webview);
    panel.webview.onDidReceiveMessage((message: PageMessage) => this.receive(message));
    panel.onDidChangeViewState(() => this.refresh());
    panel.onDidDispose(() => (this.panel = undefined));
    return panel;
  }

  private receive(message: PageMessage): void {
    if (message.type === "ready") {
      void this.panel?.webview.postMessage(this.shown);
      return;
    }
    // Away from the page, so that both stay in sight.
    const { One, Two } = vscode.ViewColumn;
    const open = openAt(message.location, this.panel?.viewColumn === One ? Two : One);
    void vscode.commands.executeCommand(open.command, ...(open.arguments as unknown[]));
  }

  /** The page holds none of the log's text, which arrives in messages. */
  private page(webview: vscode.Webview): string {
    const nonce = randomUUID();
    const asset = (extension: string) =>
      webview.asWebviewUri(vscode.Uri.joinPath(this.assets, `${this.name}.${extension}`)).toString();
    return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'nonce-${nonce}'; script-src 'nonce-${nonce}'">
    <link rel="stylesheet" nonce="${nonce}" href="${asset("css")}">
  </head>
  <body>
    <main></main>
    <script nonce="${nonce}" src="${asset("js")}"></script>
  </body>
</html>`;
  }
}
