// The names of functions that register something, in a shape and in raw text.

import { type Model, memo, type Project, wordsOf } from "../../kit/index.ts";
import { CORE_PARTS, LIBRARY_PARTS, PARTS, PLUGINS, sensesOf, TELLING_PARTS } from "../vocabulary.ts";
import { Words } from "../words.ts";

/** For each verb, what it must be followed by to register behaviour. */
const OBJECTS_OF_VERB = new Map([
  ["register", new Words(PARTS, LIBRARY_PARTS)],
  [
    "add",
    new Words(
      TELLING_PARTS,
      "class, command, subcommand, type handler, rule, function, helper, method, keyword, module",
    ),
  ],
  ["push", new Words(TELLING_PARTS, "handler")],
  ...["use", "append", "prepend", "with", "attach", "install", "insert"].map((verb) => [verb, TELLING_PARTS] as const),
]);

/** For each verb that can stand alone, what its owner, its parameters or the collection must be named after. */
export const CONTEXT_OF_VERB = new Map([
  ["register", new Words(TELLING_PARTS, "handler, registry, rule")],
  ["use", new Words(CORE_PARTS, "handler, stack, router")],
  ["install", new Words(PLUGINS, "module, feature")],
  ["mount", new Words("adapter")],
  ["layer", new Words("layer")],
  ["extend", new Words(CORE_PARTS, "prototype")],
  ...["add", "push", "bind", "tap", "plugin", "hook"].map((verb) => [verb, CORE_PARTS] as const),
]);

const LONGEST_OBJECT = 3;

export const REGISTRATION_TRIGGERS = [...new Set([...OBJECTS_OF_VERB.keys(), ...CONTEXT_OF_VERB.keys()])];

const VERB = REGISTRATION_TRIGGERS.map((verb) => `[${verb[0]}${verb[0]?.toUpperCase()}]${verb.slice(1)}`)
  .concat("REGISTER")
  .join("|");

const BEFORE_PARAMETERS = "(?= ?[(<=:]| [*&a-z]{1,20}(?:,|$))";
/** Any name that starts with a verb. A C library puts its own name first. */
export const VERB_NAME = new RegExp(`(?:${VERB})\\w{0,50}\\b${BEFORE_PARAMETERS}`, "gm");
export const TELLING_NAME = new RegExp(
  `(?:register|add|use)_?\\w{0,20}(?:${TELLING_PARTS.list.join("|")})s?\\(|\\b(?:func|fn|fun|def|function) (?:register|use)\\(`,
  "i",
);
const LIBRARY_PREFIX = /\b(?:[a-z]{1,20}_|[mM]ust)$/;

/** What stands before and after the name on the line that declares a function. */
const DECLARATION_FORMS: [before: RegExp, after: RegExp][] = [
  [/\b(?:def|fn|func|function) (?:self\.)?$/, /^/],
  [/^func \(.{1,100}\) $/, /^/],
  [/\bfun (?:.{1,80}[ .])?$/, /^/],
  [/^(?:public|protected|static|virtual) [^=(]{0,120}$/, /^[(<]/],
  [/^(?:async )?$/, /^[(<][^;]{0,300}[{(]$/],
  [/^(?!return|await|new|else|if)\w[\w:<>*& ]{0,80}[ *&:]$/, /^\([^;]{0,300}$/],
  [/^(?:export )?(?:const |let |var )?[\w.]{0,80}$/, /^[=:] ?(?:async|function|\(|\w{1,30} =>)/],
];

export interface Name {
  verb: string;
  object: string;
}

export function readName(name: string): Name | undefined {
  const words = sensesOf(name).split(" ");
  const [verb = "", ...rest] = words[1] === "register" ? words.slice(1) : words;
  const isBare = rest.length === 0 && wordsOf(name).endsWith(verb);
  const isKnown = isBare
    ? CONTEXT_OF_VERB.has(verb)
    : [1, 2].some((count) => OBJECTS_OF_VERB.get(verb)?.include(rest.slice(-count).join(" ")));
  return isKnown && rest.length <= LONGEST_OBJECT ? { verb, object: rest.join(" ") } : undefined;
}

/** The same few names are met thousands of times. */
const namesRead: Model<Map<string, boolean>> = () => new Map();

/** Whether a text is worth parsing. Calls of such functions are everywhere, so it looks for declarations. */
export function mayDeclareRegistration(project: Project, text: string): boolean {
  const known = project.get(namesRead);
  for (const { 0: name, index } of text.matchAll(VERB_NAME)) {
    if (!memo(known, name, () => readName(name) !== undefined)) continue;
    const near = text.slice(Math.max(0, index - 200), index);
    const start = near.slice(near.lastIndexOf("\n") + 1).trimStart();
    const before = /^register/i.test(name) ? start.replace(LIBRARY_PREFIX, "") : start;
    if (/\w$/.test(before)) continue;
    const [after = ""] = text.slice(index + name.length, index + name.length + 300).split("\n", 1);
    if (DECLARATION_FORMS.some(([opening, end]) => opening.test(before) && end.test(after.trim()))) return true;
  }
  return false;
}
