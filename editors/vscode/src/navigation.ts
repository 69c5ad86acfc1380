import * as vscode from "vscode";
import type * as lsp from "vscode-languageclient";

/** Returns the command that opens a file with the cursor at the start of a range. */
export function openAt({ uri, range }: lsp.Location, viewColumn?: vscode.ViewColumn): Required<vscode.Command> {
  const start = toPosition(range.start);
  const options: vscode.TextDocumentShowOptions = { selection: new vscode.Range(start, start), viewColumn };
  return { title: "Open", tooltip: "", command: "vscode.open", arguments: [vscode.Uri.parse(uri), options] };
}

export async function goTo(location: lsp.Location, viewColumn?: vscode.ViewColumn): Promise<void> {
  const open = openAt(location, viewColumn);
  await vscode.commands.executeCommand(open.command, ...(open.arguments as unknown[]));
}

/** Answers a click on a code lens: jumps to one location, and peeks at several. */
export async function showLocations(uri: string, position: lsp.Position, locations: lsp.Location[]): Promise<void> {
  const targets = locations.map(
    ({ uri, range }) =>
      new vscode.Location(vscode.Uri.parse(uri), new vscode.Range(toPosition(range.start), toPosition(range.end))),
  );
  const origin = [vscode.Uri.parse(uri), toPosition(position)];
  await vscode.commands.executeCommand("editor.action.goToLocations", ...origin, targets, "peek", "No references");
}

function toPosition({ line, character }: lsp.Position): vscode.Position {
  return new vscode.Position(line, character);
}
