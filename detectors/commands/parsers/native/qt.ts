import {
  type CallNode,
  type Code,
  codeOf,
  constantOf,
  enclosing,
  type Node,
  nameOf,
  type Project,
  parentOf,
  receiverOf,
  within,
} from "../../../kit/index.ts";
import type { ParserAdapter, Resolver } from "../../adapter.ts";
import { type CommandDraft, dashed, type OptionDraft } from "../../drafts.ts";
import { helpAt } from "../as-written.ts";

/** Qt programs that need subcommands write a parser of their own, with options shaped like Qt's. */
const OPTION_TYPE = /^Q?Command(?:Line)?Option$/;
const TRIGGERS = ["QCommandLineParser", "CommandOption "];

/** One name, a braced list, or `QStringList() << "a" << "b"`. */
function namesIn(project: Project, node: Node | undefined): string[] {
  const whole = constantOf(project, node);
  const names = whole === undefined && node ? within(node, "string").map(({ value }) => value) : [whole ?? ""];
  return names.filter(Boolean).map(dashed);
}

function optionOf(resolver: Resolver, node: Node, [names, description, valueName, fallback]: Node[]): OptionDraft {
  const { project } = resolver;
  const holder = parentOf(node);
  const variable = holder?.kind === "binding" ? holder.name : undefined;
  const hides = (call: CallNode) => nameOf(receiverOf(call)) === variable && /^set(?:Flags|Hidden)$/.test(nameOf(call));
  // `QCoreApplication::translate` takes a context first.
  const text = description?.kind === "call" && nameOf(description) === "translate" ? description.args[1] : description;
  return {
    node,
    names: namesIn(project, names),
    help: helpAt(resolver, text),
    type: valueName ? undefined : "boolean",
    default: constantOf(project, fallback),
    variable,
    hidden: variable !== undefined && codeOf(node).all("call").some(hides),
  };
}

function optionsOfCall(resolver: Resolver, call: CallNode): OptionDraft[] {
  const name = nameOf(call);
  const [first] = call.args;
  if (OPTION_TYPE.test(name)) return [optionOf(resolver, call, call.args)];
  if (first?.kind !== "array") return [];
  const rows = name === "addOptions" ? first.items : name === "addOption" ? [first] : [];
  return rows.flatMap((row) => (row.kind === "array" ? optionOf(resolver, row, row.items) : []));
}

/** A file whose constructor sets a `name` and a `description` is a subcommand. */
function describe(resolver: Resolver, draft: CommandDraft, code: Code): void {
  const assignments = code.all("assign").filter((node) => enclosing(node, "function")?.name === "constructor");
  const [name, help] = ["name", "description"].map(
    (field) => assignments.find(({ target }) => nameOf(target) === field)?.value,
  );
  if (!name || !help) return;
  draft.name = within(name, "string")[0]?.value;
  draft.help = helpAt(resolver, help);
}

export const qCommandLineParser: ParserAdapter = {
  name: "QCommandLineParser",
  languages: ["cpp", "python"],
  triggers: TRIGGERS,
  read(resolver) {
    const drafts: CommandDraft[] = [];
    for (const code of resolver.codeWith([...TRIGGERS, "QCommandLineOption"])) {
      const braced = code
        .all("binding")
        .flatMap(({ type, value }) =>
          type === "QCommandLineOption" && value?.kind === "array" ? optionOf(resolver, value, value.items) : [],
        );
      const options = [...code.all("call").flatMap((call) => optionsOfCall(resolver, call)), ...braced];
      const positionals = code.all("call").filter((call) => nameOf(call) === "addPositionalArgument");
      const node = options[0]?.node ?? positionals[0];
      if (!node) continue;
      const draft = resolver.command("QCommandLineParser", node);
      draft.options = options;
      draft.positionals = positionals.flatMap(({ args }) =>
        within(args.slice(0, 1), "string").map(({ value }) => value),
      );
      draft.isParsed = code.path === resolver.program.entry.path;
      describe(resolver, draft, code);
      drafts.push(draft);
    }
    const root = drafts.find(({ isParsed }) => isParsed);
    for (const draft of drafts) if (draft.name) root?.add(draft);
  },
};
