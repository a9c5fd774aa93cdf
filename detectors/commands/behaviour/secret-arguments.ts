import { nameOfOption } from "../../cli/options.ts";
import { type SecretKind, secretKindOf } from "../../credentials/names.ts";
import { givenNameOf, type Node, nameOf, parentOf, within } from "../../kit/index.ts";
import type { Command, Option } from "../inventory.ts";

/** A credential whose value goes on the command line. */
export interface SecretArgument {
  /** As users see it: `--token`, or `<password>`. */
  name: string;
  kind: SecretKind;
  option?: Option;
  node: Node;
}

const NOT_THE_VALUE =
  /\b(?:path|file(?:name)?|name of|id of|env(?:ironment)? var\w* (?:name|that|which|holding|containing)|arn|stdin|standard input)\b/i;
const ABOUT_ACCESS = /auth|access|api|bearer|credential|secret|log ?in|personal|github|gitlab|registry|password/i;
const ABOUT_PARSING = /\b(?:count|llm|lex|pagina|delimit|separat)/i;
const NOT_TEXT = /int|float|number|path|file/i;
/** These take a password only where their help says so, as in `user:pass`. */
const LOGIN_OPTION = /^(?:auth|user|credentials?|basic-auth)$/;
const NAMES_PASSWORD = /:\W?pass|\bpassword\b/i;

function kindOfOption(option: Option): SecretKind | undefined {
  const name = nameOfOption(option);
  const help = option.help ?? "";
  if (option.type === "boolean" || option.choices?.length || NOT_TEXT.test(option.type ?? "")) return undefined;
  if (LOGIN_OPTION.test(name)) return NAMES_PASSWORD.test(help) ? "password" : undefined;
  const kind = secretKindOf(name);
  // `--private-key` nearly always takes a file, and `--secret` often a name.
  if (!kind || name.endsWith("private-key") || NOT_THE_VALUE.test(help.slice(0, 40))) return undefined;
  return kind === "token" && ABOUT_PARSING.test(help) && !ABOUT_ACCESS.test(help) ? undefined : kind;
}

/** `user.SetPassword(args[1])` and `password := args[1]`. */
function indexedSecrets({ handlers }: Command): SecretArgument[] {
  return within(handlers, "index").flatMap((node) => {
    const user = parentOf(node);
    if (!user || !/^(?:args|argv|ARGV|Args)$/.test(nameOf(node.object))) return [];
    const kind = secretKindOf(givenNameOf(user));
    return kind && kind !== "key" ? [{ name: `<${kind}>`, kind, node }] : [];
  });
}

export function secretArgumentsOf(command: Command): SecretArgument[] {
  const options = command.options.flatMap((option) => {
    const kind = option.aliasOf ? undefined : kindOfOption(option);
    return kind ? [{ name: option.long ?? "", kind, option, node: option.node }] : [];
  });
  const positionals = command.positionals.flatMap((name) => {
    const kind = /^\W?secret\W?$/i.test(name) ? undefined : secretKindOf(name);
    return kind ? [{ name: `<${name}>`, kind, node: command.node }] : [];
  });
  return [...options, ...(positionals.length > 0 ? positionals : indexedSecrets(command))];
}
