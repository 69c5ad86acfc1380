import type { Location } from "vscode-languageclient";

/** What a page sends to the extension. */
export type PageMessage = { type: "ready" } | { type: "open"; location: Location };

/** What the extension sends to a page. `subject` stays the same while the page follows edits to one thing. */
export interface Update<Content> {
  subject: number;
  content: Content;
}

export interface Review {
  html: string;
  /** The links that lead to a file, by their decoded destinations. */
  places: { target: string; location: Location }[];
}
