import { expect, it } from "vitest";
import { PACKAGE_ROOT, readText } from "./support/folders.ts";

const manifest = JSON.parse(readText(PACKAGE_ROOT, "package.json"));
const { packages } = JSON.parse(readText(PACKAGE_ROOT, "package-lock.json"));

it("depends on its dependencies' required peers, which `pi install` leaves out", () => {
  const names = Object.keys(manifest.dependencies);
  const requiredPeers = names.flatMap((name) => {
    const { peerDependencies = {}, peerDependenciesMeta = {} } = packages[`node_modules/${name}`];
    return Object.keys(peerDependencies).filter((peer) => !peerDependenciesMeta[peer]?.optional);
  });

  expect(requiredPeers).toContain("vite");
  expect(names).toEqual(expect.arrayContaining(requiredPeers));
});

it("has none of the scripts that break an install from git", () => {
  const breaking = ["build", "prepare", "prepack", "install", "preinstall", "postinstall"];
  expect(Object.keys(manifest.scripts).filter((name) => breaking.includes(name))).toEqual([]);
});
