import { existsSync } from "node:fs";
import type * as vscode from "vscode";
import type { Middleware } from "vscode-languageclient/node";

/**
 * A server that starts late would take an unmodified tab whose file is gone for a new file
 * that is not yet saved. This holds such a tab back until the user types in it.
 */
export function holdBackDeletedTabs(): Middleware {
  const held = new WeakMap<vscode.TextDocument, () => Promise<void>>();
  return {
    async didOpen(document, next) {
      if (document.isDirty || existsSync(document.uri.fsPath)) {
        return next(document);
      }
      held.set(document, () => next(document));
    },
    didChange(event, next) {
      const open = held.get(event.document);
      held.delete(event.document);
      return open ? open() : next(event);
    },
  };
}
