import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { messageOf, withoutLinks } from "./text";

export function showError(error: unknown): void {
  void vscode.window.showErrorMessage(messageOf(error));
}

/** About what one line of a notification holds. VS Code cuts off the rest, unless there is a button. */
const lineLength = 55;

export function showMessage({ type, message }: lsp.ShowMessageParams): void {
  const text = withoutLinks(message).replaceAll("\n", " · ");
  const buttons = text.length > lineLength ? ["OK"] : [];
  if (type === lsp.MessageType.Error) {
    showError(message);
  } else if (type === lsp.MessageType.Warning) {
    void vscode.window.showWarningMessage(text, ...buttons);
  } else {
    void vscode.window.showInformationMessage(text, ...buttons);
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
