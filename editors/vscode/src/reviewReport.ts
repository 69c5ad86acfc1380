import * as vscode from "vscode";
import type { Scope } from "./protocol";
import type { Server } from "./server";

const scheme = "declog-review";

/** Shows the review report in the markdown preview, with no file behind it. */
export class ReviewReport implements vscode.Disposable {
  private readonly uri = vscode.Uri.from({ scheme, path: "/Decision review.md" });
  private readonly changes = new vscode.EventEmitter<vscode.Uri>();
  private text = 'Run "declog: Show Review Report" for a fresh report.';
  private readonly provider = vscode.workspace.registerTextDocumentContentProvider(scheme, {
    onDidChange: this.changes.event,
    provideTextDocumentContent: () => this.text,
  });

  constructor(private readonly server: Server) {}

  async show(scope: Scope): Promise<void> {
    this.text = await this.server.execute("declog.review", scope);
    this.changes.fire(this.uri);
    await vscode.commands.executeCommand("markdown.showPreview", this.uri);
  }

  dispose(): void {
    this.provider.dispose();
    this.changes.dispose();
  }
}
