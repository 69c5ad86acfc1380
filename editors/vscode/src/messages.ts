import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { messageOf, withoutLinks } from "./text";

export function showError(error: unknown): void {
  void vscode.window.showErrorMessage(messageOf(error));
}

export function showMessage({ type, message }: lsp.ShowMessageParams): void {
  if (type === lsp.MessageType.Error) {
    showError(message);
  } else if (type === lsp.MessageType.Warning) {
    void vscode.window.showWarningMessage(withoutLinks(message));
  } else {
    void vscode.window.showInformationMessage(withoutLinks(message));
  }
}

/** The server asks only while something waits for the answer, so the question is a dialog. Its last choice is "no". */
export async function ask({
  message,
  actions = [],
}: lsp.ShowMessageRequestParams): Promise<lsp.MessageActionItem | null> {
  const choices = actions.map(({ title }, i) => ({ title, isCloseAffordance: i === actions.length - 1 }));
  const choice = await vscode.window.showInformationMessage(message, { modal: true }, ...choices);
  return choice ? { title: choice.title } : null;
}
