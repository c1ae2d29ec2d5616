// Plain JavaScript, because Node strips no types under node_modules. Not jiti: a confined process cannot use its cache.
import { readFileSync } from "node:fs";
import { createRequire, registerHooks } from "node:module";
import { pathToFileURL } from "node:url";

const { transform } = createRequire(import.meta.url)("sucrase");

const hooks = registerHooks({
  load(url, context, next) {
    if (!url.endsWith(".ts")) return next(url, context);
    const options = { transforms: ["typescript"], disableESTransforms: true };
    return {
      format: "module",
      source: transform(readFileSync(new URL(url), "utf8"), options).code,
      shortCircuit: true,
    };
  },
});
await import(pathToFileURL(process.argv[2]).href);
hooks.deregister();
