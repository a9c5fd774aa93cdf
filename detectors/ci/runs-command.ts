import { clis } from "../commands/clis.ts";
import {
  absent,
  type FactDetector,
  fileNameOf,
  folderOf,
  joinPath,
  type Project,
  present,
  type Surface,
} from "../kit/index.ts";
import type { Program } from "../packages/package.ts";
import { composedProduct } from "../shipping/composition.ts";
import { isOwnImage, ownNameTest, programBehind } from "../shipping/names.ts";
import { operandsOf, optionOf, type RunCommand } from "../tasks/script.ts";
import { fileRunBy } from "../tasks/script-files.ts";
import { programOf } from "../tasks/wrappers.ts";
import { findInCi, shortened } from "./commands.ts";
import { invokingTest } from "./invocations.ts";
import { TEST_FILES } from "./runs-tests.ts";

const USES_TOOLS = /deploy|triage|issue|label|stale|auto|bump|homebrew/i;
const HAS_PLUGINS = /^(?:git|cargo|gh|kubectl|docker|dotnet|swift|helm)$/;
const BUILD_OUTPUT =
  /(?:^|\/)(?:target\/(?:[\w-]{1,60}\/)?(?:debug|release)|\.?build(?:\/\w{1,20})?|bin|dist|out)\/[^/]+$/;
const DRIVES_A_PROGRAM = /test|smoke|e2e|regress|hyperfine|^(?:expect|bats|qemu-\w{1,20})$/i;
const STARTS_CONTAINERS = /^(?:(?:docker|podman) (?:run|compose)|docker-compose) /;
const RUN_VALUED = "-e --env --env-file -p --publish -v --volume --name --network --platform -u --user -w".split(" ");
const COMPOSE_VALUED =
  "-f --file -p --project-name --profile --env-file --exit-code-from --wait-timeout --pull --scale -t --timeout".split(
    " ",
  );
const COMPOSE_FILES = ["compose.yaml", "compose.yml", "docker-compose.yml", "docker-compose.yaml"];

/** A test driver is handed the program that was built. */
function isDriven({ program, args }: RunCommand, programs: Program[]): boolean {
  const isBuilt = (arg: string) => BUILD_OUTPUT.test(arg) && programs.some(({ name }) => programOf(arg) === name);
  return DRIVES_A_PROGRAM.test(program) && args.some(isBuilt);
}

/** The product's image starts the command. */
function startsItsImage(project: Project, surface: Surface, { text, args, folder }: RunCommand): boolean {
  const isOwnName = ownNameTest(project, surface);
  const isOwn = (image: string) => isOwnImage(image, isOwnName);
  if (/^(?:docker|podman) run /.test(text))
    return !text.includes("--entrypoint") && operandsOf(args, RUN_VALUED).slice(1, 2).some(isOwn);
  // Naming services starts only those, which are often just the database.
  if (operandsOf(args, COMPOSE_VALUED).at(-1) !== "up") return false;
  const chosen = optionOf(args, "-f", "--file");
  const files = (chosen ? [chosen] : COMPOSE_FILES).map((name) => joinPath(folder, name));
  return files.some((path) => project.has(path) && composedProduct(project, path, isOwn));
}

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
    if (HAS_PLUGINS.test(command.program) && `${command.program}-${command.args[0]}` === name) return isBuiltHere();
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
    const runsIt = (command: RunCommand) =>
      STARTS_CONTAINERS.test(command.text)
        ? !USES_TOOLS.test(command.chain[0]?.path ?? "") && startsItsImage(project, surface, command)
        : isInvocation(project, command, programs) || isDriven(command, programs);
    const direct = findInCi(project, TEST_FILES, ({ commands }) => commands.find(runsIt));
    if (direct) return present(shortened(direct.chain));

    const tests = project.fact("ci.runs-tests");
    if (tests.state !== "present") return tests.state === "unknown" ? tests : absent("it runs no tests");
    const run = tests.evidence.slice(0, 1);
    const test = invokingTest(project, programs);
    if (test.state === "present") return present([...run, ...test.evidence], "through its tests");
    return test.state === "unknown" ? test : absent("no test invokes it", run);
  },
};
