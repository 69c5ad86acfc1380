// Each question throws a CancellationError if the user dismisses it.
import * as vscode from "vscode";
import { folderName, placeName } from "./names";
import type { Log, LogRecord, Scope } from "./protocol";
import type { Server } from "./server";
import { nameOf, withoutIcons, withoutLinks } from "./text";

/** A page that has just loaded takes the focus, and would dismiss a question that the user has not yet seen. */
export const staysOpen = { ignoreFocusOut: true };

export async function ask(prompt: string, validateInput?: (answer: string) => string | undefined): Promise<string> {
  return answered(await vscode.window.showInputBox({ prompt: withoutLinks(prompt), validateInput, ...staysOpen }));
}

export function askTitle(prompt: string): Promise<string> {
  return ask(prompt, (title) => (title.trim() ? undefined : "A record needs a title."));
}

/** Asks where a new record goes: in one of the logs, or in a new one for a folder that has none. */
export async function pickPlace(server: Server): Promise<Scope & { log?: string; kind?: string }> {
  const { logs } = await server.execute("declog.records", {});
  const bare = (vscode.workspace.workspaceFolders ?? []).filter((folder) => !hasLog(folder, logs));
  const place = await pickIfSeveral("Which log?", [...logs, ...bare], (place) =>
    "records" in place ? placeName(place.uri) : `A new log in ${folderName(place)}`,
  );
  if (!place || !("records" in place)) {
    return { uri: place?.uri.toString() ?? vscode.window.activeTextEditor?.document.uri.toString() };
  }
  const kinds = [...new Set(place.records.map((record) => record.kind))];
  const kind = await pickIfSeveral("What kind of record?", kinds, String);
  // In a log that is split by topic, the record goes where the user is.
  const files = place.files[kind ?? ""] ?? [];
  const open = vscode.window.activeTextEditor?.document.uri.toString();
  const file =
    files.find(({ uri }) => vscode.Uri.parse(uri).toString() === open) ??
    (await pickIfSeveral("Which file?", files, ({ uri }) => placeName(uri)));
  return { uri: place.uri, log: (file ?? place).path, kind };
}

/** Whether a folder holds a log, or is inside one. */
function hasLog(folder: vscode.WorkspaceFolder, logs: Log[]): boolean {
  return logs.some((log) => {
    const uri = vscode.Uri.parse(log.uri);
    return (
      vscode.workspace.getWorkspaceFolder(uri)?.index === folder.index || folder.uri.path.startsWith(`${uri.path}/`)
    );
  });
}

export async function pickRecord(
  server: Server,
  placeHolder: string,
  { only = () => true, ifNone }: { only?: (record: LogRecord) => boolean; ifNone: string },
): Promise<LogRecord> {
  const { logs } = await server.execute("declog.records", {});
  const records = logs.flatMap((log) => log.records).filter(only);
  if (records.length === 0) {
    void vscode.window.showInformationMessage(ifNone);
    throw new vscode.CancellationError();
  }
  const items = records.map((record) => ({
    record,
    label: withoutIcons(nameOf(record)),
    description: withoutIcons(placeName(record.uri)),
  }));
  const options = { placeHolder, matchOnDescription: true, ...staysOpen };
  return answered(await vscode.window.showQuickPick(items, options)).record;
}

/** Asks only if several workspace folders have a log or, where none has, if there are several. */
export async function pickWorkspace(server: Server): Promise<Scope> {
  const { logs } = await server.execute("declog.records", {});
  const all = vscode.workspace.workspaceFolders ?? [];
  const withLog = all.filter((folder) => hasLog(folder, logs));
  const folder = await pickIfSeveral("Which folder?", withLog.length > 0 ? withLog : all, folderName);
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
  return answered(await vscode.window.showQuickPick(items, { placeHolder, ...staysOpen })).value;
}

function answered<T>(answer: T | undefined): T {
  if (answer === undefined) {
    throw new vscode.CancellationError();
  }
  return answer;
}
