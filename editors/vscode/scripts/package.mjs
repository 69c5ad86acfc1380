// Builds declog-TARGET.vsix with the server inside: npm run package [-- TARGET]
import { createVSIX } from "@vscode/vsce";
import { build } from "esbuild";
import { execFileSync } from "node:child_process";
import { readFileSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import process from "node:process";

const systems = { linux: "linux", alpine: "linux", darwin: "darwin", win32: "windows" };
const architectures = { x64: "amd64", arm64: "arm64" };
const targets = Object.keys(systems).flatMap((os) => Object.keys(architectures).map((arch) => `${os}-${arch}`));

const target = process.argv[2] ?? `${process.platform}-${process.arch}`;
if (!targets.includes(target)) {
  process.stderr.write(`${target} is not one of ${targets.join(", ")}\n`);
  process.exit(2);
}
const [os, arch] = target.split("-");
const { version } = JSON.parse(readFileSync("package.json", "utf8"));

rmSync("dist", { recursive: true, force: true });

const server = resolve("dist", os === "win32" ? "declog.exe" : "declog");
execFileSync("go", ["build", "-trimpath", `-ldflags=-s -w -X main.version=${version}`, "-o", server, "./cmd/declog"], {
  cwd: "../..",
  env: { ...process.env, CGO_ENABLED: "0", GOOS: systems[os], GOARCH: architectures[arch] },
  stdio: "inherit",
});

const bundle = { bundle: true, minify: true, outdir: "dist", target: "es2022" };
await build({ ...bundle, entryPoints: ["src/extension.ts"], platform: "node", external: ["vscode"] });
await build({
  ...bundle,
  entryPoints: ["webview/graph.ts", "webview/graph.css", "webview/review.ts", "webview/review.css"],
});

await createVSIX({
  target,
  packagePath: `declog-${target}.vsix`,
  dependencies: false,
  allowMissingRepository: true,
  skipLicense: true,
});
