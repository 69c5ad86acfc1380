import * as vscode from "vscode";
import type { Location } from "vscode-languageclient";
import type { Review } from "../webview/message";
import type { Scope } from "./protocol";
import type { Server } from "./server";

/** Returns the review report as HTML, with the place that each of its paths means. */
export async function loadReview(server: Server, scope: Scope): Promise<Review> {
  const { report, root } = await server.execute("declog.review", { ...scope, withRoot: true });
  const spans = new Set(Array.from(report.matchAll(/`([^`\n]+)`/g), ([, text = ""]) => text));
  const places = await Promise.all([...spans].map(async (text) => [text, await locate(root, text)] as const));
  return {
    html: await vscode.commands.executeCommand<string>("markdown.api.render", report),
    places: places.flatMap(([text, location]) => (location ? [{ text, location }] : [])),
  };
}

/** Reads a text as PATH or PATH:LINE, if there is such a file under the root. */
async function locate(root: string, text: string): Promise<Location | undefined> {
  const [, path = text, line = "1"] = /^(.+):(\d+)$/.exec(text) ?? [];
  if (path.split(/[/\\]/).includes("..")) {
    return undefined;
  }
  const uri = vscode.Uri.joinPath(vscode.Uri.parse(root), path);
  const type = await vscode.workspace.fs.stat(uri).then(
    ({ type }) => type,
    () => undefined,
  );
  const start = { line: Math.max(Number(line) - 1, 0), character: 0 };
  return type === vscode.FileType.File ? { uri: uri.toString(), range: { start, end: start } } : undefined;
}
