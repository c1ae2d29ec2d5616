import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const SLOW = "tests/**/*.slow.test.ts";
const MOCKS_A_MODULE = "tests/orchestrator/engine/crashes.slow.test.ts";

export default defineConfig({
  test: {
    setupFiles: ["tests/support/isolate.ts"],
    // Loading pi takes seconds, so files share their worker's modules.
    isolate: false,
    unstubEnvs: true,
    restoreMocks: true,
    // Vitest keeps one core free, which on two cores would run the files one at a time.
    maxWorkers: Math.max(2, availableParallelism() - 1),
    testTimeout: 180_000,
    hookTimeout: 180_000,
    projects: [
      { extends: true, test: { name: "crashes", include: [MOCKS_A_MODULE], isolate: true } },
      { extends: true, test: { name: "slow", include: [SLOW], exclude: [MOCKS_A_MODULE] } },
      { extends: true, test: { name: "quick", include: ["tests/**/*.test.ts"], exclude: [SLOW] } },
    ],
  },
});
