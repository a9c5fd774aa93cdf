import { ciFiles } from "../../ci/commands.ts";
import { testSources } from "../../files/roles.ts";
import { type Evidence, firstOf, folderOf, joinPath, type Project, presentIf } from "../../kit/index.ts";
import type { Package } from "../../packages/package.ts";
import { ofPackage } from "../packaging.ts";
import { findSetup, GRADLE_FILE, type Setup, TASK_FILE } from "./setups.ts";

const DOCTEST_RUNS =
  /--doctest-(?:modules|glob|plus|rst)|--xdoctest|-m doctest|sphinx(?:-build)? .{0,80}-[bM] doctest|make doctest|\bsybil\b|--markdown-docs|deno test.{0,80}--doc\b|yard doctest/i;
const EXAMPLE_RUNNERS: Setup[] = [
  { tool: "doctest", file: TASK_FILE, line: DOCTEST_RUNS },
  {
    tool: "doctest",
    file: /^(?:package|deno)\.json$/,
    line: /"(?:[\w@/-]{0,30}doctest[\w-]{0,20}|docs-ts|@effect\/docgen)":|deno test.{0,80}--doc\b/,
  },
  { tool: "Knit", file: GRADLE_FILE, line: /kotlinx[.-]knit/ },
  { tool: "yard-doctest", file: /^(?:Gemfile|Rakefile)$/, line: /yard.doctest/ },
];
const DOCTEST_IN_TESTS =
  /\bdoctest\.(?:testmod|testfile|DocTestSuite|DocFileSuite)\(|^from (?:pytest_examples|mktestdocs|docs_src\b[\w.]*) import/;
const DOCTEST_WORDS = ["doctest", "pytest_examples", "mktestdocs", "docs_src"];
const STATES_OUTPUT = /\/\/ (?:Unordered o|O)utput:/;
const INCLUDED_DOC = /doc ?= ?include_str!\("([^"\n]{1,200})"/;
const NOT_RUN = /ignore|text|no_run|compile_fail|toml|sh\b|shell|bash|json|ya?ml|console|none|notrust/;

function rustDoctest(project: Project, owner: Package, files: string[]): Evidence[] {
  if (/^doctest ?= ?false/m.test(project.text(owner.manifest) ?? "")) return [];
  const included = files
    .filter((path) => project.matches(path, INCLUDED_DOC))
    .flatMap((path) => {
      const page = INCLUDED_DOC.exec(project.text(path) ?? "")?.[1];
      return page ? [joinPath(folderOf(path), page)] : [];
    });
  for (const path of [...files, ...included].filter((one) => project.mentions(one, ["```"]))) {
    const lines = (project.text(path) ?? "").split("\n");
    const fences = lines.flatMap((text, index) => (/^\s{0,20}(?:\/\/[/!] ?)?```/.test(text) ? index : []));
    const opening = fences.find((index, order) => order % 2 === 0 && !NOT_RUN.test(lines[index] ?? ""));
    if (opening !== undefined) return [project.citeLine(path, opening + 1)];
  }
  return [];
}

/** `go test` runs an example only when it states its output. */
function goExample(project: Project): Evidence[] {
  const path = project
    .get(testSources)
    .find((one) => project.mentions(one, ["func Example"]) && project.matches(one, STATES_OUTPUT));
  return path ? [project.citeLine(path, "func Example")] : [];
}

export const testedExamples = ofPackage("library.tested-examples", (project, owner, { files }) => {
  if (owner.ecosystem === "cargo") return presentIf(rustDoctest(project, owner, files), "doctests");
  if (owner.ecosystem === "go") return presentIf(goExample(project), "example tests");
  const tests = () =>
    project.get(testSources).filter((path) => path.endsWith(".py") && project.mentions(path, DOCTEST_WORDS));
  return firstOf(
    () => findSetup(project, EXAMPLE_RUNNERS),
    () => findSetup(project, [{ tool: "doctest", file: /./, line: DOCTEST_RUNS }], project.get(ciFiles)),
    () => findSetup(project, [{ tool: "the tests run them", file: /\.py$/, line: DOCTEST_IN_TESTS }], tests()),
  );
});
