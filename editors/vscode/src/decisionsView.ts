import * as vscode from "vscode";
import { type Diagnostic, DiagnosticSeverity } from "vscode-languageclient/node";
import { coalesce } from "./coalesce";
import { placeName } from "./names";
import { openAt } from "./navigation";
import type { Log, LogRecord, PlacedProblem, State } from "./protocol";
import type { Server } from "./server";
import { counted, nameOf, summary } from "./text";

const { None, Collapsed, Expanded } = vscode.TreeItemCollapsibleState;

const groups: { state: State; label: string; icon: string }[] = [
  { state: "open", label: "Open", icon: "question" },
  { state: "in-force", label: "In force", icon: "pass" },
  { state: "ended", label: "Ended", icon: "circle-slash" },
  { state: "unknown", label: "Unknown status", icon: "circle-large-outline" },
];

/** A row of the view. The commands of its context menu receive it. */
export interface Row extends vscode.TreeItem {
  children?: () => Row[];
  record?: LogRecord;
}

/** Lists the doubts, then the logs, their records by state, and each record's problems. The other problems come last. */
export function decisionsView(server: Server): vscode.Disposable {
  // A server that has stopped has already said so.
  const list = () => server.execute("declog.records", {}).catch(() => ({ logs: [], doubts: [], others: [] }));
  const changes = new vscode.EventEmitter<undefined>();
  let shown = "";
  const view = vscode.window.createTreeView<Row>("declog.decisions", {
    treeDataProvider: {
      onDidChangeTreeData: changes.event,
      getTreeItem: (row) => row,
      getChildren: async (row) => {
        if (row) {
          return row.children?.();
        }
        const listed = await list();
        const { logs, doubts, others } = listed;
        shown = JSON.stringify(listed);
        return [
          ...(doubts.length > 0 ? [doubtsRow(doubts)] : []),
          ...logs.map(logRow),
          ...(others.length > 0 ? [othersRow(others)] : []),
        ];
      },
    },
  });
  const refresh = () => changes.fire(undefined);
  // While the view refreshes, an open menu loses its row.
  const refreshIfChanged = async () => {
    if (!view.visible || JSON.stringify(await list()) !== shown) {
      refresh();
    }
  };
  const refreshSoon = coalesce(() => void refreshIfChanged());
  // With no log the view appears only if something looked like one, and asks about that or says why it was left out.
  const explain = async (hasLog: boolean) => {
    const asks = !hasLog && (await list()).doubts.length > 0;
    const { leftOut } =
      hasLog || asks ? { leftOut: [] } : await server.execute("declog.logs", {}).catch(() => ({ leftOut: [] }));
    view.message = leftOut.length > 0 ? ["No decision log was found. Left out:", ...leftOut].join("\n\n") : "";
    await vscode.commands.executeCommand("setContext", "declog.leftOut", asks || leftOut.length > 0);
  };
  let hasLog = false;
  const explainSoon = coalesce(() => void explain(hasLog));
  const onStatus = server.onStatus(({ logs }) => {
    hasLog = logs > 0;
    refreshSoon();
    explainSoon();
  });
  // On showing a view, VS Code may read its cached rows again and give one row the children of another.
  return vscode.Disposable.from(view, changes, onStatus, view.onDidChangeVisibility(coalesce(refresh)));
}

function withProblems(count: string, records: LogRecord[]): string {
  const problems = records.flatMap((record) => record.problems ?? []).length;
  return problems ? `${count} · ${counted(problems, "problem")}` : count;
}

function logRow(log: Log): Row {
  return {
    id: log.uri,
    label: placeName(log.uri),
    description: withProblems(counted(log.records.length, "record"), log.records),
    iconPath: new vscode.ThemeIcon("book"),
    collapsibleState: Expanded,
    children: () =>
      groups.flatMap(({ state, label, icon }) => {
        const records = log.records.filter((record) => record.state === state);
        const row: Row = {
          id: `${log.uri} ${state}`,
          label,
          iconPath: new vscode.ThemeIcon(icon),
          description: withProblems(String(records.length), records),
          collapsibleState: state === "ended" ? Collapsed : Expanded,
          children: () => records.map((record) => recordRow(record, icon)),
        };
        return records.length > 0 ? [row] : [];
      }),
  };
}

function doubtsRow(doubts: PlacedProblem[]): Row {
  return {
    id: "doubts",
    label: "Unsure how to read",
    description: counted(doubts.length, "doubt"),
    iconPath: worstIcon([]),
    collapsibleState: Expanded,
    children: () =>
      doubts.map(({ uri, problem }) => ({
        label: messageOf(problem),
        description: placeName(uri),
        tooltip: `${placeName(uri)}: ${messageOf(problem)}`,
        command: openAt({ uri, range: problem.range }),
      })),
  };
}

function othersRow(others: PlacedProblem[]): Row {
  return {
    id: "others",
    label: "Outside records",
    description: counted(others.length, "problem"),
    iconPath: worstIcon(others.map(({ problem }) => problem)),
    collapsibleState: Collapsed,
    children: () =>
      others.map(({ uri, problem }) => ({
        ...problemRow(problem, uri),
        label: `${placeName(uri)}:${problem.range.start.line + 1}`,
        description: messageOf(problem),
      })),
  };
}

function recordRow(record: LogRecord, icon: string): Row {
  const problems = record.problems ?? [];
  return {
    record,
    label: nameOf(record),
    description: [problems.length > 0 && counted(problems.length, "problem"), record.standing]
      .filter(Boolean)
      .join(" · "),
    tooltip: summary(record),
    iconPath: problems.length > 0 ? worstIcon(problems) : new vscode.ThemeIcon(icon),
    contextValue: record.canSupersede ? "record.canSupersede" : "record",
    command: openAt(record),
    collapsibleState: problems.length > 0 ? Collapsed : None,
    children: () => problems.map((problem) => problemRow(problem, record.uri)),
  };
}

function messageOf({ message }: Diagnostic): string {
  return typeof message === "string" ? message : message.value;
}

function problemRow(problem: Diagnostic, uri: string): Row {
  const message = messageOf(problem);
  return {
    label: message,
    description: String(problem.code),
    tooltip: message,
    iconPath: worstIcon([problem]),
    command: openAt({ uri, range: problem.range }),
  };
}

function worstIcon(problems: Diagnostic[]): vscode.ThemeIcon {
  const has = (severity: DiagnosticSeverity) => problems.some((problem) => problem.severity === severity);
  if (has(DiagnosticSeverity.Error)) {
    return new vscode.ThemeIcon("error", new vscode.ThemeColor("problemsErrorIcon.foreground"));
  }
  if (has(DiagnosticSeverity.Warning)) {
    return new vscode.ThemeIcon("warning", new vscode.ThemeColor("problemsWarningIcon.foreground"));
  }
  return new vscode.ThemeIcon("info", new vscode.ThemeColor("problemsInfoIcon.foreground"));
}
