import { fileNameOf, groupBy } from "../kit/index.ts";
import { splitShell } from "../shell/split.ts";
import { optionOf } from "./script.ts";

/** Commands that run the rest of their line, each with its options that take a value. */
const WRAPPERS: [command: string, valued?: string][] = [
  ["sudo", "-u -g"],
  ["env", "-u -C"],
  ["time"],
  ["exec"],
  ["Exec"],
  ["Invoke-Expression"],
  ["Invoke-NativeCommand"],
  ["catchsegv"],
  ["stdbuf"],
  ["unbuffer"],
  ["setarch"],
  ["xwfb-run", "-c"],
  ["eval"],
  ["call"],
  ["command"],
  ["nice", "-n"],
  ["nohup"],
  ["timeout", "-s -k"],
  ["retry", "-n -t"],
  ["travis_retry"],
  ["travis_wait"],
  ["xargs", "-n -P -I"],
  ["xvfb-run", "-s -n -e --server-args"],
  ["dbus-run-session"],
  ["dbus-launch"],
  ["valgrind"],
  ["wine"],
  ["xcrun", "--sdk"],
  ["cross-env"],
  ["cross-env-shell"],
  ["dotenv", "-e -c -v"],
  ["dotenv-cli", "-e -c -v"],
  ["env-cmd", "-f -e"],
  ["corepack"],
  ["npx", "-p --package"],
  ["pnpx"],
  ["bunx"],
  ["bun x"],
  ["npm exec", "-w --workspace"],
  ["pnpm exec"],
  ["pnpm dlx"],
  ["yarn exec"],
  ["yarn dlx"],
  ["nyc", "-r --reporter -x -n"],
  ["c8", "-r --reporter -x -n -o"],
  ["uv run", "--with --group --extra --python -p --only-group --project --directory --package --resolution --env-file"],
  ["uv tool run", "--with --from --python -p"],
  ["uvx", "--with --from --python -p"],
  ["pipx run", "--spec --python"],
  ["poetry run"],
  ["pipenv run"],
  ["conda run", "-n -p"],
  ["micromamba run", "-n -p"],
  ["coverage run", "--source --rcfile --include --omit"],
  ["bundle exec"],
  ["appraisal"],
  ["dotnet-coverage collect", "-f -o -s"],
  ["kcov"],
  ["gtimeout", "-s -k"],
  ["arch"],
  ["taskset", "-c"],
  ["caffeinate"],
  ["asdf exec"],
  ["rye run"],
  ["direnv exec"],
  ["composer exec"],
  ["rustup run"],
  ["go tool"],
  ["mise exec"],
  ["mise x"],
  ["devbox run"],
  ["devenv shell"],
  ["pkgx"],
  ["firejail"],
  ["xvfb-maybe"],
  ["dotenvx run", "-f -e"],
  ["slipcover", "--source --out"],
  ["phpdbg"],
  ["symfony php"],
];

/** Commands whose own arguments can't be told from the command that they run. */
const SANDBOX =
  /^(?:(?:docker|podman|docker-compose)(?: compose)?(?: -\S+ \S+){0,4} (?:run|exec)|nix (?:develop|shell)|nix-shell)\b/;
const RUNS_IN_SANDBOX =
  /^(?:(?:ba)?sh|make|npm|yarn|pnpm|pytest|tox|nox|python3?|go|cargo|bundle|rake|rspec|composer|phpunit|php|mvnw?|gradlew?|dotnet|swift|ctest|just|\S{1,80}\.sh)$/;
const JAVASCRIPT_TOOL = /^(?:node|npx|bun|tsx|nx|turbo|jest|vitest|mocha|ava|tap|tape|playwright|cypress)$/;
const SWITCH = /^--(?:yes|no-|frozen|locked|quiet|silent|offline|isolated|all|dev|verbose)/;
const GO_TOOL = /^[a-z][\w-]{0,40}\.[\w.]{2,40}\/\S{1,200}$/;
const INTERPRETER = /^(?:python[\d.]{0,5}|pypy3?|py)$/;
/** A Ruby tool started through its script, as in `ruby -Ilib bin/rake` or `ruby -S rspec`. */
const RUBY_TOOL = /^(?:\.\/)?(?:(?:bin|exe)\/)?(?:rake|rspec|rails|bundle|cucumber)$/;
const SAME_AS = new Map(
  Object.entries({
    gmake: "make",
    "mingw32-make": "make",
    nmake: "make",
    gradlew: "gradle",
    mvnw: "mvn",
    mvnd: "mvn",
    cross: "cargo",
    bazelisk: "bazel",
    "py.test": "pytest",
    pip3: "pip",
    "composer.phar": "composer",
    powershell: "pwsh",
    "Invoke-Dotnet": "dotnet",
    // Variables that choose between Docker and Podman.
    engine: "docker",
    container_engine: "docker",
    container_runtime: "docker",
    container_tool: "docker",
    docker_compose: "docker-compose",
  }),
);
const UNKNOWN_VARIABLE = /^\$[({]{0,2} ?(?:env\.)?(\w{1,40}?)(?:_?(?:BIN|CMD|EXE|COMMAND|PATH))? ?[)}]{0,2}$/;
const HOLDS_A_WRAPPER = /run|exec|prefix|wrap|sudo|env|docker|xvfb|time|^(?:q|v|at|quiet|silent)$/i;
/** These take a whole line as one quoted word. */
const EVALUATES = /^(?:eval|Invoke-Expression)$/;
/** An option, a variable, a duration or a toolchain. */
const WRAPPERS_OWN = /^-|^\w{1,80}=|^[\d.]{1,8}[smh]?$|^(?:stable|nightly|beta)$/;
const MOST_WRAPPERS = 8;
const LONGEST_WRAPPER = 30;

