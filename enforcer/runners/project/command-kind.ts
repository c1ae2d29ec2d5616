const CHECKER = /lint|\b(format|fmt|gofmt|prettier|biome|tsc|type-?check|ruff|mypy|pyright|flake8|black|vet|clippy)\b/;
const TESTER = /(\b|_)(test|spec|rspec|ctest|unittest|phpunit|mocha|ava|bats|tox|nox|nextest)\b(?![/])|tests\.\w+/;

/** Of commands without per-test results, those that may be test runners. Only their text can tell. */
export function likelyTestCommands<T extends { command: string }>(unknown: T[], hasKnownRunner: boolean): T[] {
  const isChecker = (step: string): boolean => CHECKER.test(step);
  const steps = ({ command }: T): string[] => command.split(/&&|;/).filter((step) => !isChecker(step));
  const named = unknown.filter((entry) => steps(entry).some((step) => TESTER.test(step)));
  return named.length > 0 || hasKnownRunner ? named : unknown.filter((entry) => steps(entry).length > 0);
}
