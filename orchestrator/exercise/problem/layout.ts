import { join } from "node:path";
import { namesIn, statOf } from "../../../enforcer/disk.ts";
import type { Language } from "../../../languages/language.ts";
import {
  DEFAULT_LANGUAGE,
  LANGUAGE_NAMES,
  LAYOUTS,
  type LanguageName,
  languageOfFile,
} from "../../../languages/registry.ts";
import type { Problem } from "./problem.ts";

/** Where a problem's files live, relative to the workspace. */
export interface Layout {
  dir: string;
  branch: string;
  readme: string;
  postMortem: string;
  /** The one that all languages share. */
  oracle: string;
  /** Stands in for that, for one language, where that language's session could not keep it. */
  ownOracle: string;
  /** Where the Reviewer reports faults. It stays a draft. */
  findings: string;
}

export function oracleName(slug: string): string {
  return `${slug}.oracle.ts`;
}

/** Any problem's: a review has the earlier attempt's oracle in another folder. */
export function isOracle(path: string): boolean {
  return path.toLowerCase().endsWith(oracleName(""));
}

type Filed = Pick<Problem, "number" | "slug" | "difficulty" | "review">;

/** The languages share a folder, so each but the default has its name in those of its branch and its post-mortem. */
function marked(name: string, joint: string, language: string): string {
  return language === DEFAULT_LANGUAGE ? name : name + joint + language;
}

export function postMortemIn(dir: string, language: string): string {
  return `${dir}/${marked("POST_MORTEM", ".", language)}.md`;
}

/** A review has a folder to itself, in whatever language. */
export function layoutOf(problem: Filed, language: string = DEFAULT_LANGUAGE): Layout {
  const { number, slug, difficulty, review } = problem;
  const name = `${String(number).padStart(4, "0")}-${slug}`;
  const dir = review ? `reviews/${name}/${review}` : `leetcode/${difficulty}/${name}`;
  return {
    dir,
    branch: review ? `review/${name}-${review}` : marked(`tdd/${name}`, "-", language),
    readme: `${dir}/README.md`,
    postMortem: postMortemIn(dir, review ? DEFAULT_LANGUAGE : language),
    oracle: `${dir}/${oracleName(slug)}`,
    ownOracle: `${dir}/${oracleName(`${slug}.${language}`)}`,
    findings: `${dir}/findings.ts`,
  };
}

export interface Files extends Layout {
  implementation: string;
  test: string;
}

export function filesOf(problem: Filed, language: Pick<Language, "name" | "layout">): Files {
  const layout = layoutOf(problem, language.name);
  const { implementation, test } = language.layout(problem.slug);
  return { ...layout, implementation: `${layout.dir}/${implementation}`, test: `${layout.dir}/${test}` };
}

/** `filesOf`, without loading the language. */
export function filesNamed(problem: Filed, name: LanguageName): Files {
  return filesOf(problem, { name, layout: LAYOUTS[name] });
}

export interface ProblemFolder extends Pick<Problem, "number" | "slug" | "difficulty"> {
  dir: string;
}

export function listProblemFolders(root: string): ProblemFolder[] {
  return (["easy", "medium", "hard"] as const).flatMap((difficulty) =>
    namesIn(join(root, "leetcode", difficulty))
      .sort()
      .flatMap((name) => {
        const [, number, slug] = /^(\d+)-(.+)$/.exec(name) ?? [];
        return slug ? { number: Number(number), slug, difficulty, dir: `leetcode/${difficulty}/${name}` } : [];
      }),
  );
}

/** The workspace's problem folders by slug. Numbers are no guide: sync tools file problems under internal ids. */
export function problemFolders(root: string): Map<string, string> {
  return new Map(listProblemFolders(root).map(({ slug, dir }) => [slug, dir]));
}

const CODE = /\.([jt]s|py|java|cpp|cc|cxx)$/;
const NO_SOLUTION =
  /\.(test|spec|d)\.\w+$|^test_.*\.py$|_test\.(py|cpp|cc|cxx)$|^(conftest|__init__)\.py$|Tests?\.java$/;

/** The files of a folder that may be its solutions. In each language, those named for the problem, if there are any. */
export function solutionsIn(
  root: string,
  dir: string,
  slug: string,
  languages: LanguageName[] = LANGUAGE_NAMES,
): string[] {
  const all = namesIn(join(root, dir)).filter((name) => CODE.test(name) && !NO_SOLUTION.test(name) && !isOracle(name));
  return languages.flatMap((language) => {
    const names = all.filter((name) => languageOfFile(name) === language);
    const own = names.filter((name) => name.startsWith(`${slug}.`) || name === LAYOUTS[language](slug).implementation);
    return (own.length > 0 ? own : names).sort().map((name) => `${dir}/${name}`);
  });
}

/** The languages in which a folder has a solution, tests or a post-mortem. */
export function languagesIn(root: string, dir: string, slug: string): LanguageName[] {
  return LANGUAGE_NAMES.filter((name) => {
    const others = [`${dir}/${LAYOUTS[name](slug).test}`, postMortemIn(dir, name)];
    return solutionsIn(root, dir, slug, [name]).length > 0 || others.some((path) => statOf(join(root, path)));
  });
}

/** Whether a folder holds other languages' work and none of this one's, so that this one's files may join it. */
export function isOpenTo(root: string, dir: string, slug: string, language: LanguageName): boolean {
  const present = languagesIn(root, dir, slug);
  return present.length > 0 && !present.includes(language);
}

/** A batch gathers its solutions on such a branch, and deletes their own. */
export const BATCH_BRANCH_PREFIX = "tdd/batch-";
