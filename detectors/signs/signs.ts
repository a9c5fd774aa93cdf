import { languageOf } from "../files/languages.ts";
import {
  absent,
  type Code,
  citeTextFrom,
  codeOf,
  type Evidence,
  type Fact,
  type FactDetector,
  familyOf,
  firstOf,
  givenNameOf,
  literally,
  type Node,
  nameOf,
  type Project,
  parentOf,
  present,
  presentIf,
  type Surface,
  searchCode,
  wordsOf,
} from "../kit/index.ts";
import { packages } from "../packages/packages.ts";
import { routes } from "../routes/routes.ts";
import { textUnder } from "./positions.ts";
import { settings } from "./settings.ts";
import { type Usage, usesIn } from "./usage.ts";

/** Something in code that shows a practice. Any one of its patterns is a hit. */
export interface CodeSign extends Usage {
  /** The file's path. */
  path?: RegExp;
  /** The file's text holds one of these as well as a trigger. */
  beside?: string[];
  /** The file's text, where the triggers alone would have too many files parsed. */
  pattern?: RegExp;
  /** A string's value. */
  text?: RegExp;
  /** The name of an entry, a variable or an assigned member, as written. */
  key?: RegExp;
  /** A number. */
  equals?: number;
  /** The words of a type's name, and of a function's. */
  definesType?: RegExp;
  definesFunction?: RegExp;
  /** Narrows a call by its arguments, and a `key` by its value. See `textUnder`. */
  given?: RegExp;
  where?(node: Node, project: Project): boolean;
}

export type Sign =
  | CodeSign
  /** `METHOD /path` of a route. */
  | { label: string; route: RegExp; unless?: RegExp }
  /** `key=value` in a framework's configuration. */
  | { label: string; setting: RegExp }
  /** A direct dependency that its framework switches on by being there. */
  | { label: string; starter: RegExp };

const ENOUGH_EVIDENCE = 3;
const CONSTRUCTS = /^(?:[nN]ew|create|discover|from_)|Provider|Client|Server|Strategy|Logger/;

/** Present with the first sign that is found, so the most telling come first. */
export function searchSigns(project: Project, surface: Pick<Surface, "kind" | "files">, signs: readonly Sign[]): Fact {
  const hasTrigger = project.mentioning(signs.flatMap((sign) => ("triggers" in sign ? sign.triggers : [])));
  const files = surface.files.filter((path) => !project.isReadable(path) || hasTrigger(path));
  const isApplication = surface.kind === "service" || surface.kind === "all";
  return firstOf(
    ...signs.map((sign) => () => {
      if ("triggers" in sign) return searchCodeSign(project, files, sign);
      return isApplication
        ? presentIf(declared(project, surface.files, sign).slice(0, ENOUGH_EVIDENCE), sign.label)
        : absent();
    }),
  );
}

/** Files whose path is `likely` are searched first, so that they are the ones cited. */
export function factOfSigns(id: string, signs: readonly Sign[], likely?: RegExp): FactDetector {
  const ordered = (files: string[]) =>
    likely ? [...new Set([...files.filter((path) => likely.test(path)), ...files])] : files;
  return { id, detect: (project, { kind, files }) => searchSigns(project, { kind, files: ordered(files) }, signs) };
}

function searchCodeSign(project: Project, candidates: string[], sign: CodeSign): Fact {
  const { triggers, pattern, path, beside } = sign;
  const families = sign.languages?.map(familyOf);
  const files = candidates.filter(
    (file) =>
      (path?.test(file) ?? true) &&
      (families?.includes(familyOf(languageOf(project, file) ?? "")) ?? true) &&
      (!beside || project.mentions(file, beside)),
  );
  const fact = searchCode(project, {
    files,
    triggers,
    pattern,
    limit: 1,
    find: (code) => signsIn(project, code, sign).map((node) => citeSign(project, node, sign)),
  });
  return fact.state === "present" ? present(fact.evidence, sign.label) : fact;
}

