import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { type Awaited, type Fault, isFile, textOf } from "./fault.ts";

const MANIFEST = /^(.*requirements.*\.txt|pyproject\.toml|setup\.(cfg|py)|Pipfile)$/;
const OWN_NAMES = /^\s*(name|packages|py[-_]modules|include|source|known[-_]first[-_]party)\s*=/;
const WELL_KNOWN = new Set(
  `aiohttp attr attrs boto3 bs4 celery click cv2 dateutil django dotenv faker fastapi flask freezegun httpx hypothesis
  jinja2 jwt lxml matplotlib mock numpy pandas PIL psycopg2 pydantic pytz redis requests responses rich scipy sklearn
  sqlalchemy tensorflow toml torch tqdm yaml`.split(/\s+/),
);

/** Python spells a new top-level module like a missing package, so only the name can tell them apart. */
function isThirdParty(name: string, { root, cwd }: Fault): boolean {
  if (WELL_KNOWN.has(name) || name.startsWith("pytest_")) return true;
  const requirement = new RegExp(`(^\\s*|["'])${name.replaceAll("_", "[-_]")}\\s*($|[<>=~!;@"'[])`, "i");
  return [root, cwd]
    .flatMap((folder) => readdirSync(folder).flatMap((file) => (MANIFEST.test(file) ? [join(folder, file)] : [])))
    .flatMap((path) => textOf(path).split("\n"))
    .some((line) => !OWN_NAMES.test(line) && requirement.test(line));
}

function filesFor(module: string, fault: Fault): string[] {
  const { root, cwd, importPaths = [cwd, join(cwd, "src")] } = fault;
  const [top = "", ...rest] = module.split(".");
  const bases = importPaths.filter((path) => `${path}/`.startsWith(`${root}/`) && !/[/]lib[/]python\d/.test(path));
  const owners = bases.filter((base) => existsSync(join(base, top)) || isFile(join(base, `${top}.py`)));
  if (owners.length === 0 && isThirdParty(top, fault)) return [];
  return (owners.length > 0 ? owners : bases)
    .map((base) => join(base, top, ...rest))
    .flatMap((stem) => [`${stem}.py`, join(stem, "__init__.py")]);
}

export function awaitedByPython(fault: Fault): Awaited {
  const module = /No module named '([\w.]+)'/.exec(fault.text)?.[1];
  if (module) return filesFor(module, fault);
  const [, name, owner] = /cannot import name '(\w+)' from '([\w.]+)'/.exec(fault.text) ?? [];
  const holder = owner ?? /AttributeError: module '([\w.]+)' has no attribute/.exec(fault.text)?.[1];
  if (!holder) return undefined;
  const files = filesFor(holder, fault);
  // A folder without `__init__.py` is a package too.
  const submodules = files.filter((file) => name && existsSync(file.replace(/\/__init__\.py$/, "")) && !isFile(file));
  return [...files.filter(isFile), ...submodules.map((file) => file.replace(/__init__\.py$/, `${name}.py`))];
}
