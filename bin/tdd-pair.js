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
await createJiti(import.meta.url).import("../app/cli/main.ts");
