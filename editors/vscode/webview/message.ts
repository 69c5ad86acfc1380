/** What the graph's page sends to the extension, which sends it a Graph. */
export type PageMessage = { type: "ready" } | { type: "open"; address: string };
