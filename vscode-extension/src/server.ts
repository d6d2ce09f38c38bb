/** The server's life: starting, restarting, and saying why it could not start. */

import * as vscode from "vscode";
import { type LanguageClient, type Middleware, State } from "vscode-languageclient/node";
import { createClient, formatOnlyOurFiles, sendEditAtOnce } from "./client";
import { chooseProgram, NeedsTrust } from "./program/choose";
import type { ProjectEvidence, Status } from "./protocol";
import { inert, messageOf } from "./text";

export type ServerState = "idle" | "starting" | "running" | "stopped";

const CRASH_WINDOW_MS = 3 * 60 * 1000;

export class Server {
  state: ServerState = "idle";
  status: Status | undefined;
  private client: LanguageClient | undefined;
  private crashedAt = 0;
  private starting: Promise<void> = Promise.resolve();
  private readonly changed = new vscode.EventEmitter<void>();
  /** Fires when the state changes, and after each check. */
  readonly onDidChange = this.changed.event;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly log: vscode.LogOutputChannel,
    private readonly executeCommand: Middleware["executeCommand"],
  ) {
    context.subscriptions.push(
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (this.state === "running" && this.client) {
          sendEditAtOnce(this.client, document);
        }
      }),
    );
  }

  /** The running client, started if need be. Undefined if that failed, and the user has been told why. */
  async ready(): Promise<LanguageClient | undefined> {
    await (this.state === "idle" || this.state === "stopped" ? this.restart() : this.starting);
    return this.state === "running" ? this.client : undefined;
  }

  restart(): Promise<void> {
    this.enter("starting");
    this.starting = this.starting.then(() => this.start());
    return this.starting;
  }

  async stop(): Promise<void> {
    const client = this.client;
    this.client = undefined;
    await client?.dispose().catch((error) => this.log.warn(messageOf(error)));
  }

  async evidence(): Promise<ProjectEvidence[]> {
    if (this.state !== "running" || !this.client) {
      return [];
    }
    return (await this.client.sendRequest<{ projects: ProjectEvidence[] }>("provlsp/evidence", {})).projects;
  }

  private async start(): Promise<void> {
    await this.stop();
    this.enter("starting");
    try {
      const program = await chooseProgram(this.context, this.log);
      this.log.info(`Starting ${program.command.join(" ")} server`);
      const client = createClient(program, this.log, this.executeCommand);
      this.client = client;
      client.onNotification("provlsp/status", (status: Status) => {
        this.status = status;
        this.changed.fire();
      });
      client.onNotification("provlsp/checked", () => this.changed.fire());
      await client.start().catch(() => {
        throw new Error("The server ended before it was ready. The log says why.");
      });
      formatOnlyOurFiles(client);
      client.onDidChangeState(({ newState }) => newState === State.Stopped && this.client === client && this.recover());
      this.enter("running");
    } catch (error) {
      void this.giveUp("provlsp could not start.", error);
    }
  }

  /** One crash is mended in silence. A second soon after would only lead to a third. */
  private recover(): void {
    const again = Date.now() - this.crashedAt < CRASH_WINDOW_MS;
    this.crashedAt = Date.now();
    void (again ? this.giveUp("provlsp stopped.", "Its server ended twice in a short time.") : this.restart());
  }

  private enter(state: ServerState): void {
    this.state = state;
    if (state !== "running") {
      this.status = undefined;
    }
    void vscode.commands.executeCommand("setContext", "provlsp.inUse", true);
    void vscode.commands.executeCommand("setContext", "provlsp.state", state);
    this.changed.fire();
  }

  private async giveUp(headline: string, error: unknown): Promise<void> {
    this.enter("stopped");
    this.log[error instanceof NeedsTrust ? "warn" : "error"](messageOf(error));
    const message = inert(`${headline} ${messageOf(error)}`);
    const pressed = await (error instanceof NeedsTrust
      ? vscode.window.showWarningMessage(message, { title: "Manage Workspace Trust", run: ["workbench.trust.manage"] })
      : vscode.window.showErrorMessage(
          message,
          { title: "Try Again", run: ["provlsp.ui.restart"] },
          { title: "Open Settings", run: ["workbench.action.openSettings", "provlsp.path"] },
          { title: "Show Log", run: ["provlsp.ui.showLog"] },
        ));
    const [command, ...rest] = pressed?.run ?? [];
    if (command) {
      await vscode.commands.executeCommand(command, ...rest);
    }
  }
}
