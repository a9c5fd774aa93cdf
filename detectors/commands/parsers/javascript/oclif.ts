import { asText, type ClassNode, type Code, isInside, joinPath, memo, pick } from "../../../kit/index.ts";
import type { ParserAdapter, Resolver } from "../../adapter.ts";
import { type CommandDraft, dashed, type OptionDraft } from "../../drafts.ts";
import {
  choicesOf,
  defaultOf,
  entry,
  helpOf,
  isSet,
  itemsOf,
  optionOf,
  textOf,
  textsOf,
} from "../../resolver/reading.ts";
import { type Call, force, is, parserObject, type Value } from "../../resolver/values.ts";
import { fieldValueIn } from "../as-written.ts";
import { SCRIPT_LANGUAGES } from "./triggers.ts";

const FLAG = /^@(?:oclif|salesforce|heroku-cli)\/[\w-]+\.[Ff]lags\.(\w+)$/;
const COMMAND_FILE = /(?:\/index)?(?<!\.d|\.test|\.spec)\.[cm]?[jt]sx?$/;
const BUILD_FOLDER = /^(?:dist|lib|build|out)\//;

/** A flag before its name is known. `Flags.custom(…)` and `Flags.option(…)` give a function that makes one. */
function flagObject(kind: string, { node, args }: Call, earlier = new Map<string, Value>()): Value {
  const given = force(args[0]);
  const flag = parserObject(node, { names: [], node, type: kind }, (call) => flagObject("string", call, flag.fields));
  flag.fields = new Map([...earlier, ...(is(given, "thing") ? given.fields : [])]);
  return flag;
}

function optionFrom(name: string, flag: Value, draft: CommandDraft): OptionDraft {
  const negation = isSet(entry(flag, "allowNo")) ? [`--no-${name}`] : [];
  const known = optionOf(flag);
  return {
    node: known?.node ?? draft.node,
    names: [`--${name}`, ...negation, ...textsOf(entry(flag, "char")).map(dashed)],
    hiddenNames: textsOf(entry(flag, "aliases")).map(dashed),
    help: helpOf(
      known && !/^(?:help|version)$/.test(known.type ?? "") ? entry(flag, "summary", "description") : undefined,
    ),
    type: known?.type,
    choices: choicesOf(entry(flag, "options")),
    default: defaultOf(entry(flag, "default") || null),
    env: textOf(entry(flag, "env")),
    hidden: isSet(entry(flag, "hidden")),
    deprecated: Boolean(entry(flag, "deprecated")),
    variable: name,
  };
}

function readCommand(draft: CommandDraft, node: ClassNode, resolver: Resolver): void {
  const type = resolver.valueOf(node);
  const setting = (name: string) => force(resolver.member(type, name)) ?? null;
  draft.node = node;
  draft.help = setting("summary") ?? setting("description");
  draft.aliases = textsOf(setting("aliases"));
  draft.hidden = isSet(setting("hidden"));
  draft.deprecated = setting("state") === "deprecated";
  draft.examples = itemsOf(setting("examples")).map((example) => entry(example, "command") ?? example);
  draft.handlers = [setting("run")];
  const args = setting("args");
  draft.positionals = is(args, "thing")
    ? [...args.fields.keys()]
    : itemsOf(args).flatMap((each) => textsOf(entry(each, "name")));
  for (const table of ["baseFlags", "flags"]) {
    const flags = setting(table);
    draft.complete &&= (flags === null && !fieldValueIn(node.members, table)) || (is(flags, "thing") && !flags.isOpen);
    for (const [name, flag] of is(flags, "thing") ? flags.fields : []) draft.addOption(optionFrom(name, flag, draft));
  }
  if (isSet(setting("enableJsonFlag")))
    draft.addOption({ node, names: ["--json"], type: "boolean", help: helpOf(undefined) });
}

/** The folder with a file for each command. The manifest may name the built one. */
function commandFiles({ project, program }: Resolver, settings: unknown): { folder: string; paths: string[] } {
  const written = joinPath(
    asText(pick(settings, "commands", "target") ?? pick(settings, "commands")) ?? "src/commands",
  );
  for (const inPackage of [written.replace(BUILD_FOLDER, "src/"), written]) {
    const folder = joinPath(program.package?.root ?? "", inPackage);
    const paths = project.paths.filter((path) => isInside(path, folder) && COMMAND_FILE.test(path));
    if (paths.length > 0) return { folder, paths: folder ? paths : [] };
  }
  return { folder: "", paths: [] };
}

function commandClassIn(code: Code | undefined): ClassNode | undefined {
  const isConcrete = ({ flavor, bases, modifiers }: ClassNode) =>
    flavor === "class" && bases.length > 0 && !modifiers?.includes("abstract");
  const classes = code?.all("class").filter(isConcrete) ?? [];
  return classes.find(({ modifiers }) => modifiers?.includes("default")) ?? classes.at(-1);
}

function readCommands(resolver: Resolver): void {
  const { project, program } = resolver;
  const settings = program.package && pick(project.data(program.package.manifest), "oclif");
  const drafts = new Map<string, CommandDraft>();
  const draftAt = (words: string[], node: ClassNode): CommandDraft =>
    memo(drafts, words.join(":"), () => {
      const topic = pick(settings, "topics", words.join(":"));
      const draft = resolver.command("oclif", node);
      draft.name = words.at(-1);
      draft.isParsed = words.length === 0;
      draft.help = asText(pick(topic, "description")) ?? null;
      draft.hidden = pick(topic, "hidden") === true;
      if (words.length > 0) draftAt(words.slice(0, -1), node).add(draft);
      return draft;
    });
  const { folder, paths } = commandFiles(resolver, settings);
  for (const path of paths) {
    const node = commandClassIn(project.code(path));
    const words = path.slice(folder.length).replace(COMMAND_FILE, "").split("/").filter(Boolean);
    if (node) readCommand(draftAt(words, node), node, resolver);
  }
}

export const oclif: ParserAdapter = {
  name: "oclif",
  languages: SCRIPT_LANGUAGES,
  triggers: ["@oclif/"],
  call: (call) => {
    const kind = FLAG.exec(call.name)?.[1];
    return kind ? flagObject(kind, call) : undefined;
  },
  read: readCommands,
};
