import type { BindingNode } from "../../../kit/index.ts";

const TAG_ENTRY = /(\w{1,30}):"((?:[^"\\]|\\.){0,2000})"/g;
const KONG_ENTRY = /(\w{1,30})(?:=(?:'((?:[^'\\]|\\.){0,2000})'|([^,]{0,200})))?/g;

/** Both `help:"…" short:"v"` and `kong:"help='…',short='v'"`. */
export function tagsOf(field: BindingNode): Map<string, string> {
  const [written] = field.annotations?.[0]?.args ?? [];
  const pairs = (text: string, pattern: RegExp) =>
    new Map(
      [...text.matchAll(pattern)].map(([, key = "", quoted, bare]) => [
        key,
        (quoted ?? bare ?? "").replace(/\\(["'])/g, "$1"),
      ]),
    );
  const tags = pairs(written?.kind === "string" ? written.value : "", TAG_ENTRY);
  const combined = tags.get("kong");
  return combined === undefined || combined === "-" ? tags : pairs(combined, KONG_ENTRY);
}
