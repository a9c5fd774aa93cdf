import { productSources, projectFiles } from "../files/roles.ts";
import { absent, type FactDetector, familyOf, fileNameOf, type Project, present, unreadFile } from "../kit/index.ts";

const TEST_WORDS = ["test", "assert", "expect", "describe", "should", "spec", "check", "verify", "[Fact", "Scenario"];
const TEST_NAME = /(?:^test|[._-]tests?\.|[._-]spec\.|Tests?\.|Spec\.|\.(?:bats|t|test|feature|phpt|txtar)$)/;
export const TEST_DATA = /(?:^|\/)(?:_{0,2}(?:fixtures?|snapshots?|mocks?)_{0,2}|testdata|test[-_]data)\//i;
const TEST_WITHOUT_LANGUAGE = /\.(?:bats|t|test|feature|phpt|txtar)$/;
const TOP_TEST_FOLDER = /^(?:tests?|spec|src\/test)\//i;
const FIRST_TEST =
  /^\s*(?:(?:async )?def test|func [tT]est|(?:test|it|describe|RSpec\.describe)\b|@Test|\[(?:Fact|Test)|#\[test|TEST|public function test)/;

/** The files with the role of a test, those that best stand for the suite first. */
function likeliestTests(project: Project): string[] {
  const files = [...project.get(projectFiles).values()].filter(
    ({ path, role }) => role === "test" && !TEST_DATA.test(path),
  );
  const named = files.filter(
    ({ path, language }) => TEST_NAME.test(fileNameOf(path)) && (language || TEST_WITHOUT_LANGUAGE.test(path)),
  );
  const main = project.surface("all").language;
  const atTheTop = named.filter(({ path }) => TOP_TEST_FOLDER.test(path));
  return [
    ...atTheTop.filter(({ language }) => language === main),
    ...atTheTop.filter(({ language = "" }) => familyOf(language) === familyOf(main)),
    ...named.filter(({ language }) => language === main),
    ...named,
    ...files.filter(({ language }) => language),
  ].map(({ path }) => path);
}

export const hasTests: FactDetector = {
  id: "size.has-tests",
  detect(project) {
    const candidates = likeliestTests(project);
    const test = candidates.find(
      (path) => project.mentions(path, TEST_WORDS) || (TEST_NAME.test(fileNameOf(path)) && project.text(path)?.trim()),
    );
    if (test) return present([project.citeLine(test, FIRST_TEST)]);
    const inline = project
      .get(productSources)
      .find((path) => path.endsWith(".rs") && project.mentions(path, ["#[test]", "::test]"]));
    if (inline) return present([project.citeLine(inline, /#\[(?:\w{1,20}::)?test\]/)]);
    const unread = candidates.find((path) => !project.isReadable(path));
    return unread ? unreadFile(project, unread) : absent();
  },
};