/** `./gradlew.bat` is `gradle`, `vitest@3` is `vitest`, and an undefined `$(GO)` is taken for `go`. */
export function programOf(executable: string): string {
  const file = UNKNOWN_VARIABLE.exec(executable)?.[1]?.toLowerCase() ?? fileNameOf(executable);
  const name = file.replace(/\.(?:exe|bat|cmd)$|(?<=.)@[\w.^~-]{1,30}$/i, "");
  return INTERPRETER.test(name) ? "python" : (SAME_AS.get(name) ?? name);
}

const wrappersByProgram = groupBy(
  WRAPPERS.map(([command, valued = ""]) => ({ start: command.split(" "), valued: valued.split(" ") })),
  ({ start }) => start[0],
);

/** The words of the command that finally runs. */
export function unwrap(written: string[]): string[] {
  // A variable that is set elsewhere, before a well-known command, holds a wrapper or nothing.
  const [first = "", second] = written;
  let words =
    HOLDS_A_WRAPPER.test(UNKNOWN_VARIABLE.exec(first)?.[1] ?? "") && isWellKnown(second) ? written.slice(1) : written;
  for (let round = 0; round < MOST_WRAPPERS; round++) {
    const inner = wrapped([programOf(words[0] ?? ""), ...words.slice(1)]);
    if (!inner?.length) break;
    words = inner;
  }
  return words;
}

const isWellKnown = (word = "") => RUNS_IN_SANDBOX.test(programOf(word)) || JAVASCRIPT_TOOL.test(programOf(word));

/** An option that the table lacks has a value when more options, and then a well-known command, come after that. */
function takesNextWord(words: string[], index: number): boolean {
  const [option = "", value = "", ...rest] = words.slice(index, index + LONGEST_WRAPPER);
  if (!/^--[\w-]{2,40}$/.test(option) || SWITCH.test(option) || value.startsWith("-") || isWellKnown(value))
    return false;
  return isWellKnown(
    rest.find((word, at) => !word.startsWith("-") && (isWellKnown(word) || !rest[at - 1]?.startsWith("-"))),
  );
}

function moduleRunByPython(words: string[]): string[] | undefined {
  const module = words.indexOf("-m");
  const isOwnOption = (word: string) => word.startsWith("-") || !word.includes(".");
  return module > 0 && words.slice(1, module).every(isOwnOption) ? words.slice(module + 1) : undefined;
}

function toolRunByRuby(words: string[]): string[] | undefined {
  const script = words.findIndex((word, at) => at > 0 && !word.startsWith("-") && !/^-[Ir]$/.test(words[at - 1] ?? ""));
  const onlyChecksSyntax = words.slice(1, script).some((word) => /^-w?cw?$/.test(word));
  return RUBY_TOOL.test(words[script] ?? "") && !onlyChecksSyntax ? words.slice(script) : undefined;
}

function wrapped(words: string[]): string[] | undefined {
  if (words[0] === "command" && /^-v$/i.test(words[1] ?? "")) return undefined;
  if (EVALUATES.test(words[0] ?? "") && /^[\w./-]{1,80} /.test(words[1] ?? ""))
    return splitShell(words.slice(1).join(" "))[0]?.words;
  if (words[0] === "go" && words[1] === "run" && GO_TOOL.test(words[2] ?? ""))
    return [(words[2] ?? "").replace(/(?:\/v\d{1,2})?(?:@\S{1,60})?$/, ""), ...words.slice(3)];
  if (words[0] === "python") return moduleRunByPython(words);
  if (words[0] === "ruby" || words[0] === "jruby") return toolRunByRuby(words);
  const line = words[0] === "nix-shell" ? optionOf(words, "--run", "--command") : undefined;
  if (line?.includes(" ")) return ["sh", "-c", line];
  if (SANDBOX.test(words.slice(0, 12).join(" "))) {
    const start = words.findIndex((word, index) => index > 1 && RUNS_IN_SANDBOX.test(programOf(word)));
    return start === -1 ? undefined : words.slice(start);
  }
  const wrapper = wrappersByProgram
    .get(words[0] ?? "")
    ?.find(({ start }) => start.every((word, index) => words[index] === word));
  if (!wrapper) {
    // Any program that is given a well-known command after `--` runs it.
    const start = words.findIndex((word) => word === "--" || word === "--command") + 1;
    return start > 0 && isWellKnown(words[start]) && !isWellKnown(words[0]) ? words.slice(start) : undefined;
  }
  let index = wrapper.start.length;
  for (; index < words.length; index++) {
    const word = words[index] as string;
    if (wrapper.valued.includes(word) || takesNextWord(words, index)) index++;
    else if (word.startsWith("$") && words[index + 1] === "-m") continue;
    else if (!WRAPPERS_OWN.test(word)) break;
  }
  return words.slice(index);
}
