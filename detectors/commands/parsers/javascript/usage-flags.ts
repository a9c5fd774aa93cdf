import type { Node } from "../../../kit/index.ts";
import type { Resolver } from "../../adapter.ts";
import type { OptionDraft } from "../../drafts.ts";
import { helpOf, partialText } from "../../resolver/reading.ts";
import { type Call, GAP, type Value } from "../../resolver/values.ts";
import { namingSite } from "../naming-site.ts";

export const camelCase = (name: string): string => name.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());

/** The call, or the text that a helper passed on to it. */
export function siteOf({ node, args }: Call, resolver: Resolver): Node {
  return node.kind === "call" ? namingSite(resolver, node, partialText(args[0])) : node;
}

/** An option written as `-o, --output <file>`, with its description. */
export function optionFromUsage(call: Call, resolver: Resolver): OptionDraft {
  const usage = partialText(call.args[0]);
  const [spellings = ""] = usage.split(/[<[]/, 1);
  const names = spellings.includes(GAP) ? [] : spellings.split(/[\s,|]+/).filter((word) => word.startsWith("-"));
  const long = names.findLast((name) => name.startsWith("--")) ?? names[0] ?? "";
  const help: Value = call.args.length > 1 ? helpOf(call.args[1]) : null;
  const type = spellings === usage ? "boolean" : "string";
  return { node: siteOf(call, resolver), names, help, type, variable: camelCase(long.replace(/^--?(?:no-)?/, "")) };
}
