// What the pages share: their line to the extension, and making elements.
import type { Location } from "vscode-languageclient";
import type { PageMessage, Subject, Update } from "./message";

declare function acquireVsCodeApi(): { postMessage(message: PageMessage): void; setState(subject: Subject): void };

const extension = acquireVsCodeApi();

export const main = document.querySelector("main") ?? document.body;

/** Calls `draw` with each content that arrives, and whether it is about something new. */
export function follow(draw: (content: never, isNew: boolean) => void): void {
  let shown = "";
  const notice = Object.assign(html("p", ""), { hidden: true });
  main.before(notice);
  window.addEventListener("message", ({ data: { subject, content, failure } }: MessageEvent<Update<object>>) => {
    extension.setState(subject);
    notice.textContent = `This cannot be shown now: ${failure}`;
    [notice.hidden, main.hidden] = [content !== undefined, content === undefined];
    if (content !== undefined) {
      const isNew = shown !== (shown = JSON.stringify(subject));
      draw(content as never, isNew);
      if (isNew) {
        window.scrollTo(0, 0);
      }
    }
  });
  extension.postMessage({ type: "ready" });
}

export function open({ uri, range }: Location): void {
  extension.postMessage({ type: "open", location: { uri, range } });
}

export function html<K extends keyof HTMLElementTagNameMap>(tag: K, className: string, ...children: (Node | string)[]) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}
