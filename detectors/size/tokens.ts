import { productSources, testSources } from "../files/roles.ts";
import {
  type Evidence,
  type Fact,
  type FactDetector,
  folderOf,
  groupBy,
  type Model,
  measured,
  type Project,
  unknown,
  unreadFile,
} from "../kit/index.ts";
import { TEST_DATA } from "./has-tests.ts";

const MODULE_TOKENS = 32_000;
const FILE_TOKENS = 12_000;
const NAMED = 3;
/** Tests can be many times the product's size, and counting the rest would change no verdict. */
const AMPLE_TEST_RATIO = 0.5;
const INLINE_TEST_WORDS = ["cfg(test)", "#[test]", "::test]", "cfg(all(test"];
const TEST_MODULE = /^#\[cfg\(test\)\]\n(?:pub )?mod \w{1,60} \{$/m;

interface SizedFile {
  path: string;
  /** Without its inline tests. */
  tokens: number;
  testTokens: number;
}

export const withCommas = (count: number) => String(count).replace(/\B(?=(?:\d{3}){1,5}$)/g, ",");
/** Rounded down, so that a share just under a threshold never reads as reaching it. */
export const percent = (share: number) => `${Math.floor(share * 100 + 1e-9)}%`;

function inlineTestLines(project: Project, path: string): [number, number][] {
  if (!path.endsWith(".rs") || !project.mentions(path, INLINE_TEST_WORDS)) return [];
  const text = project.text(path) ?? "";
  // Formatted files end with one test module, which needs no parsing to find.
  const start = text.search(TEST_MODULE);
  const isLast = start !== -1 && text.indexOf("\n}", start) === text.trimEnd().length - 2;
  const before = text.slice(0, start);
  if (isLast && !INLINE_TEST_WORDS.some((word) => before.includes(word))) {
    return [[before.split("\n").length, text.split("\n").length]];
  }
  return (project.code(path)?.inlineTests ?? []).map((node) => [
    node.line,
    "endLine" in node ? node.endLine : node.line,
  ]);
}

/** The product's source files, the largest first. */
export const sizedFiles: Model<SizedFile[]> = (project) =>
  project
    .get(productSources)
    .flatMap((path) => {
      const whole = project.tokens(path);
      const testTokens = inlineTestLines(project, path).reduce(
        (sum, lines) => sum + (project.tokens(path, lines) ?? 0),
        0,
      );
      return whole === undefined ? [] : [{ path, tokens: Math.max(0, whole - testTokens), testTokens }];
    })
    .sort((a, b) => b.tokens - a.tokens);

const totalOf = (files: SizedFile[]) => files.reduce((sum, { tokens }) => sum + tokens, 0);

export const NO_PRODUCT = unknown(
  "there is no product code to measure",
  "check the file roles, if the repository has code",
);

function citeSize(project: Project, path: string, excerpt: string): Evidence {
  return { ...project.citeLine(path, 1), excerpt };
}

function measure(id: string, detect: (project: Project, files: SizedFile[], largest: SizedFile) => Fact): FactDetector {
  return {
    id,
    detect(project) {
      const files = project.get(sizedFiles);
      return files[0]?.tokens ? detect(project, files, files[0]) : NO_PRODUCT;
    },
  };
}

export const largestFile = measure("size.largest-file", (project, files, largest) => {
  const over = files.filter(({ tokens }) => tokens > FILE_TOKENS);
  const unread = project
    .get(productSources)
    .find((path) => !project.isReadable(path) && project.entry(path)?.kind !== "link");
  if (unread && over.length === 0) return unreadFile(project, unread);
  const others = over.length > 1 ? `; ${over.length} files are over` : "";
  const cited = (over.length > 0 ? over : [largest]).slice(0, NAMED);
  const evidence = cited.map(({ path, tokens }) => citeSize(project, path, `${withCommas(tokens)} tokens`));
  return measured(largest.tokens, `${largest.path} has ${withCommas(largest.tokens)}${others}`, evidence);
});

export const modulesThatFit = measure("size.modules-that-fit", (project, files) => {
  const byFolder = groupBy(files, ({ path }) => folderOf(path));
  const modules = [...byFolder]
    .map(([folder, own]) => ({
      name: folder ? `${folder}/` : "the root",
      tokens: totalOf(own),
      path: own[0]?.path ?? "",
    }))
    .sort((a, b) => b.tokens - a.tokens);
  const over = modules.filter(({ tokens }) => tokens > MODULE_TOKENS);
  const cited = modules.slice(0, Math.max(1, Math.min(NAMED, over.length)));
  const evidence = cited.map(({ name, tokens, path }) =>
    citeSize(project, path, `${name} has ${withCommas(tokens)} tokens`),
  );
  const detail = `${modules.length - over.length} of ${modules.length} fit; ${evidence[0]?.excerpt.replace(" tokens", "")}`;
  return measured((modules.length - over.length) / modules.length, detail, evidence.slice(0, 1), evidence);
});

export const testRatio = measure("size.test-ratio", (project, files) => {
  const product = totalOf(files);
  const tests = project.get(testSources).filter((path) => !TEST_DATA.test(path));
  let tokens = files.reduce((sum, { testTokens }) => sum + testTokens, 0);
  let read = 0;
  while (read < tests.length && tokens < product * AMPLE_TEST_RATIO)
    tokens += project.tokens(tests[read++] as string) ?? 0;
  const ratio = (Math.floor((tokens / product) * 100) / 100).toFixed(2);
  const detail =
    read < tests.length
      ? `over ${AMPLE_TEST_RATIO} times ${withCommas(product)} tokens`
      : `${ratio}: ${withCommas(tokens)} to ${withCommas(product)} tokens`;
  return measured(tokens / product, detail, project.fact("size.has-tests").evidence.slice(0, 1), []);
});
