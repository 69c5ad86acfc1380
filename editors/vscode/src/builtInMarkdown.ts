// VS Code asks its own markdown extension as well as declog. These keep the two from doubling or undoing each other.
import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { showError } from "./messages";

const { File, Folder, Value: Anchor } = vscode.CompletionItemKind;

export function besideBuiltInMarkdown(client: () => lsp.LanguageClient): lsp.Middleware {
  /** The places about which the other providers are being asked for references. */
  const asking = new Set<string>();

  return {
    // It outlines the headings, records included.
    provideDocumentSymbols: () => null,

    // It completes paths and anchors.
    async provideCompletionItem(document, position, context, token, next) {
      const list = await next(document, position, context, token);
      const suggestsPaths =
        vscode.extensions.getExtension("vscode.markdown-language-features") &&
        vscode.workspace.getConfiguration("markdown", document).get("suggest.paths.enabled");
      if (suggestsPaths && list && !Array.isArray(list)) {
        list.items = list.items.filter(({ kind }) => kind !== File && kind !== Folder && kind !== Anchor);
      }
      return list;
    },

    // It finds some of the same links, and marks another part of them.
    async provideReferences(document, position, options, token, next) {
      const place = `${document.uri.toString()} ${position.line} ${position.character}`;
      if (asking.has(place)) {
        return null;
      }
      const ours = await next(document, position, options, token);
      if (!ours?.length || document.languageId !== "markdown") {
        return ours;
      }
      asking.add(place);
      try {
        const command = "vscode.executeReferenceProvider";
        const theirs = await vscode.commands.executeCommand<vscode.Location[]>(command, document.uri, position);
        return ours.filter(({ uri, range }) =>
          theirs.every((other) => other.uri.path !== uri.path || !other.range.intersection(range)),
        );
      } finally {
        asking.delete(place);
      }
    },

    // An error would hand the rename to it, and it knows nothing of ids. So a refusal is shown, and changes nothing.
    async prepareRename(document, position, token) {
      const { code2ProtocolConverter: toServer, protocol2CodeConverter: fromServer } = client();
      const params = toServer.asTextDocumentPositionParams(document, position);
      try {
        const found = await client().sendRequest(lsp.PrepareRenameRequest.type, params, token);
        return found && "range" in found ? { ...found, range: fromServer.asRange(found.range) } : null;
      } catch (error) {
        refuse(error, token);
        return document.getWordRangeAtPosition(position) ?? document.lineAt(position).range;
      }
    },
    async provideRenameEdits(document, position, newName, token, next) {
      try {
        return await next(document, position, newName, token);
      } catch (error) {
        refuse(error, token);
        return new vscode.WorkspaceEdit();
      }
    },
  };
}

function refuse(error: unknown, token: vscode.CancellationToken): void {
  if (!token.isCancellationRequested) {
    showError(error);
  }
}
