// The user's pi, as far as it concerns providers: its models, keys, settings and extensions.

import { join } from "node:path";
import { pathToFileURL } from "node:url";
import {
  type AgentSessionServices,
  createAgentSessionFromServices,
  createAgentSessionServices,
  type Extension,
  type ExtensionContext,
  type ExtensionFactory,
  getAgentDir,
  getPackageDir,
  type InlineExtension,
  ModelRuntime,
  parseArgs,
  SessionManager,
  SettingsManager,
} from "@earendil-works/pi-coding-agent";
import { readIfThere } from "../enforcer/disk.ts";
import { lazily } from "../enforcer/lazy.ts";

export const LLAMA = "llama.cpp";

const PROVIDER_HOOKS = [
  "before_provider_headers",
  "before_provider_request",
  "after_provider_response",
  "provider_stream_event",
];

const PROVIDER_SETTINGS = [
  "retry",
  "transport",
  "httpIdleTimeoutMs",
  "websocketConnectTimeoutMs",
  "defaultThinkingLevel",
  "modelThinkingLevels",
  "thinkingBudgets",
  "images",
];

type PiSettings = ReturnType<SettingsManager["getSettings"]>;

/** The running pi. */
export interface Host {
  ctx: Pick<ExtensionContext, "cwd" | "model" | "modelRegistry" | "thinkingLevel">;
  settings: PiSettings;
}

/** What a subagent takes over from the user's pi. */
export interface ProviderSetup {
  settings: PiSettings;
  hooks: Extension[];
}

export interface UsersPi {
  runtime: ModelRuntime;
  setup: ProviderSetup;
  services: AgentSessionServices;
  /** The model and the level that pi works with when none is named. */
  usual: Pick<ExtensionContext, "model" | "thinkingLevel">;
  close(): Promise<void>;
}

/** pi's SDK does not export its llama.cpp provider. Should a later pi move the file, the other providers still work. */
async function builtInProviders(): Promise<InlineExtension[]> {
  // It takes a tenth of the start-up to load, and has no models unless the user has set it up.
  const isNamedIn = (name: string): boolean => readIfThere(getAgentDir(), name)?.includes(LLAMA) ?? false;
  if (!process.env.LLAMA_BASE_URL && !["auth.json", "models.json", "settings.json"].some(isNamedIn)) return [];
  const file = pathToFileURL(join(getPackageDir(), "dist/extensions/llama/index.js")).href;
  const llama: { default: ExtensionFactory } | undefined = await lazily(() => import(file)).catch(() => undefined);
  return llama ? [{ name: LLAMA, factory: llama.default, builtin: true }] : [];
}

/** An extension's tools, and its hooks on prompts and tool calls, are for the user's own agent. */
function providerHooksOf(extension: Extension): Extension[] {
  const handlers = new Map([...extension.handlers].filter(([event]) => PROVIDER_HOOKS.includes(event)));
  return handlers.size > 0 ? [{ ...extension, handlers, tools: new Map(), commands: new Map() }] : [];
}

async function extensionOptions(host: Host | undefined): Promise<object> {
  if (!host) return { extensionFactories: await builtInProviders() };
  const { extensions, noExtensions } = parseArgs(process.argv.slice(2));
  return { additionalExtensionPaths: extensions, noExtensions };
}

/**
 * Inside pi, one extension cannot reach another's hooks, so the user's extensions are loaded here too.
 * The project's never are: a role may have written them.
 */
export async function openUsersPi(root: string, host?: Host): Promise<UsersPi> {
  const cwd = host?.ctx.cwd ?? root;
  const services = await createAgentSessionServices({
    cwd,
    settingsManager: SettingsManager.create(cwd, getAgentDir(), { projectTrusted: false }),
    resourceLoaderOptions: {
      noSkills: true,
      noPromptTemplates: true,
      noThemes: true,
      noContextFiles: true,
      ...(await extensionOptions(host)),
    },
  });
  // An empty session applies pi's rules for the default model. Extensions can call pi only while it is open.
  const { session } = await createAgentSessionFromServices({ services, sessionManager: SessionManager.inMemory(cwd) });
  // The registry's public methods cannot route a virtual model for a session. Its runtime also has `--api-key`.
  const running: unknown = host && Reflect.get(host.ctx.modelRegistry, "runtime");
  const settings = Object.entries(host?.settings ?? services.settingsManager.getSettings());
  const { model, thinkingLevel } = host?.ctx ?? session;
  return {
    runtime: running instanceof ModelRuntime ? running : services.modelRuntime,
    setup: {
      settings: Object.fromEntries(settings.filter(([name]) => PROVIDER_SETTINGS.includes(name))),
      hooks: services.resourceLoader.getExtensions().extensions.flatMap(providerHooksOf),
    },
    services,
    usual: { model, thinkingLevel },
    async close() {
      session.dispose();
      // A renewed login is lost if the process ends before it is saved.
      await services.modelRuntime.settleCredentialWrites();
    },
  };
}
