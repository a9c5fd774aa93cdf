import { allPrompts, behaviourOf, functionsOf } from "../commands/behaviour/index.ts";
import { type SecretArgument, secretArgumentsOf } from "../commands/behaviour/secret-arguments.ts";
import type { Cli, Command, Option } from "../commands/inventory.ts";
import { isTrue } from "../commands/parsers/as-written.ts";
import type { Doc } from "../docs/doc.ts";
import { searchDocs } from "../docs/search.ts";
import { callList } from "../effects/index.ts";
import {
  type Code,
  collectCode,
  dotted,
  type Fact,
  fieldOf,
  type Node,
  type Project,
  parentOf,
  within,
} from "../kit/index.ts";
import { pipedInHelp, settingsFileFor } from "./documented.ts";
import { signInsOf } from "./sign-ins.ts";
import { optionSourcesOf, sourcesIn } from "./sources.ts";

/** A secret that the command line takes, and another way to give it, if there is one. */
interface PassedSecret extends SecretArgument {
  command: Command;
  otherWay?: Node;
}

const GIVES_ONE =
  /\b(?:passwords?|passphrase|credentials?|api[ -]key|(?:access|api|auth\w{0,10}|bearer) token|connection (?:string|ur[li]))\b|\w:pass/i;
const USER_AND_PASSWORD = /\bauth\w{0,12}[^:/]{0,30}\buser(?:name)?:pass(?:word)?\b(?!@)/i;
const ONLY_ABOUT_ONE = /\b(?:prompts?|ask|length|never|without|not|hide|mask|redact|timeout|expir\w{1,5})\b/i;

/** An option of any name whose help says that its value is, or leads to, a credential. */
export function carriesCredential({ type = "", help = "", choices }: Option): boolean {
  return !/bool|int|count|number/i.test(type) && !choices?.length && GIVES_ONE.test(help) && !ONLY_ABOUT_ONE.test(help);
}

const URL_PASSWORD = /(?:^|[._])ur[li](?:\.User)?\.(?:password|getUserInfo|userinfo)$/i;

/** Where a program takes the password out of a URL that it was given. */
export function passwordsInUrls(project: Project, { program }: Cli): Node[] {
  const find = (code: Code) =>
    code.all("member").filter((read) => URL_PASSWORD.test(dotted(read)) && parentOf(read)?.kind !== "assign");
  const triggers = ["url.password", "uri.password", ".User.Password", "userinfo"];
  return collectCode(project, { files: program.files, triggers, find, limit: 1 }).hits;
}

const bindsEveryOption = callList({
  go: "viper.AutomaticEnv kong.DefaultEnvars ff.{WithEnvVarPrefix,WithEnvVars}",
  javascript: "yargs.env",
  python: "configargparse.{ArgParser,ArgumentParser}",
});

const BLANKET_ARGUMENTS = ["auto_envvar_prefix", "fromfile_prefix_chars"];
const BLANKET_WORDS = ["AutomaticEnv", "DefaultEnvars", "WithEnvVar", "yargs", "configargparse", ...BLANKET_ARGUMENTS];

/** A parser setting that gives every option a variable or a file. */
function blanketSource(project: Project, { program }: Cli): Node | undefined {
  const find = (code: Code) =>
    code.all("call").filter((call) => bindsEveryOption(project, call) || fieldOf(call, ...BLANKET_ARGUMENTS));
  return collectCode(project, { files: program.files, triggers: BLANKET_WORDS, find, limit: 1 }).hits[0];
}

function otherWayOf(project: Project, cli: Cli, command: Command, { kind, option }: SecretArgument): Node | undefined {
  const fits = (source: { kind?: string }) => !source.kind || source.kind === kind;
  const sources = sourcesIn(project, cli.program.files).hits.filter(fits);
  const isSecretPrompt = ({ asks }: { asks: string }) => asks === "secret";
  // picocli asks for the value of an interactive option.
  if (option?.env || (option?.node.kind === "call" && isTrue(fieldOf(option.node, "interactive")))) return option.node;
  const own =
    optionSourcesOf(command).find(fits) ??
    (option && sources[0]) ??
    behaviourOf(project, cli, command).prompts.find(isSecretPrompt);
  if (own) return own.node;
  if (option) {
    const prompt = command.path.length === 0 ? allPrompts(project, cli).hits.find(isSecretPrompt) : undefined;
    const shared = cli.commands
      .slice(0, 1)
      .flatMap(optionSourcesOf)
      .find(({ kind }) => !kind);
    return (shared ?? prompt)?.node ?? blanketSource(project, cli) ?? settingsFileFor(project, cli, option);
  }
  // An argument has another way only if its own command looks for one.
  const run = functionsOf(project, cli, command, Math.max(1, command.handlers.length));
  return sources.find(({ node }) => within(run, node.kind).includes(node))?.node;
}

/** `--sign-in user:password`, whose name says nothing of a credential. */
function userAndPasswordOptions(command: Command): SecretArgument[] {
  const named = secretArgumentsOf(command).map(({ option }) => option);
  return command.options
    .filter((option) => USER_AND_PASSWORD.test(option.help ?? "") && !named.includes(option) && !option.aliasOf)
    .map((option) => ({ name: option.long ?? "", kind: "password", option, node: option.node }));
}

export function passedSecrets(project: Project, cli: Cli): PassedSecret[] {
  return cli.commands.flatMap((command) =>
    [...secretArgumentsOf(command), ...userAndPasswordOptions(command)].map((secret) => ({
      ...secret,
      command,
      otherWay: otherWayOf(project, cli, command, secret) ?? pipedInHelp(project, cli, secret.kind),
    })),
  );
}

const LISTED_OPTION = /^[ \t|*`-]{0,12}(?:-\w[,/ ]{1,3})?--([a-z][\w-]{1,30})/;

/** Where the inventory could not read an option, the docs may list it with its help, and the code spell it. */
export function optionsInDocs(project: Project, { program }: Cli): Fact {
  const find = (doc: Doc) =>
    doc.linesMatching(LISTED_OPTION).filter((line) => {
      const [text = "", next = ""] = doc.lines.slice(line - 1, line + 1);
      const help = LISTED_OPTION.test(next) ? text : `${text} ${next}`;
      const name = LISTED_OPTION.exec(text)?.[1] ?? "";
      const takesOne = (GIVES_ONE.test(help) || /\bprivate key\b/i.test(help)) && !ONLY_ABOUT_ONE.test(help);
      return takesOne && program.files.some((path) => project.mentions(path, [name]));
    });
  return searchDocs(project, { triggers: ["password", "passphrase", "credential", " key", " token"], find });
}

const BROWSER_SIGN_IN = ["oauth", "device_code"];

/** A program that signs its requests in, and has neither a prompt nor a browser's sign-in, was given the credential. */
export function unattendedSignIns(project: Project, { program }: Cli): Node[] {
  const { files } = program;
  return files.some((path) => project.mentions(path, BROWSER_SIGN_IN)) ? [] : signInsOf(project, files).hits;
}
