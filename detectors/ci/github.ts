import { asList, asText, entriesOf, isRecord, joinPath, pick } from "../kit/index.ts";
import type { Variables } from "../tasks/script.ts";
import { expand, withVariables } from "../tasks/variables.ts";
import { START, type Trail } from "../tasks/walk.ts";
import { commandOfAction } from "./actions.ts";
import type { Pipeline } from "./pipeline.ts";
import { taskOfTitle } from "./test-steps.ts";

const MOST_CALLS = 200;
const DEEPEST = 6;

interface Scope {
  path: string;
  landmark?: string;
  task?: string;
  folder: string;
  variables: Variables;
  trail: Trail;
}

/** Reads a GitHub, Gitea or Forgejo workflow, with the local actions and workflows that it calls. */
export function readWorkflow(pipeline: Pipeline): void {
  const { project } = pipeline;
  const called = new Set<string>();

  function workflow(path: string, given: Variables, trail: Trail): void {
    const file = project.data(path, "yaml");
    const inputs = ["workflow_dispatch", "workflow_call"].flatMap((event) =>
      defaultsOf(pick(file, "on", event, "inputs")),
    );
    const shared = withVariables(withVariables(new Map(inputs), given), valuesOf(pick(file, "env"), ""));
    for (const [name, job] of entriesOf(pick(file, "jobs"))) {
      if (isOff(job)) continue;
      const variables = withVariables(shared, [
        ...matrixOf(pick(job, "strategy", "matrix")),
        ...valuesOf(pick(job, "env"), ""),
      ]);
      const folder = [job, file]
        .map((holder) => asText(pick(holder, "defaults", "run", "working-directory")))
        .find(Boolean);
      const scope = { path, landmark: `  ${name}:`, folder: folder ?? "", variables, trail };
      if (pick(job, "uses")) uses(job, scope, true);
      steps(pick(job, "steps"), scope);
    }
  }

  function steps(list: unknown, outer: Scope): void {
    for (const step of asList(list).flatMap((one) => [one, ...asList(pick(one, "parallel"))])) {
      if (isOff(step)) continue;
      const variables = withVariables(outer.variables, valuesOf(pick(step, "env"), ""));
      const scope = { ...outer, variables, folder: asText(pick(step, "working-directory")) ?? outer.folder };
      const text = asText(pick(step, "run"));
      if (text) run(text, { ...scope, task: taskOfTitle(asText(pick(step, "name"))) });
      else if (pick(step, "uses")) uses(step, scope, false);
    }
  }

  function run(text: string, { path, landmark, task, folder, variables, trail }: Scope, line?: number): void {
    for (const place of expand(folder, variables)) {
      pipeline.walk.run(
        { text, path, landmark, line, task, folder: place.includes("$") ? "" : joinPath(place), variables },
        trail,
      );
    }
  }

  function uses(step: unknown, scope: Scope, isWorkflow: boolean): void {
    const reference = asText(pick(step, "uses")) ?? "";
    const here = () => project.citeLine(scope.path, scope.landmark ?? "", reference);
    const chain = () => [...scope.trail.chain(), here()];
    const given = valuesOf(pick(step, "with"), "").map(([name, values]): [string, string[]] => [
      name,
      values.flatMap((value) => expand(value, scope.variables)),
    ]);
    const local = localPath(reference);
    if (local === undefined) {
      const action = pipeline.addAction(
        reference,
        new Map(given.map(([name, values]) => [name, values.join("\n")])),
        chain,
      );
      const command = commandOfAction(action);
      if (command) run(command, { ...scope, folder: action.inputs.get("working-directory") ?? "" }, here().line);
      if (isWorkflow) pipeline.remote.push(here());
      return;
    }
    const key = JSON.stringify([local, given]);
    if (called.has(key) || called.size >= MOST_CALLS || scope.trail.depth >= DEEPEST) return;
    called.add(key);
    const inputs = new Map(given.map(([name, values]) => [`inputs.${name}`, values]));
    const trail = { ...scope.trail, chain, depth: scope.trail.depth + 1 };
    const path = isWorkflow
      ? local
      : ["action.yml", "action.yaml"].map((name) => joinPath(local, name)).find((one) => project.has(one));
    if (path && isWorkflow) workflow(path, inputs, trail);
    else if (path) {
      const action = project.data(path);
      const place: [string, string[]][] = ["github.action_path", "GITHUB_ACTION_PATH"].map((name) => [
        name,
        [local || "."],
      ]);
      const variables = withVariables(scope.variables, [...defaultsOf(pick(action, "inputs")), ...inputs, ...place]);
      steps(pick(action, "runs", "steps"), { path, folder: "", variables, trail });
    }
  }

  /** A workflow may also name its own repository in full. */
  function localPath(reference: string): string | undefined {
    if (reference.startsWith("./") || reference === ".") return joinPath(reference);
    const own = `${project.name}/`.toLowerCase();
    return reference.toLowerCase().startsWith(own) ? reference.slice(own.length).split("@")[0] : undefined;
  }

  workflow(pipeline.path, new Map(), START);
}

function isOff(holder: unknown): boolean {
  return /^(?:\$\{\{ *)?false\b(?: *&&| *\}\}|$)/.test(asText(pick(holder, "if")) ?? "");
}

function valuesOf(table: unknown, prefix: string): [string, string[]][] {
  return entriesOf(table).flatMap(([name, value]): [string, string[]][] => {
    const text = asText(value);
    if (text !== undefined) return [[prefix + name, [text]]];
    return prefix.length < 60 ? valuesOf(value, `${prefix}${name}.`) : [];
  });
}

function defaultsOf(inputs: unknown): [string, string[]][] {
  return entriesOf(inputs).flatMap(([name, input]) => valuesOf({ [name]: pick(input, "default") }, "inputs."));
}

function matrixOf(matrix: unknown): Map<string, string[]> {
  const rows = entriesOf(matrix).flatMap(([name, values]) => {
    if (name === "exclude") return [];
    return asList(values).map((value) => (name === "include" && isRecord(value) ? value : { [name]: value }));
  });
  const variables = new Map<string, string[]>();
  for (const [name, values] of rows.flatMap((row) => valuesOf(row, "matrix."))) {
    variables.set(name, [...new Set([...(variables.get(name) ?? []), ...values])]);
  }
  return variables;
}
