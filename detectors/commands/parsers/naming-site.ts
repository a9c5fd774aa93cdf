import type { Node } from "../../kit/index.ts";
import type { Resolver } from "../adapter.ts";

/** The call that declares something, or, where a helper passed its name on to that call, the text of that name. */
export function namingSite(resolver: Resolver, call: Node, name: string | undefined): Node {
  const isLiteral = call.kind === "call" && call.args[0]?.kind === "string";
  return (!isLiteral && resolver.siteOf(name)) || call;
}
