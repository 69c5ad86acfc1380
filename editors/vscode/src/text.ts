// Wording, and the escapes that keep a log's text from being read as VS Code's markup.
import type { LogRecord } from "./protocol";

/** Notifications and prompts make a link of `[text](command:…)`, and have no escape for it. */
export function withoutLinks(text: string): string {
  return text.replaceAll("](", "]\u200b(");
}

/** Pickers make an icon of `$(name)`. */
export function withoutIcons(text: string): string {
  return text.replace(/\$\([\w~-]+\)/g, "\\$&");
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** A record's id and title, or the title alone where the id is only made of it, as "use-go" is. */
export function nameOf({ id, title }: LogRecord): string {
  const letters = (text: string) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
  return letters(id) === letters(title) ? title : `${id} ${title}`;
}

export function summary(record: LogRecord): string {
  const facts = [record.standing ?? record.status, record.date, record.owner].filter(Boolean).join(" · ");
  return `${record.id}: ${record.title}\n${facts}`.trim();
}

export function messageOf(error: unknown): string {
  return withoutLinks(error instanceof Error ? error.message : String(error));
}
