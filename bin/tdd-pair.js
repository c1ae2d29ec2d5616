#!/usr/bin/env node
// Plain JavaScript with no static imports, so that an old Node gets as far as this check.
const [major, minor] = process.versions.node.split(".").map(Number);
if (major < 22 || (major === 22 && minor < 19)) {
  console.error(`tdd-pair needs Node 22.19 or later, and this is ${process.versions.node}: install a newer Node.`);
  process.exit(2);
}

const { createRequire, enableCompileCache } = await import("node:module");
enableCompileCache();
// Node strips no types under node_modules, and a build step would break installs from git.
const { createJiti } = await import("jiti");
const { existsSync } = await import("node:fs");
// pi's own command runs this bundle of the same exports, which loads in half the time.
const PI = "@earendil-works/pi-coding-agent";
const installed = createRequire(import.meta.url)
  .resolve.paths(PI)
  .map((folder) => `${folder}/${PI}`)
  .find(existsSync);
const bundle = `${installed}/dist/bundle/index.js`;
await createJiti(import.meta.url, { alias: existsSync(bundle) ? { [PI]: bundle } : {} }).import("../app/cli/main.ts");
