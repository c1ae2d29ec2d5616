import pLimit from "p-limit";

/** Wraps a dynamic `import`. Imports run one at a time, because jiti can give a concurrent one a half-loaded module. */
export const lazily = pLimit(1);
