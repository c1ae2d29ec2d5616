import { existsSync, mkdirSync } from "node:fs";
import { homedir, userInfo } from "node:os";
import { delimiter, isAbsolute, resolve } from "node:path";
import { unlessUnreachable } from "../disk.ts";

/** Each tool's folders, from the home folder. */
const CACHES: Record<string, string[]> = {
  sh: [".cache"],
  npm: [".npm"],
  yarn: [".yarn/berry"],
  pnpm: [".local/share/pnpm/store", ".local/state/pnpm"],
  bun: [".bun/install/cache"],
  go: ["go/pkg"],
  cargo: [".cargo/registry", ".cargo/git"],
  dotnet: [".nuget/packages", ".dotnet"],
};
const JVM_CACHES = [".m2/repository", ".m2/wrapper", ".gradle"];
const MOVED_CACHE =
  /^(XDG_CACHE_HOME|npm_config_cache|YARN_CACHE_FOLDER|GO(MOD)?CACHE|(PIP|UV)_CACHE_DIR|CARGO_TARGET_DIR|CARGO_BUILD_(TARGET|BUILD)_DIR|(GRADLE|MAVEN)_USER_HOME|NODE_COMPILE_CACHE)$/i;

function isInstalled(program: string): boolean {
  return (process.env.PATH ?? "").split(delimiter).some((folder) => existsSync(resolve(folder, program)));
}

/** The JVM takes the home folder from the user's account, whatever HOME says. */
export function jvmHome(): string {
  try {
    return userInfo().homedir;
  } catch {
    return homedir();
  }
}

/** Where package managers and compilers keep what they fetch and build. Missing folders are made, as the tools would. */
export function packageCaches(): string[] {
  const { GOPATH, CARGO_HOME, JAVA_HOME } = process.env;
  const usual = Object.entries(CACHES).flatMap(([tool, folders]) => (isInstalled(tool) ? folders : []));
  // `mvnw` is a script, and goes by HOME.
  const jvm = JAVA_HOME || isInstalled("java") ? JVM_CACHES.flatMap((path) => [path, resolve(jvmHome(), path)]) : [];
  const moved = [
    ...Object.entries(process.env).map(([name, value]) => MOVED_CACHE.test(name) && value),
    GOPATH && `${GOPATH.split(delimiter)[0]}/pkg`,
    ...["registry", "git"].map((name) => CARGO_HOME && `${CARGO_HOME}/${name}`),
  ].flatMap((path) => (path && isAbsolute(path) ? [path] : []));
  const folders = [...new Set([...usual, ...jvm, ...moved].map((path) => resolve(homedir(), path)))];
  for (const folder of folders) unlessUnreachable(() => mkdirSync(folder, { recursive: true }));
  return folders;
}