/** In a string of several lines, the line that matched. */
function citeSign(project: Project, node: Node, { text }: CodeSign): Evidence {
  const matched = node.kind === "string" && node.value.includes("\n") ? text?.exec(node.value)?.[0] : undefined;
  return citeTextFrom(project, node, matched?.trim().split("\n")[0] ?? "");
}

/** Of a library's uses, the one that makes its main object says the most. */
function isConstruction(node: Node): boolean {
  const holder = parentOf(node);
  const used = holder?.kind === "member" ? holder : node;
  return parentOf(used)?.kind === "call" && CONSTRUCTS.test(nameOf(used));
}

export function signsIn(project: Project, code: Code, sign: CodeSign): Node[] {
  const { text, key, equals, definesType, definesFunction, given, where } = sign;
  if (sign.languages && !sign.languages.includes(code.language)) return [];
  const entries = key ? [...code.all("field"), ...code.all("binding"), ...code.all("assign")] : [];
  const found = [
    ...usesIn(project, code, [sign]).map(({ node }) => node),
    ...(text ? code.all("string").filter(({ value }) => text.test(value)) : []),
    ...entries.filter((entry) => key?.test(givenNameOf(entry))),
    ...(equals ? code.all("literal").filter(({ value }) => value === equals) : []),
    ...(definesType ? code.all("class").filter(({ name }) => definesType.test(wordsOf(name))) : []),
    ...(definesFunction ? code.all("function").filter(({ name }) => name && definesFunction.test(wordsOf(name))) : []),
  ];
  if (sign.uses) found.sort((a, b) => Number(isConstruction(b)) - Number(isConstruction(a)));
  return found.filter((node) => (!given || given.test(textUnder(inputsOf(node)))) && (where?.(node, project) ?? true));
}

function inputsOf(node: Node): Node[] {
  if (node.kind === "call") return node.args;
  return (node.kind === "field" || node.kind === "binding" || node.kind === "assign") && node.value ? [node.value] : [];
}

function declared(project: Project, files: string[], sign: Exclude<Sign, CodeSign>): Evidence[] {
  if ("setting" in sign) {
    const setting = project.get(settings).find(({ text }) => sign.setting.test(text));
    return setting ? [setting.cite()] : [];
  }
  if ("starter" in sign) {
    return project
      .get(packages)
      .flatMap(({ dependencies }) => dependencies)
      .filter(({ name, kind }) => kind === "runtime" && sign.starter.test(name))
      .map(({ evidence }) => evidence);
  }
  return project
    .get(routes)
    .filter(({ method, path }) => sign.route.test(`${method} ${path}`) && !sign.unless?.test(`${method} ${path}`))
    .filter(({ node }) => files.includes(codeOf(node).path))
    .sort((a, b) => a.path.length - b.path.length)
    .slice(0, ENOUGH_EVIDENCE)
    .map(({ node }) => project.cite(node));
}

/** A library whose imported names the code uses. `modules` are prefixes of module names, separated by spaces. */
export function library(label: string, modules: string, more: Partial<CodeSign> = {}): CodeSign {
  const triggers = modules.trim().split(/\s+/);
  const prefixes = triggers.map((module) => literally(module.replace(/::$/, "")));
  return { label, triggers, uses: new RegExp(`^(?:${prefixes.join("|")})(?![A-Za-z\\d])`), ...more };
}

/** A call or annotation whose callee ends with one of the names, separated by spaces. */
export function callTo(label: string, names: string, more: Partial<CodeSign> = {}): CodeSign {
  const callees = names.trim().split(/\s+/);
  const triggers = callees.flatMap((name) => [...new Set([name, name.replace(".", "::"), name.replace(".", "->")])]);
  return {
    label,
    triggers,
    calls: new RegExp(`(?:^|\\.)(?:${callees.map(literally).join("|")})(?:\\.new)?$`),
    ...more,
  };
}
