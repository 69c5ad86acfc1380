import * as vscode from "vscode";
import * as lsp from "vscode-languageclient/node";
import { findServer } from "./binary";
import { besideBuiltInMarkdown } from "./builtInMarkdown";
import { holdBackDeletedTabs } from "./deletedTabs";
import { ask, showMessage } from "./messages";
import type { Action, Commands, Status } from "./protocol";
import { messageOf } from "./text";

const noLog: Status = { logs: 0, records: 0, errors: 0, warnings: 0, infos: 0, checkouts: 0 };

/** The server is started again after a crash, until it has crashed this often in three minutes. */
const maxRestarts = 3;

const seeOutput = "Look in its output for the cause, then restart it.";

class Client extends lsp.LanguageClient {
  /** Keeps the library's errors, which name no remedy, to the output. */
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }

  /** Asks for commands in place of actions to resolve, which VS Code forgets as it does arguments. See ActionCommands. */
  protected override fillInitializeParams(params: lsp.InitializeParams): void {
    super.fillInitializeParams(params);
    delete params.capabilities.textDocument?.codeAction?.resolveSupport;
  }
}

/** The language server, across its restarts. */
export class Server {
  private readonly output = vscode.window.createOutputChannel("declog", { log: true });
  private readonly statuses = new vscode.EventEmitter<Status>();
  private client?: lsp.LanguageClient;
  private settled = Promise.resolve();
  private latest = noLog;

  /** Fires whenever files have been checked anew, and when the server stops. */
  readonly onStatus = this.statuses.event;

  constructor(
    private readonly extensionPath: string,
    private readonly commandFor: (action: Action) => vscode.Command,
  ) {
    this.onStatus((status) => (this.latest = status));
  }

  get status(): Status {
    return this.latest;
  }

  /** Starts the server with the current settings, once any earlier start has finished. */
  restart(): Promise<void> {
    this.settled = this.settled
      .then(() => this.stop())
      .then(() => this.start())
      .catch((error: unknown) => void this.offerHelp(messageOf(error)));
    return this.settled;
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    if (client?.isRunning()) {
      await client.dispose().catch((error: unknown) => this.output.warn(messageOf(error)));
    }
  }

  async execute<C extends keyof Commands>(
    command: C,
    argument: Commands[C]["argument"],
  ): Promise<Commands[C]["result"]> {
    await this.settled;
    if (!this.client?.isRunning()) {
      throw new Error('The declog server is not running. Run "declog: Restart Server".');
    }
    return this.client.sendRequest("workspace/executeCommand", { command, arguments: [argument] });
  }

  private async start(): Promise<void> {
    const sourceFiles = vscode.workspace.getConfiguration("declog").get<boolean>("sourceFiles", true);
    let started = false;
    const client: lsp.LanguageClient = new Client("declog", await findServer(this.extensionPath), {
      documentSelector: [sourceFiles ? { scheme: "file" } : { scheme: "file", language: "markdown" }],
      initializationOptions: { sourceFiles, prompts: true, status: true },
      outputChannel: this.output,
      revealOutputChannelOn: lsp.RevealOutputChannelOn.Never,
      initializationFailedHandler: () => false,
      errorHandler: {
        error: () => ({ action: lsp.ErrorAction.Continue }),
        closed: async () => {
          // A failure of the first start is reported below.
          const result = started ? await crashes.closed() : { action: lsp.CloseAction.DoNotRestart };
          if (started && result.action === lsp.CloseAction.DoNotRestart) {
            void this.offerHelp(`The declog server keeps crashing. ${seeOutput}`);
          }
          return result;
        },
      },
      middleware: {
        ...holdBackDeletedTabs(),
        ...besideBuiltInMarkdown(() => client),
        provideCodeActions: async (document, range, context, token, next) => {
          const actions = await next(document, range, context, token);
          for (const action of actions ?? []) {
            if (action instanceof vscode.CodeAction && action.command) {
              action.command = this.commandFor(action.command.arguments?.[0] as Action);
            }
          }
          return actions;
        },
      },
    });
    const crashes = client.createDefaultErrorHandler(maxRestarts);
    client.onNotification("declog/status", (status: Status) => this.statuses.fire(status));
    client.onNotification(lsp.ShowMessageNotification.type, showMessage);
    client.onRequest(lsp.ShowMessageRequest.type, ask);
    client.onDidChangeState(({ newState }) => {
      if (newState === lsp.State.Stopped) {
        this.statuses.fire(noLog);
      }
    });
    this.client = client;
    await client.start().catch((cause: unknown) => {
      throw new Error(`The declog server did not start. ${seeOutput}`, { cause });
    });
    started = true;
  }

  private async offerHelp(message: string): Promise<void> {
    const remedies = {
      "Open Settings": () => vscode.commands.executeCommand("workbench.action.openSettings", "declog.path"),
      "Show Output": () => this.output.show(),
      Restart: () => this.restart(),
    };
    this.output.error(message);
    const choice = await vscode.window.showErrorMessage(
      message,
      ...(Object.keys(remedies) as (keyof typeof remedies)[]),
    );
    if (choice) {
      await remedies[choice]();
    }
  }
}
