import { readme } from "../docs/files.ts";
import { absent, type Fact, type FactDetector, familyOf, type Project, present, unknown } from "../kit/index.ts";
import type { RunCommand } from "../tasks/script.ts";
import { testsInBuildProgram } from "./build-programs.ts";
import { ciCommands, ciFiles, ciFilesByName, findInCi, pipelineOf, shortened, unreadCi } from "./commands.ts";
import { isUnknownRunner, isUnreadTestTask, runsTests } from "./test-commands.ts";
import { reportsOnTests } from "./test-steps.ts";

/** The CI files likeliest to run tests, best first. */
export const TEST_FILES = [
  /(?:^|[/._-])(?:unit[-_]?)?tests?(?:ing)?\.\w+$/i,
  /\b(?:ci|continuous-integration)\.\w+$/i,
  /\bci\b/i,
  /test/i,
  /main|build|check|\bpr\b|pull/i,
];

const GOAL = /^(?:test|check|verify|build|nextest|package|install)$/;
const BROWSER_RUNNER = /^(?:jest|vitest|mocha|karma|cypress|playwright|ng|npm|pnpm|yarn|node)$/;
const UNREAD_TASK =
  /^(?:cargo xtask|mage|invoke|inv|nuke|dotnet cake|earthly|dagger call|nix flake|gulp|grunt|ant|nox|moon|rush)(?: .{0,80})? \+?(?:ci|check|all)\b|^(?:nuke|dotnet cake|dotnet-cake|nox|tox)$/;
const HOSTED_CI =
  /https?:\/\/(?:[\w.-]{0,40}(?:travis-ci\.(?:org|com)|circleci\.com|appveyor\.com|buildkite\.com|cirrus-ci\.com|semaphoreci\.com|visualstudio\.com\/[\w/%-]{0,80}_apis\/build|builds\.sr\.ht|drone\.io)|dev\.azure\.com\/[\w/%.-]{0,80}_(?:apis\/)?build|(?:ci|jenkins|teamcity|buildbot|prow|drone)\.[\w.-]{1,60}\/\S{0,120}(?:badge|status|icon|job\/)|gitlab\.[\w./-]{1,120}\/pipeline\.svg)/i;
const NOT_ABOUT_TESTS =
  /stale|label|lock|triage|release|publish|deploy|codeql|scorecard|slsa|osv|security|lint|\bcla\b|dco|backport|dependabot|docs|pages|issue|spell|assign|notif|greet|sync|merge|title|update|bump|renovate|translat|changelog/i;

function testsRunElsewhere(project: Project): Fact | undefined {
  const files = project.get(ciFiles);
  const remote = files
    .flatMap((path) => pipelineOf(project, path).remote)
    .find(({ path, excerpt }) => !NOT_ABOUT_TESTS.test(excerpt.replace(/@.*/, "")) && !NOT_ABOUT_TESTS.test(path));
  if (remote) return unknown("CI is defined in another repository", "check that it runs the tests", [remote]);
  const unread = project.get(ciCommands).find(({ text, isFollowed }) => !isFollowed && UNREAD_TASK.test(text));
  if (unread)
    return unknown(
      `CI runs ${unread.text}, which the scanner can't follow`,
      "check that it runs the tests",
      shortened(unread.chain),
    );
  const page = project.get(readme);
  const badge = page && HOSTED_CI.exec(project.text(page) ?? "")?.[0];
  const isConfiguredHere = (url: string) =>
    files.some((path) =>
      ["travis", "circleci", "appveyor", "cirrus", "azure", "gitlab"].some(
        (host) => url.includes(host) && path.includes(host),
      ),
    );
  if (!page || !badge || isConfiguredHere(badge)) return undefined;
  return unknown("CI is hosted elsewhere", "check that it runs the tests", [project.citeLine(page, badge)]);
}

export const ciRunsTests: FactDetector = {
  id: "ci.runs-tests",
  detect(project) {
    if (project.fact("size.has-tests").state === "absent") return absent("there are no tests");
    const find = (isWanted: (command: RunCommand) => boolean) =>
      findInCi(project, TEST_FILES, ({ commands }) => commands.find((one) => isWanted(one) && runsTests(project, one)));
    // Beside a server in another language, the browser code's tests are the lesser evidence, as is a make target's name.
    const isScript = familyOf(project.surface("all").language) === "javascript";
    const isBest = ({ program }: RunCommand) => program !== "make" && (isScript || !BROWSER_RUNNER.test(program));
    const command =
      find(isBest) ?? find(() => true) ?? project.get(ciCommands).find((one) => isUnknownRunner(project, one));
    if (command) {
      const goal = command.args.find((arg) => GOAL.test(arg));
      return present(shortened(command.chain), goal ? `${command.program} ${goal}` : command.program);
    }
    const built = testsInBuildProgram(project, project.get(ciCommands));
    if (built) return present(built, "its build script");
    const reported = findInCi(project, TEST_FILES, ({ commands, actions }) =>
      actions.some(reportsOnTests) ? commands.find(isUnreadTestTask) : undefined,
    );
    if (reported) return present(shortened(reported.chain), "it reports their results");
    const [likeliest] = ciFilesByName(project, TEST_FILES);
    return (
      unreadCi(project) ??
      testsRunElsewhere(project) ??
      (likeliest ? absent(undefined, [project.citeLine(likeliest)]) : absent("there is no CI configuration"))
    );
  },
};
