const SECRET_WORD =
  /(^|_)(KEYS?|APIKEY|PAT|PASS|AUTH)(_|$)|(TOKENS?|SECRETS?|PASSWORD|PASSWD|PASSPHRASE|CREDENTIALS?|COOKIES?)(_|$)/i;
/** Variables that give access to an account although their names do not say so. */
const ACCOUNT_ACCESS = /^(ANTHROPIC_.*|AWS_PROFILE|LEETCODE_SESSION)$/i;
/** Git refuses to start when `GIT_CONFIG_COUNT` promises a key that is missing. */
const GIT_SETTING_NAME = /^GIT_CONFIG_KEY_\d+$/;

function isSecret(name: string): boolean {
  return (SECRET_WORD.test(name) || ACCOUNT_ACCESS.test(name)) && !GIT_SETTING_NAME.test(name);
}

/** Our environment for a child. Any may run a model's code, and what that prints may reach a prompt or a commit. */
export function environmentWithoutSecrets(): Record<string, string> {
  const environment: Record<string, string> = {};
  // A variable and not a rule, so that a cloned repository cannot ask for the user's keys.
  const needed = process.env.TDD_PAIR_KEEP_ENV?.split(/[\s,]+/) ?? [];
  for (const [name, value] of Object.entries(process.env)) {
    if (value !== undefined && (!isSecret(name) || needed.includes(name))) environment[name] = value;
  }
  return environment;
}

/** Those of our variables whose names match, for a tool of the user's that needs some secrets to do its job. */
export function variablesNamed(pattern: RegExp): Record<string, string | undefined> {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => pattern.test(name)));
}
