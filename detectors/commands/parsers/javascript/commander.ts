import { memo, type Node } from "../../../kit/index.ts";
import type { ParserAdapter, Resolver } from "../../adapter.ts";
import type { CommandDraft, OptionDraft } from "../../drafts.ts";
import {
  choicesOf,
  commandOf,
  defaultOf,
  entry,
  examplesIn,
  firstWordOf,
  helpOf,
  isSet,
  optionOf,
  partialText,
  placeholdersOf,
  textOf,
  textsOf,
} from "../../resolver/reading.ts";
import { byName } from "../../resolver/standard-methods.ts";
import {
  type Call,
  callOf,
  environmentIn,
  force,
  is,
  parserObject,
  type Thing,
  type Value,
} from "../../resolver/values.ts";
import { SCRIPT_LANGUAGES } from "./triggers.ts";
import { optionFromUsage, siteOf } from "./usage-flags.ts";

const LIBRARY = /^(?:commander|@commander-js\/extra-typings)(?:\.program)?\.(\w+)$/;
const PROGRAM = /^(?:commander|@commander-js\/extra-typings)\.program$/;
/** Without an argument, these give a value instead of the command. */
const GETTER = /^(?:name|description|version|alias|aliases|usage|opts\w{0,12})$/;

function optionObject(call: Call, resolver: Resolver): Thing {
  const option = optionFromUsage(call, resolver);
  return parserObject(call.node, option, ({ name, args: [first] }, self) => {
    if (name === "choices") option.choices = choicesOf(first);
    if (name === "default") option.default = defaultOf(first);
    if (name === "env") option.env = textOf(first);
    if (name === "hideHelp") option.hidden = force(first) !== false;
    return self;
  });
}

function place(parent: CommandDraft, command: CommandDraft | undefined, settings: Value): void {
  parent.add(command);
  if (!command) return;
  command.hidden ||= isSet(entry(settings, "hidden", "noHelp"));
  command.isDefault = isSet(entry(settings, "isDefault"));
}

function addOption(draft: CommandDraft, call: Call, resolver: Resolver): void {
  const option: OptionDraft = optionFromUsage(call, resolver);
  const initial = call.args.length > 2 ? force(call.args.at(-1)) : undefined;
  draft.addOption({ ...option, default: defaultOf(initial || null), env: environmentIn(initial) });
}

const METHODS = byName<(draft: CommandDraft, call: Call, resolver: Resolver) => unknown>({
  "option requiredOption": addOption,
  addOption: (draft, { args }) => draft.addOption(optionOf(args[0])),
  addCommand: (draft, { args }) => place(draft, commandOf(args[0]), args[1]),
  name: (draft, { args }) => Object.assign(draft, { name: firstWordOf(args[0]) }),
  summary: (draft, { args }) => Object.assign(draft, { help: helpOf(args[0]) }),
  description: (draft, { args }) => Object.assign(draft, { help: draft.help ?? helpOf(args[0]) }),
  "alias aliases": (draft, { args }) => draft.aliases.push(...textsOf(args[0])),
  "argument arguments addArgument": (draft, { args }) => {
    const given = force(args[0]);
    draft.positionals.push(...placeholdersOf(partialText(is(given, "external") ? given.call?.args[0] : given)));
  },
  action: (draft, { args }) => draft.handlers.push(args[0]),
  addHelpText: (draft, { args }) => draft.examples.push(...examplesIn(args[1])),
  version: (draft, call, resolver) => {
    const args = [call.args[1] ?? "-V, --version", call.args[2]];
    draft.addOption({ ...optionFromUsage({ ...call, args }, resolver), node: call.node });
  },
});

/** A subclass makes its own subcommands when it overrides `createCommand`. */
function subcommandObject(parent: Thing, call: Call, resolver: Resolver): Thing {
  const create = force(resolver.member(parent, "createCommand"));
  const made = is(create, "closure") ? force(resolver.invoke(create, call.args.slice(0, 1), call.node)) : undefined;
  const draft = commandOf(made);
  if (!draft || !is(made, "thing")) return commandObject(call, resolver);
  const usage = partialText(call.args[0]);
  Object.assign(draft, {
    name: firstWordOf(call.args[0]),
    positionals: placeholdersOf(usage),
    node: siteOf(call, resolver),
  });
  return made;
}

function commandObject(call: Call, resolver: Resolver): Thing {
  const draft = resolver.command("commander", siteOf(call, resolver));
  draft.name = firstWordOf(call.args[0]);
  draft.positionals = placeholdersOf(partialText(call.args[0]));
  return parserObject(call.node, draft, (method, self) => {
    const { name, args } = method;
    if (name === "createOption") return optionObject(method, resolver);
    if (name === "createCommand") return commandObject(method, resolver);
    if (name === "command") {
      const inner = subcommandObject(self, method, resolver);
      const subcommand = commandOf(inner) as CommandDraft;
      // With a description, it is a program of its own, which declares its options elsewhere.
      const isExecutable = args.length > 1 && !is(force(args[1]), "thing");
      if (isExecutable) Object.assign(subcommand, { help: helpOf(args[1]), complete: false });
      place(draft, subcommand, args.at(-1));
      if (subcommand.name === "*") Object.assign(subcommand, { name: undefined, isDefault: true });
      return isExecutable ? self : inner;
    }
    draft.isParsed ||= name === "parse" || name === "parseAsync";
    const isGetter = args.length === 0 && GETTER.test(name);
    if (isGetter || name.startsWith("get")) return undefined;
    METHODS.get(name)?.(draft, method, resolver);
    return self;
  });
}

/** The command that the package itself exports. */
const sharedPrograms = new WeakMap<Resolver, Thing>();
const sharedProgram = (node: Node, resolver: Resolver) =>
  memo(sharedPrograms, resolver, () => commandObject(callOf(node, []), resolver));

export const commander: ParserAdapter = {
  name: "commander",
  languages: SCRIPT_LANGUAGES,
  triggers: ["commander"],
  hints: [".command(", ".addOption(", ".addCommand("],
  methods: /^(?:command|option|requiredOption|addOption|addCommand|parseAsync)$/,
  global(name, node, resolver) {
    return PROGRAM.test(name) ? sharedProgram(node, resolver) : undefined;
  },
  call(call, resolver) {
    const name = LIBRARY.exec(call.name)?.[1];
    if (name === "Command" || name === "createCommand") return commandObject(call, resolver);
    if (name === "Option" || name === "createOption") return optionObject(call, resolver);
    if (!name || /Argument|Error|Help$/.test(name)) return undefined;
    const program = sharedProgram(call.node, resolver);
    return program.native?.invoke?.({ ...call, name }, program);
  },
};
