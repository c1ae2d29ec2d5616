// Every test file gets its own state folder and git configuration, so the developer's are never read or changed.
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "vitest";

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "tdd-pair-test-")));
writeFileSync(join(scratch, "gitconfig"), "[user]\nname=Test\nemail=test@example.com\n");
process.env.TEST_SCRATCH = scratch;
process.env.XDG_STATE_HOME = join(scratch, "state");
process.env.GIT_CONFIG_GLOBAL = join(scratch, "gitconfig");
process.env.PI_CODING_AGENT_DIR = join(scratch, "agent");
process.env.PI_OFFLINE = "1";
process.env.PYTEST_DISABLE_PLUGIN_AUTOLOAD = "1";

// No test uses TLS, and reading extra certificates slows the start of every Node process.
delete process.env.NODE_EXTRA_CA_CERTS;

// Node checks its compile cache against each source, so all files can share one, and every program starts sooner.
process.env.NODE_COMPILE_CACHE = join(import.meta.dirname, "../../node_modules/.cache/compiled");

afterAll(() => rmSync(scratch, { recursive: true, force: true, maxRetries: 3 }));

// No test may reach LeetCode: one that needs it starts a mock and names that here.
process.env.TDD_PAIR_LEETCODE_URL = "none";
