#!/usr/bin/env node
// Plain JavaScript with no static imports, so that an old Node gets as far as this check.
const [major, minor] = process.versions.node.split(".").map(Number);
if (major < 22 || (major === 22 && minor < 19)) {
  console.error(`tdd-pair needs Node 22.19 or later, and this is ${process.versions.node}: install a newer Node.`);
  process.exit(2);
}

const { enableCompileCache } = await import("node:module");
enableCompileCache();
// Node strips no types under node_modules, and a build step would break installs from git.
const { createJiti } = await import("jiti");
const { existsSync } = await import("node:fs");
const { fileURLToPath } = await import("node:url");
// pi's own command runs this bundle of the same exports, which loads in half the time.
const PI = "@earendil-works/pi-coding-agent";
const bundle = fileURLToPath(new URL("bundle/index.js", import.meta.resolve(PI)));
await createJiti(import.meta.url, { alias: existsSync(bundle) ? { [PI]: bundle } : {} }).import("../app/cli/main.ts");
