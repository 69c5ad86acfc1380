import * as vscode from "vscode";
import { showError } from "./messages";
import { placeName } from "./names";
import { goTo } from "./navigation";
import { staysOpen } from "./pickers";
import type { Decided, Hit } from "./protocol";
import type { Server } from "./server";
import { nameOf, withoutIcons, withoutLinks } from "./text";

type Item = vscode.QuickPickItem & { hit?: Decided };

/** Shows a picker that asks the server again as the user types, and opens the record that they choose. */
export function search(server: Server): void {
  const picker = Object.assign(vscode.window.createQuickPick<Item>(), staysOpen);
  picker.placeholder = "What have we decided about…";
  // VS Code would put the labels that have the typed letters first. It has long had this setting, but gives it no type.
  Object.assign(picker, { sortByLabel: false });

  async function ask(query: string): Promise<void> {
    picker.busy = true;
    const { records } = await server.execute("declog.search", { query });
    if (query === picker.value) {
      const nothing = { label: "No record matches", alwaysShow: true };
      picker.items = records.length > 0 ? records.map((hit) => itemFor(server, hit, passageOf(hit))) : [nothing];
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
    if (chosen?.hit) {
      picker.hide();
      void goTo(chosen.hit);
    }
  });
  picker.onDidHide(() => picker.dispose());
  picker.show();
  update("");
}

/** Offers the records that bear on the open file, and opens the one that the user chooses. */
export async function why(server: Server): Promise<void> {
  const uri = vscode.window.activeTextEditor?.document.uri.toString();
  const { records, untied } = await server.execute("declog.why", { uri });
  const name = placeName(uri ?? "");
  const placeHolder = untied
    ? `No record names ${name}, and it cites none. One may still apply.`
    : `What was decided about ${name}`;
  if (records.length === 0) {
    void vscode.window.showInformationMessage(withoutLinks(placeHolder));
    return;
  }
  const items = records.map((record) => {
    const item = itemFor(server, record, "");
    return { ...item, alwaysShow: false, description: `${item.description} · ${withoutIcons(record.reason)}` };
  });
  const chosen = await vscode.window.showQuickPick(items, { placeHolder, matchOnDetail: true, ...staysOpen });
  if (chosen?.hit) {
    await goTo(chosen.hit);
  }
}

/** A match is often no decision, and may be one that was given up. So it comes second, as a quotation. */
function passageOf({ summary, snippet, title, via }: Hit): string {
  if (via) {
    return `succeeds ${via}, which has “${snippet}”`;
  }
  return snippet === title || summary.includes(snippet) ? "" : `matches “${snippet}”`;
}

/** A row that has what a record decides, and then a remark. */
function itemFor(server: Server, hit: Decided, remark: string): Item {
  const standing = hit.caveat ?? hit.standing ?? (hit.status || hit.state.replace("-", " "));
  return {
    hit,
    label: withoutIcons(nameOf(hit)),
    description: withoutIcons(server.status.logs > 1 ? `${standing} · ${placeName(hit.log)}` : standing),
    detail: withoutIcons([hit.summary, remark].filter(Boolean).join(" · ")),
    alwaysShow: true,
  };
}
