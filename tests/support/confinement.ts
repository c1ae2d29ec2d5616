import { chmodSync } from "node:fs";
import { join } from "node:path";
import { vi } from "vitest";
import { whyUnconfinable } from "../../enforcer/process/bubblewrap.ts";
import { folder } from "./folders.ts";

/** Tests of confinement are skipped where bubblewrap cannot run, unless REQUIRE_TOOLCHAINS is set. */
export const canConfine = whyUnconfinable() === undefined || Boolean(process.env.REQUIRE_TOOLCHAINS);

/** For the rest of this test, bubblewrap fails as it does where user namespaces are forbidden. */
export function withoutBubblewrap() {
  const bin = folder({ bwrap: "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2; exit 1" });
  chmodSync(join(bin, "bwrap"), 0o755);
  vi.stubEnv("PATH", `${bin}:${process.env.PATH}`);
}
