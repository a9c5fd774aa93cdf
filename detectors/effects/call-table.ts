import {
  type CallNode,
  codeOf,
  familyOf,
  heirsOf,
  memo,
  nameOf,
  originOf,
  type Project,
  remembering,
} from "../kit/index.ts";

/**
 * Callees by language, separated by spaces, as `owner.name`, `owner.{name,name}` or a bare `name`. An owner matches
 * anywhere in the callee's origin, so `requests.get` is also `requests.Session().get`. The owner `*` is any receiver.
 */
export type Callees = Record<string, string>;

export interface Match<Value> {
  value: Value;
  /** As the table spells it; the name itself for a bare one. */
  owner: string;
}

export type CallTable<Value> = (project: Project, call: CallNode) => Match<Value> | undefined;

/** Looks a call up by its last name first, and resolves its origin only when that name is listed. */
export function callTable<Value>(rows: [Value, Callees][]): CallTable<Value> {
  let index: Map<string, Map<string, Match<Value>[]>> | undefined;
  return (project, call) => {
    index ??= indexRows(rows);
    const name = nameOf(call);
    const byLanguage = index.get(name);
    if (!byLanguage) return undefined;
    const candidates = byLanguage.get(codeOf(call).language) ?? byLanguage.get(familyOf(call));
    const found = candidates?.find(({ owner }) => isOwnedBy(project, call, owner));
    return found && { value: found.value, owner: found.owner === "" || found.owner === "*" ? name : found.owner };
  };
}

/** A table that only says whether a call is listed. */
export const callList = (callees: Callees): CallTable<true> => callTable([[true, callees]]);

function indexRows<Value>(rows: [Value, Callees][]): Map<string, Map<string, Match<Value>[]>> {
  const index = new Map<string, Map<string, Match<Value>[]>>();
  for (const [value, callees] of rows) {
    for (const [language, entries] of Object.entries(callees)) {
      // A language also has the callees of its family.
      const heirs = heirsOf(language);
      for (const entry of entries.trim().split(/\s+/)) {
        const dot = entry.lastIndexOf(".");
        const owner = entry.slice(0, Math.max(0, dot));
        const names = entry.slice(dot + 1).replace(/[{}]/g, "");
        for (const name of names.split(",")) {
          const byLanguage = memo(index, name, () => new Map<string, Match<Value>[]>());
          for (const speaker of [language, ...heirs]) memo(byLanguage, speaker, () => []).push({ value, owner });
        }
      }
    }
  }
  return index;
}

function isOwnedBy(project: Project, call: CallNode, owner: string): boolean {
  if (owner === "*") return true;
  const origin = originOf(project, call.callee);
  const isBare = call.callee.kind === "name" || (familyOf(call) === "c" && origin.startsWith("std."));
  if (owner === "") return isBare && /^(?:std\.|core\.)?[\w`-]+\??$/.test(origin);
  return originHas(origin.slice(0, origin.lastIndexOf(".")), owner);
}

const betweenDots = remembering((text) => `.${text.replaceAll("()", "").replaceAll("/", ".")}.`);

/** Whether an origin from outside the project holds these whole segments. */
export function originHas(origin: string, segments: string): boolean {
  if (origin.startsWith("#") || origin.startsWith("?")) return false;
  return betweenDots(origin).includes(betweenDots(segments));
}
