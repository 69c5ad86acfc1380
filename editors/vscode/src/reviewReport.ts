import * as vscode from "vscode";
import type { Location } from "vscode-languageclient";
import type { Review } from "../webview/message";
import type { Report } from "./protocol";

/** Returns a report as HTML, with the place that each of its links leads to. */
export async function render({ report, root }: Report): Promise<Review> {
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
