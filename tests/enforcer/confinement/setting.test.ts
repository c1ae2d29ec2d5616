import { homedir } from "node:os";
import { expect, it } from "vitest";
import { loadSettings } from "../../../orchestrator/engine/settings.ts";
import { folder } from "../../support/folders.ts";

const read = (value) => loadSettings("/shop", `${folder({ file: `confinement: ${value}` })}/file`).confinement;

it("reads the ways in which people turn confinement off", () => {
  expect(["false", "off", "{enabled: no}", "on", ""].map((value) => read(value).enabled)).toEqual([
    false,
    false,
    false,
    true,
    true,
  ]);
  expect(() => read("sometimes")).toThrow("confinement");
});

it("takes paths from the workspace and from the home folder", () => {
  expect(read("{writable: [../data, ~/cache]}").writable).toEqual(["/data", `${homedir()}/cache`]);
});
