import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";

export interface CodeServer {
  /** The host and port. */
  authority: string;
  /** Replaces the machine's settings. */
  configure(settings: object): void;
  stop(): Promise<void>;
}

const quiet = {
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.reduceMotion": "on",
  "chat.disableAIFeatures": true,
  "files.autoSave": "off",
  "files.hotExit": "off",
  "git.enabled": false,
  "editor.minimap.enabled": false,
  // VS Code closes a bracket only if it has had time to colour the line.
  "editor.autoClosingBrackets": "never",
  "editor.cursorBlinking": "solid",
  // These would cover what a test clicks next.
  "editor.stickyScroll.enabled": false,
  "editor.hover.enabled": "off",
  "workbench.hover.delay": 1_000_000,
  // A view or a page may take the focus just after a test has opened VS Code's own palette.
  "workbench.quickOpen.closeOnFocusLost": false,
};

export function writeFile(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

/** Installs the built package into the code-server at $CODE_SERVER_PREFIX, and starts that on loopback. */
export async function startCodeServer(home: string): Promise<CodeServer> {
  const prefix = process.env.CODE_SERVER_PREFIX ?? "";
  // code-server's own wrapper takes whichever Node is on the path, and needs a newer one.
  const [node, entry] = [join(prefix, "bin/node"), join(prefix, "share/code-server/out/node/entry.js")];
  if (!existsSync(entry)) {
    throw new Error("Set CODE_SERVER_PREFIX to a conda environment that has code-server.");
  }
  const env = { ...process.env, EXTENSIONS_GALLERY: "{}", XDG_CONFIG_HOME: home, XDG_DATA_HOME: home };
  const profile = [entry, "--user-data-dir", home, "--extensions-dir", join(home, "extensions")];
  const vsix = resolve(`declog-${process.platform}-${process.arch}.vsix`);
  execFileSync(node, [...profile, "--install-extension", vsix], { env });
  writeFile(join(home, "User/settings.json"), JSON.stringify(quiet));

  const off = ["telemetry", "update-check", "proxy", "workspace-trust"].map((feature) => `--disable-${feature}`);
  // With no short grace time, the extension host of each closed window would live on for hours.
  const serving = ["--bind-addr", "127.0.0.1:0", "--auth", "none", "--reconnection-grace-time", "5"];
  const child = spawn(node, [...profile, ...off, ...serving], {
    env,
    detached: true,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const exited = once(child, "exit");
  const authority = await new Promise<string>((resolve, reject) => {
    let output = "";
    child.stdout.on("data", (chunk: Buffer) => {
      const match = /listening on http:\/\/([\d.:]+)\//.exec((output += chunk.toString()));
      if (match?.[1]) {
        resolve(match[1]);
      }
    });
    void exited.then(() => reject(new Error(`code-server exited:\n${output}`)));
  });

  return {
    authority,
    configure: (settings) => writeFile(join(home, "Machine/settings.json"), JSON.stringify(settings)),
    async stop() {
      // The whole group, for the extension hosts and their language servers.
      process.kill(-Number(child.pid), "SIGKILL");
      await exited;
    },
  };
}
