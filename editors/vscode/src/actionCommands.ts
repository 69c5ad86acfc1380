import * as vscode from "vscode";
import type { Action } from "./protocol";

/** More than one menu can hold. */
const maxCommands = 500;

/**
 * Gives each code action a command of its own, with no arguments. VS Code keeps the arguments of a command
 * only until it next fetches actions, which it may do while their menu is open.
 */
export class ActionCommands implements vscode.Disposable {
  /** By action, with the one last offered at the end. */
  private readonly commands = new Map<string, { name: string; registration: vscode.Disposable }>();
  private made = 0;

  constructor(private readonly run: (action: Action) => Promise<void>) {}

  commandFor(action: Action): vscode.Command {
    const key = JSON.stringify(action);
    const command = this.commands.get(key) ?? this.register(action);
    this.commands.delete(key);
    this.commands.set(key, command);
    for (const [oldest, { registration }] of this.commands) {
      if (this.commands.size <= maxCommands) {
        break;
      }
      registration.dispose();
      this.commands.delete(oldest);
    }
    return { title: action.title, command: command.name };
  }

  dispose(): void {
    for (const { registration } of this.commands.values()) {
      registration.dispose();
    }
  }

  private register(action: Action) {
    const name = `_declog.action.${++this.made}`;
    return { name, registration: vscode.commands.registerCommand(name, () => this.run(action)) };
  }
}
