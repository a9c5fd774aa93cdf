import { clis } from "../commands/clis.ts";
import { absent, type FactDetector, fileNameOf, folderOf, joinPath, type Project, present } from "../kit/index.ts";
import type { Program } from "../packages/package.ts";
import { programBehind } from "../shipping/names.ts";
import { ends } from "../shipping/sources.ts";
import type { RunCommand } from "../tasks/script.ts";
import { fileRunBy } from "../tasks/script-files.ts";
import { findInCi } from "./commands.ts";
import { invokingTest } from "./invocations.ts";
import { TEST_FILES } from "./runs-tests.ts";

const USES_TOOLS = /deploy|triage|issue|label|stale|auto|bump|homebrew/i;

function isInvocation(project: Project, command: RunCommand, programs: Program[]): boolean {
  const file = fileRunBy(project, command);
  return programs.some(({ name, entry, language, package: owner }) => {
    if (file)
      return (
        file === entry.path ||
        (/(?:^|\/)(?:bin|exe)\//.test(file) && !command.isFollowed && fileNameOf(file).split(".")[0] === name)
      );
    // A packed or installed copy keeps the entry file's path, under a folder that is named after the package.
    const [script = ""] = command.args;
    if (command.program === "node" && script.includes(name) && script.endsWith(`/${entry.path}`)) return true;
    // A workflow that manages releases or issues may use an installed copy as a tool.
    const isBuiltHere = () => command.executable.includes("/") || !USES_TOOLS.test(command.chain[0]?.path ?? "");
    if (command.program === name || command.program === `${name}.phar`) return isBuiltHere();
    if (language === "python") return entry.path.endsWith(`${command.program}/__main__.py`);
    if (language === "go" && command.text.startsWith("go run ")) {
      return command.args.some(
        (arg) => /^\.|\.go$/.test(arg) && [entry.path, folderOf(entry.path)].includes(joinPath(command.folder, arg)),
      );
    }
    if (!/^(?:cargo|swift|dotnet) run\b/.test(command.text) || command.args.includes("--example")) return false;
    const chooses = command.args.some((arg) => /^(?:-p|--package|--bin|--project|--manifest-path)\b/.test(arg));
    return chooses
      ? command.args.some((arg) => arg === name || arg === owner?.name || arg.includes(`/${name}`))
      : owner?.root === command.folder;
  });
}

export const ciRunsCommand: FactDetector = {
  id: "ci.runs-command",
  detect(project, surface) {
    const main = programBehind(project, surface);
    if (!main) return absent();
    const programs = [
      main,
      ...project
        .get(clis)
        .map(({ program }) => program)
        .filter((other) => other !== main && other.package === main.package && other.language !== "go"),
    ];
    const direct = findInCi(project, TEST_FILES, ({ commands }) =>
      commands.find((command) => isInvocation(project, command, programs)),
    );
    if (direct) return present(ends(direct.chain));

    const tests = project.fact("ci.runs-tests");
    if (tests.state !== "present") return tests.state === "unknown" ? tests : absent("it runs no tests");
    const run = tests.evidence.slice(0, 1);
    const test = invokingTest(project, programs);
    if (test.state === "present") return present([...run, ...test.evidence], "through its tests");
    return test.state === "unknown" ? test : absent("no test invokes it", run);
  },
};
