// Each question throws a CancellationError if the user dismisses it.
import * as vscode from "vscode";
import type { Log, LogRecord, Scope } from "./protocol";
import type { Server } from "./server";
import { withoutIcons, withoutLinks } from "./text";

export async function askTitle(prompt: string): Promise<string> {
  const validateInput = (title: string) => (title.trim() ? undefined : "A record needs a title.");
  return answered(await vscode.window.showInputBox({ prompt: withoutLinks(prompt), validateInput }));
}

export function pickLog(logs: Log[]): Promise<Log | undefined> {
  return pickIfSeveral("Which log?", logs, (log) => vscode.workspace.asRelativePath(vscode.Uri.parse(log.uri)));
}

export function pickKind(log: Log): Promise<string | undefined> {
  return pickIfSeveral("What kind of record?", [...new Set(log.records.map((record) => record.kind))], String);
}

export async function pickRecord(placeHolder: string, records: LogRecord[]): Promise<LogRecord> {
  const items = records.map((record) => ({
    record,
    label: withoutIcons(`${record.id} ${record.title}`),
    description: withoutIcons(vscode.workspace.asRelativePath(vscode.Uri.parse(record.uri))),
  }));
  return answered(await vscode.window.showQuickPick(items, { placeHolder, matchOnDescription: true })).record;
}

/** Asks only if several workspace folders have a log or, where none has, if there are several. */
export async function pickWorkspace(server: Server): Promise<Scope> {
  const { logs } = await server.execute("declog.records", {});
  const all = vscode.workspace.workspaceFolders ?? [];
  const withLog = all.filter((folder) =>
    logs.some((log) => vscode.workspace.getWorkspaceFolder(vscode.Uri.parse(log.uri))?.index === folder.index),
  );
  const folder = await pickIfSeveral("Which folder?", withLog.length > 0 ? withLog : all, ({ name }) => name);
  return { uri: folder?.uri.toString() ?? logs[0]?.uri };
}

async function pickIfSeveral<T>(
  placeHolder: string,
  values: readonly T[],
  name: (value: T) => string,
): Promise<T | undefined> {
  if (values.length < 2) {
    return values[0];
  }
  const items = values.map((value) => ({ value, label: withoutIcons(name(value)) }));
  return answered(await vscode.window.showQuickPick(items, { placeHolder })).value;
}

function answered<T>(answer: T | undefined): T {
  if (answer === undefined) {
    throw new vscode.CancellationError();
  }
  return answer;
}
