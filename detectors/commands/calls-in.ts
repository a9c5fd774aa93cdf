import { type CallNode, type FunctionNode, memo, within } from "../kit/index.ts";

/** Releases share the nodes of their unchanged files, so this is kept by node and not by project. */
const knownCalls = new WeakMap<FunctionNode, CallNode[]>();

/** The calls in a function's body. */
export const callsIn = (owner: FunctionNode): readonly CallNode[] =>
  memo(knownCalls, owner, () => within(owner.body, "call"));
