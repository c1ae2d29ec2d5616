import { once } from "node:events";
import { messageOf } from "../errors.ts";
import type { Call } from "./call.ts";

const [{ module, name, args }] = (await once(process, "message")) as [Call];
try {
  process.send?.({ value: await (await import(module))[name](...args) });
} catch (error) {
  process.send?.({ error: messageOf(error) });
}
