import {
  type BindingNode,
  type Code,
  collectCode,
  type Findings,
  type FunctionNode,
  nameOf,
  type Project,
  within,
  wordsOf,
} from "../../kit/index.ts";
import { wordsIn } from "../context.ts";
import { TELLING_PARTS } from "../vocabulary.ts";
import { Words } from "../words.ts";
import { FUNCTION_TYPE, nounOf } from "./behaviour.ts";
import { holdersOf } from "./holders.ts";
import { calledAs, isImportable, isOffered, mayBeBehaviour, type Seam } from "./seam.ts";

const ENOUGH_SEAMS = 6;
const BEHAVIOUR = new Words(TELLING_PARTS, "function");
/** A name that ends so tells who does something: a `redactor`, a `customizer`. */
const DOER = /[a-z]{3}[eo]r$/;
/** These are told of events or do the product's own work, and change none of its behaviour. */
const BYSTANDER = new Words(
  "listener, subscriber, watcher, waiter, timer, worker, consumer, disposer, closer, finalizer",
);

const STORING = String.raw`(?:\.(?:[aA]dd|push|push_back|append|unshift|insert|put|set)\(| = append\(| << |\] = )`;
/** Text that stores into a collection named for such pieces or for a stage, or calls a private `_addX`. */
const KEEPS_BEHAVIOUR = new RegExp(
  String.raw`(?:[eo]rs|[fF]uncs|${BEHAVIOUR.list.map((word) => `${word.slice(1, -1)}\\w{1,3}`).join("|")})\b(?:\[[^\]\n]{0,40}|\?)?${STORING}|\b_add[A-Z]\w{1,20}\(|(?:before|after|around)\w{0,30}(?:\.setdefault\(|${STORING})`,
);

const STAGE = /\b(?:before|after|around)\b/;
const CALLBACK = /^(?:f|fn|func|block|blk|cb|callback|handler|hook|filter)$/;

/** `before_request(f)` keeps a function to run at a stage of the work. The DOM's `before(node)` doesn't. */
function keepsHook(node: FunctionNode, name: string): boolean {
  return (
    STAGE.test(wordsOf(name)) &&
    node.parameters
      .filter((parameter) => CALLBACK.test(parameter.name) || FUNCTION_TYPE.test(parameter.type ?? ""))
      .some((parameter) => holdersOf(node, parameter).some((holder) => STAGE.test(wordsIn(holder))))
  );
}

/** What the parameter is, if it is a piece of behaviour: by its name, or as a function that is named for its job. */
function partIn(parameter: BindingNode): string | undefined {
  const word = nounOf(parameter);
  if (!mayBeBehaviour(parameter) || BYSTANDER.include(word)) return undefined;
  if (BEHAVIOUR.include(word)) return BEHAVIOUR.foundIn(word)[0];
  return DOER.test(word) && FUNCTION_TYPE.test(parameter.type ?? "") ? word : undefined;
}

/** A builder may keep it through a function that it was itself given, such as `_addSink(sink)`. */
function isHandedToAdder(node: FunctionNode, part: string): boolean {
  return within(node.body, "call").some(
    ({ callee, args }) =>
      /^_add[A-Z]/.test(nameOf(callee)) && args.length > 0 && wordsOf(nameOf(callee)) === `add ${part}`,
  );
}

function seamsOf(node: FunctionNode): Seam[] {
  const name = calledAs(node);
  if (!name || /^(?:constructor|initialize|remove|delete|get|find)/i.test(name) || !isOffered(node, name)) return [];
  if (keepsHook(node, name)) return [{ node, name, parts: ["hook"] }];
  return node.parameters.flatMap((parameter) => {
    const part = partIn(parameter);
    if (!part) return [];
    const isItsList = new Words(
      part,
      ...(part === "function" ? ["func"] : []),
      ...(wordsOf(name) === "add" ? ["handler"] : []),
    );
    const isKept = holdersOf(node, parameter).some(
      (holder) => isItsList.areIn(wordsIn(holder)) && /s$/.test(nameOf(holder)),
    );
    return isKept || isHandedToAdder(node, part) ? [{ node, name, parts: [part] }] : [];
  });
}

/** A library's public functions, of any name, that keep a piece of behaviour in a collection of such pieces. */
export function keptBehaviour(project: Project, files: string[]): Findings<Seam> {
  const { hits } = collectCode(project, {
    files: files.filter((path) => isImportable(project, path)),
    triggers: ["s.", "s[", "s <<", "s?.", "s = append", "_add", "before", "after"],
    pattern: KEEPS_BEHAVIOUR,
    find: (code: Code) => code.all("function").flatMap(seamsOf),
    limit: ENOUGH_SEAMS,
  });
  // The search by name has already reported what could not be read.
  return { hits, gap: undefined };
}
