import {
  ancestorsOf,
  type BindingNode,
  type ClassNode,
  codeOf,
  type Declared,
  type FunctionNode,
  groupBy,
  literally,
  type Node,
  nameOf,
} from "../../../kit/index.ts";
import type { ParserAdapter, Resolver } from "../../adapter.ts";
import type { CommandDraft } from "../../drafts.ts";
import { examplesIn, textOf } from "../../resolver/reading.ts";
import { force, is, type Value } from "../../resolver/values.ts";
import { derives, has, renamed, type Settings, settingsOf } from "./clap-attributes.ts";
import { builderFor } from "./clap-builder.ts";
import { ARGUMENT_SETTINGS, addArgument, argumentAt, COMMAND_SETTINGS } from "./clap-settings.ts";
import { holdsByDefault } from "./default-build.ts";
import { armsFor } from "./match-arms.ts";

const WRAPPER = /^(?:Option|Vec|Box|Arc)<\s*/;
const DEEPEST_NESTING = 20;

function innerType(written = ""): string {
  let type = written;
  while (WRAPPER.test(type)) type = type.replace(WRAPPER, "");
  return type.replace(/[>\s,]{1,20}$/, "");
}

class DeriveReader {
  /** Types that another holds, and so are no root. */
  readonly nested = new Set<ClassNode>();
  readonly #byName: Map<string, ClassNode[]>;

  constructor(
    private readonly resolver: Resolver,
    private readonly types: ClassNode[],
  ) {
    this.#byName = groupBy(types, ({ name }) => name);
  }

  #typesCalled(path: string): ClassNode[] {
    return this.#byName.get(path.split("::").at(-1) ?? "") ?? [];
  }

  #text(settings: Settings, ...names: string[]): string | undefined {
    return textOf(this.resolver.valueOf(settings.findLast(([name]) => names.includes(name))?.[1]));
  }

  /** A name that only one derived type has needs no look-up. */
  #typeOf(field: BindingNode): ClassNode | undefined {
    const written = innerType(field.type);
    const namesakes = this.#typesCalled(written.split("<")[0] ?? "");
    if (namesakes.length === 1) return namesakes[0];
    // Seen from inside an enum, the type in `Run(Run)` would be the variant.
    const holder = ancestorsOf(field).find((node) => node.kind === "class" && this.types.includes(node));
    const found = force(this.resolver.named(written, holder ?? field));
    return is(found, "type") ? found.node : undefined;
  }

  #valueOf(setting: Node): Value {
    const isCondition = setting.kind === "call" && nameOf(setting) === "cfg";
    return isCondition ? holdsByDefault(this.resolver, setting.args[0]) : this.resolver.valueOf(setting);
  }

  /** Help doesn't show what the default build leaves out. */
  #isLeftOut({ annotations = [] }: Declared): boolean {
    return annotations.some((mark) => nameOf(mark) === "cfg" && holdsByDefault(this.resolver, mark.args[0]) === false);
  }

  /** Adds the type that a field or variant holds to the same command. */
  #flatten(command: CommandDraft, holder: Declared, type: ClassNode | undefined, depth: number): void {
    const [options, subcommands] = [command.options.length, command.subcommands.length];
    this.read(command, type, depth + 1);
    if (!this.#isLeftOut(holder)) return;
    for (const added of [...command.options.slice(options), ...command.subcommands.slice(subcommands)])
      added.hidden = true;
  }

  #describe(command: CommandDraft, item: Declared): void {
    command.help = item.doc ?? command.help;
    command.examples.push(...examplesIn(item.doc));
    for (const [name, value] of settingsOf(item)) {
      if (value && nameOf(value) !== "None") COMMAND_SETTINGS.get(name)?.(command, this.#valueOf(value));
    }
  }

  /** Adds what a struct or enum declares to a command. */
  read(command: CommandDraft, type: ClassNode | undefined, depth: number): void {
    if (!type || depth > DEEPEST_NESTING || !this.types.includes(type)) {
      // A type may implement the trait by hand, with the builder.
      const holder = this.resolver.valueOf(type);
      const augment =
        this.resolver.member(holder, "augment_args") ?? this.resolver.member(holder, "augment_subcommands");
      if (augment) this.resolver.invoke(augment, [builderFor(command, this.resolver)], command.node);
      else command.complete = false;
      return;
    }
    if (depth > 0) this.nested.add(type);
    else this.#describe(command, type);
    const style = this.#text(settingsOf(type), "rename_all");
    for (const member of type.members) {
      if (member.kind !== "binding") continue;
      if (type.flavor === "enum") this.#variant(command, type, member, style, depth);
      else this.#field(command, member, style, depth);
    }
  }

  #variant(
    parent: CommandDraft,
    owner: ClassNode,
    variant: BindingNode,
    style: string | undefined,
    depth: number,
  ): void {
    const settings = settingsOf(variant);
    const fields = (variant.members ?? []).filter((member) => member.kind === "binding");
    const wrapped = fields[0]?.name === "0" ? fields[0] : undefined;
    if (has(settings, "skip", "external_subcommand")) return;
    const type = wrapped && this.#typeOf(wrapped);
    if (has(settings, "flatten")) {
      this.#flatten(parent, variant, type, depth);
      return;
    }
    const command = this.resolver.command("clap", variant);
    if (type) this.#describe(command, type);
    command.name = renamed(variant.name, style);
    this.#describe(command, variant);
    command.hidden ||= this.#isLeftOut(variant);
    command.handlers.push(() => [...this.#runners(type), ...armsFor(this.resolver, owner, variant)]);
    if (wrapped) this.read(command, type, depth + 1);
    else for (const field of fields) this.#field(command, field, this.#text(settings, "rename_all") ?? style, depth);
    parent.add(command);
  }

  #runners(type: ClassNode | undefined): FunctionNode[] {
    const holder: Value = type && this.resolver.valueOf(type);
    const methods = ["run", "execute", "exec"].map((name) => force(this.resolver.member(holder, name)));
    return methods.flatMap((method) => (is(method, "closure") ? [method.node] : []));
  }

  #field(command: CommandDraft, field: BindingNode, style: string | undefined, depth: number): void {
    const settings = settingsOf(field);
    if (has(settings, "skip", "from_global")) return;
    if (has(settings, "flatten", "subcommand")) {
      this.#flatten(command, field, this.#typeOf(field), depth);
      return;
    }
    const id = this.#text(settings, "id", "name") ?? renamed(field.name, style);
    const type = innerType(field.type);
    const argument = {
      ...argumentAt(field, id),
      help: field.doc as Value,
      variable: field.name,
      choices: this.#choices(type),
    };
    // Settings apply in order, so a name given after `long` doesn't rename it.
    const order = settings.map(([name]) => name);
    const long = order.indexOf("name") > order.indexOf("long") ? renamed(field.name, style) : id;
    const implied = (name: string) => {
      if (name === "env") return renamed(field.name, "SCREAMING_SNAKE_CASE");
      return name === "long" ? long : name === "short" ? id.slice(0, 1) : undefined;
    };
    for (const [name, value] of settings) {
      const setting = ARGUMENT_SETTINGS.get(name);
      if (setting) setting(argument, value ? this.#valueOf(value) : implied(name));
    }
    argument.hidden ||= this.#isLeftOut(field);
    const isFlag = field.type === "bool" && !has(settings, "num_args", "value_name");
    addArgument(command, { ...argument, type: argument.type ?? (isFlag ? "boolean" : type) });
  }

  #choices(typeName: string): string[] | undefined {
    const type = this.#typesCalled(typeName).find((each) => derives(each, "ValueEnum", "ArgEnum"));
    return type?.members.flatMap((variant) => {
      if (variant.kind !== "binding" || has(settingsOf(variant), "skip", "hide")) return [];
      return (
        this.#text(settingsOf(variant), "name") ?? renamed(variant.name, this.#text(settingsOf(type), "rename_all"))
      );
    });
  }
}

