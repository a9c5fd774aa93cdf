import { callableName, namedFunctionOf } from "../../commands/behaviour/callers.ts";
import { gatesOf } from "../../commands/behaviour/gates.ts";
import { logs } from "../../effects/index.ts";
import {
  codeOf,
  dotted,
  heldBy,
  type Node,
  nameOf,
  type Project,
  parentOf,
  type StringNode,
  within,
  wordsOf,
} from "../../kit/index.ts";
import { secretKindOf } from "../names.ts";
import { shownParts } from "./flow.ts";
import type { Statement } from "./statements.ts";

const MEANT_TO_SHOW =
  /\b(?:tokens?|credentials?|gitcredential|passwords?|secrets?|keygen|keys?|apikeys?|generate|gen|issue|reveal|export|show|totp|otp)\b/;
const ASKED_TO_SHOW = /\b(?:show|reveal|print|display|unmask|expose|include)\b/;
const VERBOSITY = /^(?:verbos(?:e|ity)|debug)$/i;
const SAYS_NEW = /\b(?:generated|new|your|created|temporary)\b/i;
const URL_OR_PATH = /:\/\/|\/#?\w{1,40}\//;
const SETUP_LINK = /install|set ?up|invit|reset|one-time|(?:log|sign) ?in (?:at|link|url)/i;

/** `--show-token`, or `if key == "oauth_token"` around a command's answer. */
function isAskedFor(conditions: Node[], switches: string[], isOutput: boolean): boolean {
  const isKeyAsked = (literal: StringNode) => parentOf(literal)?.kind !== "call" && secretKindOf(literal.value);
  if (isOutput && within(conditions, "string").some(isKeyAsked)) return true;
  return switches.some((name) => ASKED_TO_SHOW.test(wordsOf(name)) && /token|secret|pass|key|sensitive/i.test(name));
}

function isSetupLink(values: Node[], text: string, purpose: string): boolean {
  if (SETUP_LINK.test(text) && URL_OR_PATH.test(text)) return true;
  return SETUP_LINK.test(purpose) && within(values, "name").some(({ name }) => /(?:url|link)$/i.test(name));
}

function isJustGenerated(project: Project, { node, values }: Statement, text: string): boolean {
  if (SAYS_NEW.test(text)) return true;
  const shown = values.flatMap(shownParts);
  const assigned = within(namedFunctionOf(node) ?? [], "assign").filter(({ target }) =>
    shown.some((part) => dotted(part) === dotted(target)),
  );
  const made = [...shown.map((part) => heldBy(project, part)), ...assigned.map(({ value }) => value)];
  return made.some((value) => /^generate/i.test(nameOf(value)));
}

/** The command exists to show or issue a credential, the user asked for it, or it is a one-time link. */
export function isIntended(project: Project, statement: Statement): boolean {
  const { node, values, isOutput } = statement;
  const conditions = gatesOf(project, node).map(({ condition }) => condition);
  const switches = [...within(conditions, "name"), ...within(conditions, "member")].map(nameOf);
  if (isAskedFor(conditions, switches, isOutput)) return true;
  // Nobody raises the verbosity to be given a credential.
  if (switches.some((name) => VERBOSITY.test(name))) return false;
  const text = within(values, "string")
    .map(({ value }) => value)
    .join(" ");
  const owner = namedFunctionOf(node);
  const purpose = wordsOf(`${codeOf(node).path.split("/").slice(-2).join(" ")} ${owner ? callableName(owner) : ""}`);
  if (isSetupLink(values, text, purpose)) return true;
  if (/debug/i.test(text)) return false;
  return (
    (isOutput && MEANT_TO_SHOW.test(purpose)) || (!logs.of(project, node) && isJustGenerated(project, statement, text))
  );
}
