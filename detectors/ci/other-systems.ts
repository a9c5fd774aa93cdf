import { asList, asText, asTexts, entriesOf, isRecord, joinPath, pick } from "../kit/index.ts";
import type { Variables } from "../tasks/script.ts";
import { withVariables } from "../tasks/variables.ts";
import { commandOfAction } from "./actions.ts";
import type { Pipeline } from "./pipeline.ts";
import { taskOfTitle } from "./test-steps.ts";

const SCRIPT_KEY =
  /^(?:\w{0,40}script|(?:before_|after_)(?:install|build|test|deploy|success)|install|run|commands?|bash|pwsh|powershell|ps|cmd|sh|inlineScript)$/;
const VARIABLES_KEY = /^(?:env|environment|variables|global|matrix|parameters)$/;
const NOT_STEPS = /^(?:services|cache|artifacts|rules|only|except|when|addons|notifications)$/;
const ORB_STEP = /^[\w-]{1,40}\/[\w-]{1,60}$/;
const REMOTE_TEMPLATE = /template: \S{1,200}@/;
const DEEPEST = 30;
const MOST_NODES = 50_000;

/** What Travis runs when a file gives no `script`. */
const TRAVIS_DEFAULTS = new Map(
  Object.entries({
    node_js: "npm test",
    ruby: "rake",
    go: "go test",
    rust: "cargo test",
    java: "mvn test",
    php: "phpunit",
    c: "make test",
    cpp: "make test",
  }),
);

/** GitLab, CircleCI, Travis, Azure, AppVeyor, Buildkite, Drone, Woodpecker, Cirrus and Bitbucket name their scripts alike. */
export function readYamlPipeline(pipeline: Pipeline): void {
  const { project, path } = pipeline;
  const documents = project.documents(path);
  const everywhere = new Map<string, string[]>();
  let nodes = 0;

  const action = (reference: string, given: unknown, variables: Variables) => {
    const inputs = new Map(entriesOf(given).map(([name, value]) => [name, asTexts(value).join(" ")]));
    const place = project.citeLine(path, reference);
    const text = commandOfAction(pipeline.addAction(reference, inputs, () => [place]));
    if (text) pipeline.walk.run({ text, path, line: place.line, folder: "", variables });
  };

  function visit(node: unknown, outerFolder: string, outer: Variables, depth: number): void {
    if (depth > DEEPEST || ++nodes > MOST_NODES) return;
    if (Array.isArray(node)) for (const item of node) visit(item, outerFolder, outer, depth + 1);
    if (typeof node === "string" && ORB_STEP.test(node) && path.startsWith(".circleci")) action(node, {}, outer);
    if (!isRecord(node) || node.when === "never" || node.enabled === false) return;
    const declared = Object.keys(node).filter((key) => VARIABLES_KEY.test(key));
    const variables = withVariables(outer, variablesOf(declared.map((key) => node[key])));
    const place = asText(node.working_directory ?? node.workingDirectory)?.replace(/^~\/[\w.-]+|^\$\([\w.]+\)/, ".");
    const folder = place && !/^[/~$]/.test(place) ? joinPath(place) : outerFolder;
    const reference = asText(node.task ?? node.provider ?? node.pipe ?? (node.settings ? node.image : undefined));
    if (reference) action(reference, node.inputs ?? node.settings ?? node, variables);
    const title = asText(node.name ?? node.displayName ?? node.label ?? node.stage);
    for (const [key, value] of entriesOf(node)) {
      if (NOT_STEPS.test(key)) continue;
      if (ORB_STEP.test(key)) action(key, value, variables);
      const texts = SCRIPT_KEY.test(key)
        ? asList(value)
            .flat()
            .filter((item) => typeof item === "string")
        : [];
      if (texts.length > 0)
        pipeline.walk.run({ text: texts.join("\n"), path, folder, variables, task: taskOfTitle(title) });
      visit(value, folder, variables, depth + 1);
    }
  }

  for (const document of documents) {
    // Rows of a matrix set variables for scripts that are written elsewhere in the file.
    const rows = ["matrix", "jobs"].flatMap((key) => asList(pick(document, key, "include")));
    for (const [name, values] of variablesOf(rows.map((row) => pick(row, "env")))) everywhere.set(name, values);
    visit(document, "", everywhere, 0);
    for (const include of asList(pick(document, "include"))) {
      const source = ["project", "remote", "template", "component"]
        .map((key) => asText(pick(include, key)))
        .find(Boolean);
      if (source && !source.startsWith("Security/")) pipeline.remote.push(project.citeLine(path, "include", source));
    }
    if (project.matches(path, REMOTE_TEMPLATE)) pipeline.remote.push(project.citeLine(path, REMOTE_TEMPLATE));
    const usual = path.endsWith(".travis.yml") && TRAVIS_DEFAULTS.get(asText(pick(document, "language")) ?? "");
    if (usual && !pick(document, "script")) {
      pipeline.walk.run({ text: usual, path, line: project.citeLine(path, "language:").line, folder: "" });
    }
  }
}

/** From tables, lists of tables, `NAME=value` strings and `{ name, value }` rows. */
function variablesOf(holders: unknown[]): Map<string, string[]> {
  const variables = new Map<string, string[]>();
  const add = (name: string, values: string[]) => variables.set(name, [...(variables.get(name) ?? []), ...values]);
  const nested = holders.flatMap((holder) => [holder, ...["global", "matrix", "jobs"].map((key) => pick(holder, key))]);
  for (const item of nested.flatMap(asList)) {
    const written = typeof item === "string" ? item.matchAll(/\b(\w{1,60})=(?:"([^"]{0,400})"|(\S{1,400}))/g) : [];
    for (const [, name = "", inQuotes, bare = ""] of written) add(name, [inQuotes ?? bare]);
    const name = asText(pick(item, "name"));
    if (name) add(name, asTexts(pick(item, "value")));
    for (const [key, value] of name ? [] : entriesOf(item)) {
      if (isRecord(value)) add(`parameters.${key}`, asTexts(value.default));
      else add(key, asTexts(value));
    }
  }
  return variables;
}

const JENKINS_STEP =
  /\b(?:sh|bat|powershell|pwsh)[ (]{1,3}(?:label: ?["'][^"'\n]{0,80}["'], ?)?(?:script: ?)?('''|"""|'|")/g;
const JENKINS_LIBRARY = /^@Library|^library\b|^buildPlugin\w{0,20}\(/m;

export function readJenkinsfile(pipeline: Pipeline): void {
  const { project, path } = pipeline;
  const source = (project.text(path) ?? "").replace(/^[ \t]*\/\/.*/gm, "");
  let [line, counted] = [1, 0];
  for (const step of source.matchAll(JENKINS_STEP)) {
    if (step.index < counted) continue;
    const start = step.index + step[0].length;
    const end = source.indexOf(step[1] as string, start);
    if (end === -1) break;
    const text = source.slice(start, end);
    line += source.slice(counted, start).split("\n").length - 1;
    pipeline.walk.run({ text, path, line, folder: "" });
    line += text.split("\n").length - 1;
    counted = end;
  }
  if (JENKINS_LIBRARY.test(source)) pipeline.remote.push(project.citeLine(path, JENKINS_LIBRARY));
}
