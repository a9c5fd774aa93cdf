import { asText, type ClassNode, entriesOf, isInside, joinPath, memo, pick } from "../../../kit/index.ts";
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
import { SCRIPT_LANGUAGES } from "./usage-flags.ts";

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
  const declares = (name: string) =>
    node.members.some((member) => member.kind === "binding" && member.name === name && member.value);
  for (const table of ["baseFlags", "flags"]) {
    const flags = setting(table);
    draft.complete &&= (flags === null && !declares(table)) || (is(flags, "thing") && !flags.isOpen);
    for (const [name, flag] of is(flags, "thing") ? flags.fields : []) draft.addOption(optionFrom(name, flag, draft));
  }
  if (isSet(setting("enableJsonFlag")))
    draft.addOption({ node, names: ["--json"], type: "boolean", help: helpOf(undefined) });
}

export const oclif: ParserAdapter = {
  name: "oclif",
  languages: SCRIPT_LANGUAGES,
  triggers: ["@oclif/"],
  call: (call) => {
    const kind = FLAG.exec(call.name)?.[1];
    return kind ? flagObject(kind, call) : undefined;
  },
  read(resolver) {
    const { project, program } = resolver;
    const settings = program.package && pick(project.data(program.package.manifest), "oclif");
    const written = joinPath(
      asText(pick(settings, "commands", "target") ?? pick(settings, "commands")) ?? "src/commands",
    );
    const inFolder = (folder: string) =>
      project.paths.filter((path) => isInside(path, folder) && COMMAND_FILE.test(path));
    const folders = [written.replace(BUILD_FOLDER, "src/"), written].map((folder) =>
      joinPath(program.package?.root ?? "", folder),
    );
    const folder = folders.find((each) => inFolder(each).length > 0) ?? "";
    const topics = new Map(entriesOf(pick(settings, "topics")));
    const drafts = new Map<string, CommandDraft>();
    const draftAt = (words: string[], node: ClassNode): CommandDraft =>
      memo(drafts, words.join(":"), () => {
        const topic = topics.get(words.join(":"));
        const draft = Object.assign(resolver.command("oclif", node), {
          name: words.at(-1),
          isParsed: words.length === 0,
        });
        Object.assign(draft, {
          help: asText(pick(topic, "description")) ?? null,
          hidden: pick(topic, "hidden") === true,
        });
        if (words.length > 0) draftAt(words.slice(0, -1), node).add(draft);
        return draft;
      });
    for (const path of folder ? inFolder(folder) : []) {
      const classes = project
        .code(path)
        ?.all("class")
        .filter(
          ({ flavor, bases, modifiers }) => flavor === "class" && bases.length > 0 && !modifiers?.includes("abstract"),
        );
      const node = classes?.find(({ modifiers }) => modifiers?.includes("default")) ?? classes?.at(-1);
      const words = path.slice(folder.length).replace(COMMAND_FILE, "").split("/").filter(Boolean);
      if (node) readCommand(draftAt(words, node), node, resolver);
    }
  },
};
