import {
  type BindingNode,
  type FunctionNode,
  type Node,
  nameOf,
  receiverOf,
  within,
  wordsOf,
} from "../../kit/index.ts";
import { Words } from "../words.ts";

const STORING_CALLS = new Words(
  "push, push back, emplace, emplace back, unshift, append, prepend, add, add first, add last, try add, insert, splice",
  "put, put if absent, compute if absent, set, setdefault, store, extend, concat, array push, array unshift, assign, use",
  "add all, add range, append contents of, push front, merge, array merge",
);
const COPYING_CALL = /^(?:copy|clone|dup|slice)$/;

/** The collection that a local stands for: a field, an entry of one, or a copy that will replace it. */
function collectionBehind({ value }: BindingNode): Node[] {
  const held = value?.kind === "call" && COPYING_CALL.test(nameOf(value)) ? receiverOf(value) : value;
  return held?.kind === "member" || held?.kind === "index" ? [held] : [];
}

/** The collections, outside the function, into which it puts something that it was given. */
export function holdersOf(node: FunctionNode, only?: BindingNode): Node[] {
  const parameters = [node, ...within(node.body, "function")].flatMap(({ parameters }) => parameters);
  const given = new Set(only ? [only.name] : ["arguments", ...parameters.map(nameOf)]);
  // Python drops the first parameter of a class method.
  if (node.name === "__init_subclass__") given.add("cls").add("this");
  const carries = (value: Node | Node[]) => within(value, "name").some(({ name }) => given.has(name));
  const locals = within(node.body, "binding");
  for (const local of locals) if (local.value && carries(local.value)) given.add(local.name);
  for (const { over, variables } of within(node.body, "loop"))
    if (over && carries(over)) for (const { name } of variables) given.add(name);
  const outside = (holder: Node): Node[] => {
    if (holder.kind !== "name") return [holder];
    const local = locals.find(({ name }) => name === holder.name);
    if (local) return collectionBehind(local);
    return given.has(holder.name) ? [] : [holder];
  };
  const called = within(node.body, "call").flatMap((call) => {
    const isStoring = STORING_CALLS.include(wordsOf(nameOf(call))) && carries(call.args);
    return isStoring ? (receiverOf(call) ?? call.args[0] ?? []) : [];
  });
  const assigned = within(node.body, "assign").flatMap(({ target, value, operator }) =>
    (target.kind === "index" || operator || value.kind === "array") && carries(value)
      ? [target.kind === "index" ? target.object : target]
      : [],
  );
  const shifted = within(node.body, "operation").flatMap(({ operator, operands: [holder, ...values] }) =>
    operator === "<<" && holder && carries(values) ? [holder] : [],
  );
  return [...called, ...assigned, ...shifted].flatMap(outside);
}
