// What folders and logs are called, so that two of a kind can be told apart.
import * as vscode from "vscode";

/** A folder's name or, if another has that too, as much of its path as sets it apart. */
export function folderName(folder: vscode.WorkspaceFolder): string {
  const twins = (vscode.workspace.workspaceFolders ?? []).filter(({ name }) => name === folder.name);
  if (twins.length < 2) {
    return folder.name;
  }
  const tail = ({ uri }: vscode.WorkspaceFolder, length: number) => uri.path.split("/").slice(-length).join("/");
  let length = 1;
  while (tail(folder, length) !== folder.uri.path && new Set(twins.map((f) => tail(f, length))).size < twins.length) {
    length++;
  }
  return tail(folder, length);
}

/** The path of a file or a log, from its workspace folder, which is named if there are several. */
export function placeName(place: string): string {
  const uri = vscode.Uri.parse(place);
  const folder = vscode.workspace.getWorkspaceFolder(uri);
  if (!folder) {
    return uri.fsPath;
  }
  if (folder.uri.path === uri.path) {
    return folderName(folder);
  }
  const path = vscode.workspace.asRelativePath(uri, false);
  return hasSeveralFolders() ? `${folderName(folder)}/${path}` : path;
}

/** The title of a page about a workspace folder. */
export function titleFor(what: string, uri?: string): string {
  const folder = hasSeveralFolders() && uri && vscode.workspace.getWorkspaceFolder(vscode.Uri.parse(uri));
  return folder ? `${what}: ${folderName(folder)}` : what;
}

function hasSeveralFolders(): boolean {
  return (vscode.workspace.workspaceFolders?.length ?? 0) > 1;
}
