import {
  type BindingNode,
  type FunctionNode,
  type MemberNode,
  type Project,
  parentOf,
  typeNamed,
  within,
  wordsOf,
} from "../../kit/index.ts";
import { LIBRARY_PARTS, sensesOf, TELLING_PARTS } from "../vocabulary.ts";
import { lastWordOf, Words } from "../words.ts";
import { mayBeBehaviour } from "./seam.ts";

export const FUNCTION_TYPE =
  /=>|->|^func\b|\bFn(?:Mut)?\b|[cC]allable|Closure|\b(?:Func|Action|Function|Consumer|Predicate)<|Func$/;
const CLASS_TYPE = /\b(?:K?Class<|[tT]ype\[)|\.Type$|^(?:new ?\(|typeof )/;
const TYPE_WRAPPING = /^(?:\.\.\.|[*&?]|const |impl |dyn |any |some )+|[?*& ]{1,8}$/g;
const BEHAVIOUR_TYPE = /(?:Func|Fn|Function|Callback|Handler|Hook|Factory|Interface)$/;

/** What programmers call a function or class that they know nothing more about. */
export const CODE_NAMES = new Words("fn, func, function, callable, block, blk, proc, cls, klass, clazz, impl");
export const PART_NAMES = new Words(TELLING_PARTS, LIBRARY_PARTS, "handler, layer");
/** As often a string or a record as a piece of code. */
const DATA_NAMES = new Words(
  "reader, writer, transform, extension, language, algorithm, syntax, policy, operator, storage, directive, constraint",
);

/** One of the product's interfaces or abstract classes that asks for a method, or its name for a function type. */
function isContract(project: Project, parameter: BindingNode): boolean {
  const type = typeNamed(project, (parameter.type ?? "").replace(TYPE_WRAPPING, ""), parameter);
  if (type?.flavor === "alias") return type.bases.some((base) => FUNCTION_TYPE.test(base));
  const isAbstract = type?.flavor === "interface" || type?.modifiers?.includes("abstract");
  return isAbstract === true && (type?.members.some(({ kind }) => kind === "function") ?? false);
}

/** What a parameter is called. A name of one or two letters, as is usual in Go, leaves the telling to the type. */
export const nounOf = ({ name, type = "" }: BindingNode) => lastWordOf(sensesOf(name.length <= 2 ? type : name));

/** How it shows that a parameter is code: by its declared type or its use, by its name only, or by a type to implement. */
export type Sign = "function" | "name" | "contract";

export function signOfBehaviour(project: Project, owner: FunctionNode, parameter: BindingNode): Sign | undefined {
  const { name, type = "" } = parameter;
  if (FUNCTION_TYPE.test(type) || CLASS_TYPE.test(type)) return "function";
  const isOwnClass = name === "cls" && owner.parameters[0] === parameter && parentOf(owner)?.kind === "class";
  if (isOwnClass || !mayBeBehaviour(parameter)) return undefined;
  if (BEHAVIOUR_TYPE.test(type) && !type.endsWith("Interface")) return "function";
  if (!type && (name === "f" || CODE_NAMES.end(wordsOf(name)))) return "function";
  const readsItsName = (read: MemberNode) =>
    read.name === "__name__" && "name" in read.object && read.object.name === name;
  if (within(owner.body, "member").some(readsItsName)) return "function";
  const word = nounOf(parameter);
  if (PART_NAMES.include(word) && !DATA_NAMES.include(word)) return "name";
  return type && isContract(project, parameter) ? "contract" : undefined;
}
