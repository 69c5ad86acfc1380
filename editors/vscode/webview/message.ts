import type { Location } from "vscode-languageclient";

/** What a page sends to the extension. */
export type PageMessage = { type: "ready" } | { type: "open"; location: Location };

/** What a page is about: a workspace folder, or a record. The page keeps it for after a reload. */
export interface Subject {
  title: string;
  uri?: string;
  record?: string;
}

/** What the extension sends to a page: its content, or why there is none. */
export interface Update<Content> {
  subject: Subject;
  content?: Content;
  failure?: string;
}

export interface Review {
  html: string;
  /** The links that lead to a file, by their decoded destinations. */
  places: { target: string; location: Location }[];
}