const TRAITS = ["Parser", "StructOpt", "Clap", "Args", "Subcommand", "ValueEnum", "ArgEnum"];
const DERIVE = new RegExp(`derive\\([^)]{0,400}\\b(?:${TRAITS.join("|")})\\b`);

export const clapDerive: ParserAdapter = {
  name: "clap",
  languages: ["rust"],
  triggers: ["clap::", "structopt::"],
  read(resolver) {
    const { project, program } = resolver;
    const paths = program.files.filter((path) => project.mentions(path, TRAITS) && project.matches(path, DERIVE));
    const types = paths
      .flatMap((path) => project.code(path)?.all("class") ?? [])
      .filter((type) => derives(type, ...TRAITS));
    const reader = new DeriveReader(resolver, types);
    const roots = types.filter((type) => derives(type, "Parser", "StructOpt", "Clap"));
    const named = roots.filter(({ name }) =>
      project.matches(program.entry.path, new RegExp(`\\b${literally(name)}::(?:try_)?(?:parse|from_args)`)),
    );
    const drafts = new Map<ClassNode, CommandDraft>();
    for (const type of roots) {
      if (reader.nested.has(type) && !named.includes(type)) continue;
      const draft = resolver.command("clap", type);
      drafts.set(type, draft);
      reader.read(draft, type, 0);
    }
    for (const [type, draft] of drafts) {
      const isOwn = codeOf(type).path.startsWith(program.package?.root ?? "") || draft.name === program.name;
      draft.isAttached = reader.nested.has(type) && !named.includes(type);
      draft.isParsed = named.length > 0 ? named.includes(type) : isOwn;
    }
  },
};
