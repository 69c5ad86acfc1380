// The commands that change the log. The server makes the edits.
import * as vscode from "vscode";
import { ask, askTitle, pickPlace, pickRecord, pickWorkspace } from "./pickers";
import type { Action, LogRecord } from "./protocol";
import type { Server } from "./server";
import { counted } from "./text";

export async function newRecord(server: Server): Promise<void> {
  const place = await pickPlace(server);
  const title = await askTitle("Title of the new record");
  await save(await server.execute("declog.new", { ...place, title }));
}

export async function supersedeRecord(server: Server, old?: LogRecord): Promise<void> {
  old ??= await pickRecord(server, "Which record is superseded?", {
    only: (record) => record.canSupersede,
    ifNone: "No decision is in force, so there is nothing to supersede.",
  });
  const title = await askTitle(`Title of the record that supersedes ${old.id}`);
  await save(await server.execute("declog.new", { uri: old.uri, supersedes: old.address, title }));
}

export async function fixWorkspace(server: Server): Promise<void> {
  const { fixed, files } = await server.execute("declog.fixAll", await pickWorkspace(server));
  await save({ files });
  void vscode.window.showInformationMessage(
    fixed ? `Fixed ${counted(fixed, "problem")} in ${counted(files.length, "file")}.` : "Nothing has a safe fix.",
  );
}

export async function applyAction(server: Server, action: Action): Promise<void> {
  const answer = action.prompt ? await ask(action.prompt) : "";
  const { files } = await server.execute("declog.apply", { ...action, answer });
  // As with VS Code's own code actions, a change within the open file is left for the user to save.
  if (files.some((file) => file !== action.uri)) {
    await save({ files });
  }
}

/** A change is whole only with all its files, so none is left to be forgotten or discarded by itself. */
async function save({ files }: { files: string[] }): Promise<void> {
  const saves = files.map(async (file) => (await vscode.workspace.openTextDocument(vscode.Uri.parse(file))).save());
  await Promise.all(saves);
}
