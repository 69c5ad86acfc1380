import * as vscode from "vscode";
import type { Location } from "vscode-languageclient";
import type { Review } from "../webview/message";
import type { LogRecord, Report, Scope } from "./protocol";
import type { Server } from "./server";

export async function loadReview(server: Server, scope: Scope): Promise<Review> {
  return render(await server.execute("declog.review", { ...scope, withRoot: true }));
}

export async function loadChanges(server: Server, scope: Scope): Promise<Review> {
  return render(await server.execute("declog.diff", scope));
}

/** Loads the history of a record, or else of the one at the cursor. */
export async function loadHistory(server: Server, record?: LogRecord): Promise<Review> {
  const editor = vscode.window.activeTextEditor;
  const { line = 0, character = 0 } = editor?.selection.active ?? {};
  const argument = record
    ? { uri: record.uri, record: record.address }
    : { uri: editor?.document.uri.toString(), position: { line, character } };
  return render(await server.execute("declog.history", argument));
}

/** Returns a report as HTML, with the place that each of its links leads to. */
async function render({ report, root }: Report): Promise<Review> {
  const targets = new Set(Array.from(report.matchAll(/[^\\]\]\(([^\s()]+)\)/g), ([, target = ""]) => target));
  const places = await Promise.all([...targets].map((target) => locate(root, target)));
  return {
    html: await vscode.commands.executeCommand<string>("markdown.api.render", report),
    places: places.filter((place) => place !== undefined),
  };
}

/** Reads a link's destination as PATH or PATH#LLINE, if there is such a file under the root. */
async function locate(root: string, written: string): Promise<{ target: string; location: Location } | undefined> {
  let target: string;
  try {
    target = decodeURIComponent(written);
  } catch {
    return undefined; // the log's own text, in a code span
  }
  const [, path = target, line = "1"] = /^(.+)#L(\d+)$/.exec(target) ?? [];
  if (path.split(/[/\\]/).includes("..")) {
    return undefined;
  }
  const uri = vscode.Uri.joinPath(vscode.Uri.parse(root), path);
  const type = await vscode.workspace.fs.stat(uri).then(
    ({ type }) => type,
    () => undefined,
  );
  const start = { line: Math.max(Number(line) - 1, 0), character: 0 };
  const location = { uri: uri.toString(), range: { start, end: start } };
  return type === vscode.FileType.File ? { target, location } : undefined;
}
