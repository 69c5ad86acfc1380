// What the server adds to LSP, as docs/dev/protocol.md describes it.
import type { Diagnostic, Position, Range } from "vscode-languageclient";

export type State = "in-force" | "open" | "ended" | "unknown";

export interface LogRecord {
  address: string;
  id: string;
  kind: string;
  title: string;
  status: string;
  /** Set where the status alone would mislead, as for a record that is partly superseded. */
  standing?: string;
  state: State;
  date: string;
  owner: string;
  /** The URI of its log. */
  log: string;
  uri: string;
  range: Range;
  problems?: Diagnostic[];
  canSupersede: boolean;
}

export interface Decided extends LogRecord {
  summary: string;
  /** Says which part no longer holds, if one does not. */
  caveat?: string;
}

export interface Reason extends Decided {
  reason: string;
}

export interface Hit extends Decided {
  snippet: string;
  /** The ended record that has the snippet, if this one was found as its successor. */
  via?: string;
}

export interface PlacedProblem {
  uri: string;
  problem: Diagnostic;
}

export interface Log {
  path: string;
  uri: string;
  records: LogRecord[];
  /** For each kind of record, the files among which those are shared out. */
  files: Record<string, { path: string; uri: string }[] | undefined>;
}

export interface Edge {
  from: string;
  to: string;
  type: "supersedes" | "amends" | "resolves" | "rfc";
  partial: boolean;
}

export interface Graph {
  nodes: LogRecord[];
  edges: Edge[];
}

export interface Status {
  logs: number;
  records: number;
  errors: number;
  warnings: number;
  infos: number;
  /** Rises with each commit or checkout. */
  checkouts: number;
}

export interface Action {
  uri: string;
  title: string;
  prompt?: string;
  answer?: string;
}

/** Names a workspace by any file or folder in it. */
export interface Scope {
  uri?: string;
}

export interface GraphScope extends Scope {
  record?: string;
}

/** Markdown, and the URI that its links start from. */
export interface Report {
  report: string;
  root: string;
}

export interface Commands {
  "declog.records": { argument: Scope; result: { logs: Log[]; doubts: PlacedProblem[]; others: PlacedProblem[] } };
  "declog.search": { argument: { query: string }; result: { records: Hit[]; total: number } };
  "declog.why": { argument: Scope; result: { records: Reason[]; untied: boolean } };
  "declog.logs": { argument: Scope; result: { logs: string[]; leftOut: string[] } };
  "declog.graph": { argument: GraphScope; result: Graph };
  "declog.review": { argument: Scope & { withRoot: true }; result: Report };
  "declog.history": { argument: GraphScope & { position?: Position }; result: Report & { record: LogRecord } };
  "declog.diff": { argument: Scope; result: Report };
  "declog.new": {
    argument: Scope & { title: string; kind?: string; log?: string; supersedes?: string };
    result: { files: string[] };
  };
  "declog.fixAll": { argument: Scope; result: { files: string[]; fixed: number } };
  "declog.apply": { argument: Action; result: { files: string[] } };
}
