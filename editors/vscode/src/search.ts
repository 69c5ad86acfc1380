import * as vscode from "vscode";
import { showError } from "./messages";
import { openAt } from "./navigation";
import type { Hit } from "./protocol";
import type { Server } from "./server";
import { withoutIcons } from "./text";

type Item = vscode.QuickPickItem & { hit: Hit };

/** Shows a picker that asks the server again as the user types, and opens the record that they choose. */
export function search(server: Server): void {
  const picker = vscode.window.createQuickPick<Item>();
  picker.placeholder = "What have we decided about…";
  // VS Code would put the labels that have the typed letters first. It has long had this setting, but gives it no type.
  Object.assign(picker, { sortByLabel: false });

  async function ask(query: string): Promise<void> {
    picker.busy = true;
    const { records } = await server.execute("declog.search", { query });
    if (query === picker.value) {
      picker.items = records.map(itemFor);
      picker.busy = false;
    }
  }
  const update = (query: string) =>
    void ask(query).catch((error: unknown) => {
      picker.hide();
      showError(error);
    });

  picker.onDidChangeValue(update);
  picker.onDidAccept(() => {
    const [chosen] = picker.selectedItems;
    if (chosen) {
      const open = openAt(chosen.hit);
      picker.hide();
      void vscode.commands.executeCommand(open.command, ...(open.arguments as unknown[]));
    }
  });
  picker.onDidHide(() => picker.dispose());
  picker.show();
  update("");
}

function itemFor(hit: Hit): Item {
  const passage = hit.snippet === hit.title ? "" : hit.snippet;
  return {
    hit,
    label: withoutIcons(`${hit.id} ${hit.title}`),
    description: withoutIcons(hit.standing ?? (hit.status || hit.state.replace("-", " "))),
    detail: withoutIcons(hit.via ? `Succeeds ${hit.via}, which has: ${hit.snippet}` : passage || hit.summary),
    alwaysShow: true,
  };
}
