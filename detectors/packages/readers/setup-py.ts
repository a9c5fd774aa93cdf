import { filesIn } from "../../files/tree.ts";
import {
  asTexts,
  type Code,
  fieldOf,
  folderOf,
  type Node,
  nameOf,
  type Project,
  pick,
  within,
} from "../../kit/index.ts";
import { addExtra, addScripts, emptyMetadata, type Metadata, requirements } from "./python-metadata.ts";

const SCRIPT_ENTRY = /^[\w.-]{1,60} ?= ?[\w.]{1,200}:[\w.]{0,60}(?:main|cli|run)\w{0,20}$/;
const DATA_FILE = /\.(?:json|ya?ml)$/;

export function fromSetupPy(project: Project, path: string): Metadata {
  const found = emptyMetadata();
  const code = project.code(path);
  const setup = code?.all("call").find((call) => nameOf(call) === "setup");
  if (!code || !setup) return found;
  const bound = (node: Node | undefined) =>
    node?.kind === "name"
      ? (code.all("binding").find(({ name, value }) => value && name === node.name)?.value ?? node)
      : node;
  // Arguments are also gathered in a dict first, and spread.
  const argument = (name: string) =>
    bound(fieldOf(setup, name) ?? code.all("field").find((field) => field.name === name)?.value);
  const texts = (node: Node | undefined): string[] => {
    const value = bound(node);
    if (value?.kind === "string") return [value.value];
    if (value?.kind === "operation")
      return value.operands.flatMap((operand) =>
        operand.kind === "name" ? literalTexts(bound(operand)) : texts(operand),
      );
    return value?.kind === "array" ? value.items.flatMap((item) => literalTexts(bound(item))) : [];
  };
  const entries = (node: Node | undefined) =>
    (node?.kind === "object" ? node.fields : node?.kind === "call" ? node.args : []).filter(
      (one) => one.kind === "field",
    );

  [found.name] = texts(argument("name"));
  [found.version] = texts(argument("version"));
  found.declared = project.cite(setup);
  const required = argument("install_requires");
  found.dependencies = requirements(project, path, texts(required), "runtime");
  if (required && required.kind !== "array" && found.dependencies.length === 0) {
    const named = within(required, "string")
      .map(({ value }) => value)
      .filter((value) => /\.(?:txt|in)$/.test(value));
    found.requirementFiles = named.length > 0 ? named : ["requirements.txt"];
  }
  for (const extra of entries(argument("extras_require"))) {
    if (!extra.name.startsWith(":"))
      addExtra(project, path, found, extra.name, texts(extra.value), project.cite(extra));
  }
  for (const group of entries(argument("entry_points")))
    addScripts(project, path, found, group.name, texts(group.value));
  const [, inlineScripts] = /\[console_scripts\]([^[]*)/.exec(texts(argument("entry_points"))[0] ?? "") ?? [];
  if (inlineScripts) addScripts(project, path, found, "console_scripts", [inlineScripts]);
  if (found.scripts.length === 0 && project.mentions(path, ["console_scripts"]))
    addComputedScripts(project, code, found);
  found.scriptFiles = texts(argument("scripts"));
  found.places = [
    argument("packages"),
    argument("py_modules"),
    ...entries(argument("package_dir")).map(({ value }) => value),
  ].flatMap(texts);
  return found;
}

/** Entry points are also put together step by step, or loaded from a data file beside the script. */
function addComputedScripts(project: Project, code: Code, found: Metadata): void {
  const written = code.all("string").flatMap(({ value }) => (SCRIPT_ENTRY.test(value) ? value : []));
  addScripts(project, code.path, found, "console_scripts", written);
  for (const file of filesIn(project, folderOf(code.path)).filter((one) => DATA_FILE.test(one))) {
    if (found.scripts.length > 0 || !project.mentions(file, ["console_scripts"])) continue;
    const data = project.data(file);
    const listed = pick(data, "console_scripts") ?? pick(data, "entry_points", "console_scripts");
    addScripts(project, file, found, "console_scripts", asTexts(listed));
  }
}

function literalTexts(node: Node | undefined): string[] {
  const items = node?.kind === "array" ? node.items : [node];
  return items.flatMap((item) => (item?.kind === "string" ? item.value : []));
}
