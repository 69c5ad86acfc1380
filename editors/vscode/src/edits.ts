// The commands that change the log. The server makes the edits.
import * as vscode from "vscode";
import { askTitle, pickKind, pickLog, pickRecord, pickWorkspace } from "./pickers";
import type { LogRecord } from "./protocol";
import type { Server } from "./server";
import { counted } from "./text";

export async function newRecord(server: Server): Promise<void> {
  const log = await pickLog((await server.execute("declog.records", {})).logs);
  const place = log ? { uri: log.uri, log: log.path, kind: await pickKind(log) } : await pickWorkspace(server);
  await server.execute("declog.new", { ...place, title: await askTitle("Title of the new record") });
}

export async function supersedeRecord(server: Server, old?: LogRecord): Promise<void> {
  if (!old) {
    const { logs } = await server.execute("declog.records", {});
    const inForce = logs.flatMap((log) => log.records).filter((record) => record.state === "in-force");
    old = await pickRecord("Which record is superseded?", inForce);
  }
  const title = await askTitle(`Title of the record that supersedes ${old.id}`);
  await server.execute("declog.new", { uri: old.uri, supersedes: old.address, title });
}

export async function fixWorkspace(server: Server): Promise<void> {
  const { fixed, files } = await server.execute("declog.fixAll", await pickWorkspace(server));
  if (fixed === 0) {
    void vscode.window.showInformationMessage("Nothing has a safe fix.");
    return;
  }
  const message = `Fixed ${counted(fixed, "problem")} in ${counted(files.length, "file")}.`;
  if (await vscode.window.showInformationMessage(message, "Save")) {
    await Promise.all(files.map((file) => vscode.workspace.save(vscode.Uri.parse(file))));
  }
}
