import { randomUUID } from "node:crypto";
import * as vscode from "vscode";
import type { PageMessage, Subject, Update } from "../webview/message";
import { coalesce } from "./coalesce";
import { goTo } from "./navigation";
import type { Server } from "./server";
import { messageOf } from "./text";

/** A kind of page. Each has a tab of its own. */
export interface Page<Content> {
  viewType: string;
  /** The name of its script and its styles. */
  script: "graph" | "review";
  load(subject: Subject): Promise<Content>;
  /** Set for a page that is too slow to load after each edit. */
  followsOnlyGit?: boolean;
}

/** A tab that shows something about the log. It follows edits and git, and comes back after a reload. */
export class LivePanel<Content> implements vscode.Disposable {
  private panel?: vscode.WebviewPanel;
  private subject?: Subject;
  private shown?: Update<Content>;
  private stale = false;
  private loading = false;
  private readonly registrations: vscode.Disposable;

  constructor(
    server: Server,
    private readonly assets: vscode.Uri,
    private readonly kind: Page<Content>,
  ) {
    let checkouts = 0;
    const refreshSoon = coalesce(() => void this.refresh());
    this.registrations = vscode.Disposable.from(
      server.onStatus((status) => {
        this.stale ||= !kind.followsOnlyGit || status.checkouts !== checkouts || !this.shown?.content;
        checkouts = status.checkouts;
        refreshSoon();
      }),
      vscode.window.registerWebviewPanelSerializer(kind.viewType, {
        deserializeWebviewPanel: (panel, subject?: Subject) => {
          // VS Code restores a tab only when it is first seen, which may be after another was opened.
          if (this.panel || !subject) {
            panel.dispose();
          } else {
            [this.subject, this.stale] = [subject, true];
            this.adopt(panel);
          }
          return this.refresh();
        },
      }),
    );
  }

  /** Shows a subject in place of the last one. */
  async show(subject: Subject, content?: Content): Promise<void> {
    content ??= await this.kind.load(subject);
    this.subject = subject;
    this.post({ subject, content });
    const options = { enableFindWidget: true, retainContextWhenHidden: true };
    const panel =
      this.panel ??
      this.adopt(vscode.window.createWebviewPanel(this.kind.viewType, "", vscode.ViewColumn.Active, options));
    panel.title = subject.title;
    panel.reveal();
  }

  /** The tab stays, for the next window to restore. */
  dispose(): void {
    this.registrations.dispose();
  }

  private async refresh(): Promise<void> {
    while (this.stale && !this.loading && this.panel?.visible && this.subject) {
      const subject = this.subject;
      [this.stale, this.loading] = [false, true];
      const update = await this.kind.load(subject).then(
        (content) => ({ subject, content }),
        (error: unknown) => ({ subject, failure: messageOf(error) }),
      );
      this.loading = false;
      if (subject === this.subject) {
        this.post(update);
      }
    }
  }

  private post(update: Update<Content>): void {
    this.shown = update;
    void this.panel?.webview.postMessage(update);
  }

  private adopt(panel: vscode.WebviewPanel): vscode.WebviewPanel {
    panel.webview.options = { enableScripts: true, localResourceRoots: [this.assets] };
    panel.webview.html = this.page(panel.webview);
    panel.webview.onDidReceiveMessage((message: PageMessage) => this.receive(message));
    panel.onDidChangeViewState(() => this.refresh());
    panel.onDidDispose(() => (this.panel = undefined));
    return (this.panel = panel);
  }

  private receive(message: PageMessage): void {
    if (message.type === "ready") {
      if (this.shown) {
        this.post(this.shown);
      }
      return;
    }
    // Away from the page, so that both stay in sight.
    const { One, Two } = vscode.ViewColumn;
    void goTo(message.location, this.panel?.viewColumn === One ? Two : One);
  }

  /** The page holds none of the log's text, which arrives in messages. */
  private page(webview: vscode.Webview): string {
    const nonce = randomUUID();
    const asset = (extension: string) =>
      webview.asWebviewUri(vscode.Uri.joinPath(this.assets, `${this.kind.script}.${extension}`)).toString();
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
