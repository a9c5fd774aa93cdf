import {
  ancestorsOf,
  type BindingNode,
  codeOf,
  enclosing,
  type FunctionNode,
  type Model,
  type Node,
  nameOf,
  type Project,
  parentOf,
} from "../../kit/index.ts";
import { libraries } from "../../library/libraries.ts";

/** A place where the product lets others add behaviour. */
export interface Seam {
  node: Node;
  /** What users call, as the docs would show it. Empty where they call nothing. */
  name: string;
  /** What is added there: `plugin`, `formatter`. */
  parts: string[];
}

/** Such a file describes a seam that is elsewhere. */
export const holdsOnlyTypes = (path: string) => /(?:\btypes|\.d)\.[cm]?ts$/.test(path);

const PRIVATE_BY_DEFAULT = ["go", "rust"];

export function isPublic(node: FunctionNode | BindingNode, name: string): boolean {
  const has = (modifier: RegExp) => node.modifiers?.some((written) => modifier.test(written)) ?? false;
  if (PRIVATE_BY_DEFAULT.includes(codeOf(node).language)) return has(/^(?:export|pub)$/);
  return !name.startsWith("_") && !has(/^(?:private|test)$/);
}

/** The name that callers use, also for a function held by a variable or property. */
export function calledAs(node: FunctionNode): string {
  const parent = parentOf(node);
  if (parent?.kind === "assign") return nameOf(parent.target);
  return node.name ?? (parent?.kind === "call" ? "" : nameOf(parent));
}

/** A decorator is often exported under a shorter name. */
export const exportedAs = (name: string) => name.replace(/_decorator$/, "");

const isNamedFunction = (node: Node) => node.kind === "function" && node.name !== undefined;

export function isOffered(node: FunctionNode, name: string): boolean {
  const isUiHook = /script$/.test(codeOf(node).language) && /^use[A-Z]/.test(name) && !enclosing(node, "class");
  return isPublic(node, name) && !isUiHook && !ancestorsOf(node).some(isNamedFunction);
}

const PLAIN_TYPE = /^(?:const |&|\.\.\.|\[\])?(?:str|string|qstring|std::string|char|int|usize|bool|boolean)\W{0,3}$/i;
const SETTINGS_TYPE = /(?:Config|Settings|Dto|Request|Info)$/;

/** Text, numbers and records are no behaviour: `addExtension(String)` takes a file's ending. */
export const mayBeBehaviour = ({ type = "" }: BindingNode) => !PLAIN_TYPE.test(type) && !SETTINGS_TYPE.test(type);

/** A list or table whose entries the code spells out. */
export function isHardCoded(value: Node | undefined): boolean {
  if (value?.kind === "call") return value.args.length > 1 || value.args.some(isHardCoded);
  return (value?.kind === "array" && value.items.length > 0) || (value?.kind === "object" && value.fields.length > 0);
}

/** Whether others can import the file, as part of a library. */
export function isImportable(project: Project, path: string): boolean {
  return !/(?:^|\/)internal\//.test(path) && project.get(libraryFiles).has(path);
}

const libraryFiles: Model<Set<string>> = (project) => new Set(project.get(libraries).flatMap(({ files }) => files));
