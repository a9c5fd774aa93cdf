import { type Code, codeOf, type ImportNode, memo, type Node, type Project } from "../../kit/index.ts";
import type { Program } from "../../packages/package.ts";
import type { ParserAdapter, Resolver } from "../adapter.ts";
import { CommandDraft } from "../drafts.ts";
import { apply } from "./calls.ts";
import { evaluate } from "./evaluate.ts";
import { moduleNamed, runImport } from "./imports.ts";
import type { Frame, Machine } from "./machine.ts";
import { memberOf, valueNamed } from "./members.ts";
import { Modules } from "./modules.ts";
import {
  ascend,
  type Call,
  callOf,
  descend,
  force,
  is,
  lazy,
  peek,
  type Scope,
  type Thing,
  type Type,
  type Value,
} from "./values.ts";

const MOST_STEPS = 1_000_000;
const MOST_IDLE_STEPS = 30_000;
const LONGEST_OPTION_NAME = 60;
const READS_A_VALUE = /^(?:Get[A-Z]|Changed$)/;

/** Reads one program by following its code over values that are partly known. Nothing of the program runs. */
export class Interpreter implements Machine, Resolver {
  frame: Frame = { results: [] };
  doubt = 0;
  demand = 0;
  isSpent = false;
  wasCutShort = false;
  readonly stack: Node[] = [];
  readonly entered = new Set<Node>();
  readonly postponed: Value[] = [];
  readonly drafts: CommandDraft[] = [];
  readonly modules: Modules;
  readonly #words: string[];
  readonly #globals: ParserAdapter[];
  readonly #mattering = new Map<string, boolean>();
  readonly #parserMethods = new Map<string, boolean>();
  readonly #sites = new Map<string, Node>();
  #steps = 0;
  #lastUse = 0;

  constructor(
    readonly project: Project,
    readonly program: Program,
    readonly adapters: readonly ParserAdapter[],
  ) {
    this.#words = adapters.flatMap(({ triggers, hints = [], call }) => (call ? [...triggers, ...hints] : []));
    this.#globals = adapters.filter((adapter) => adapter.global);
    this.modules = new Modules(this, project, program.entry.function ? undefined : program.entry.path);
  }

  get isIdle(): boolean {
    return this.#steps - this.#lastUse > MOST_IDLE_STEPS;
  }

  /** Gives a new line of search its own allowance of idle steps. */
  wake(): void {
    this.#lastUse = this.#steps;
  }

  evaluate(node: Node, scope: Scope): Value {
    this.isSpent ||= ++this.#steps > MOST_STEPS;
    if (this.isSpent) return undefined;
    if (node.kind === "string" && node.value.length <= LONGEST_OPTION_NAME) this.#sites.set(node.value, node);
    if (!descend()) {
      // Elsewhere it only leaves a value unknown, which whatever uses that value allows for.
      this.wasCutShort ||= this.matters(scope.path);
      return undefined;
    }
    try {
      const value = evaluate(this, node, scope);
      return node.kind === "name" || node.kind === "member" ? this.#withGlobals(value, node) : value;
    } finally {
      ascend();
    }
  }

  #withGlobals(value: Value, node: Node): Value {
    const seen = this.#globals.length > 0 ? peek(value) : undefined;
    if (!is(seen, "external")) return value;
    return this.#globals.map((adapter) => adapter.global?.(seen.name, node, this)).find(Boolean) ?? value;
  }

  apply(callee: Value, call: Call): Value {
    this.isSpent ||= ++this.#steps > MOST_STEPS;
    return this.isSpent ? undefined : apply(this, callee, call);
  }

  later(compute: () => Value): Value {
    return lazy(() => {
      const { frame } = this;
      this.frame = { results: [], owner: frame.owner };
      this.demand++;
      const value = compute();
      this.demand--;
      this.frame = frame;
      return value;
    });
  }

  ask(call: Call): Value {
    for (const adapter of this.adapters) {
      const answer = adapter.call?.(call, this);
      if (answer === undefined) continue;
      this.wake();
      return answer;
    }
    return undefined;
  }

  invokeNative(self: Thing, call: Call): Value {
    if (self.native?.subject && !READS_A_VALUE.test(call.name)) this.wake();
    return self.native?.invoke?.(call, self);
  }

  isParserMethod(name: string): boolean {
    return memo(this.#parserMethods, name, () => this.adapters.some(({ methods }) => methods?.test(name)));
  }

  matters(path: string): boolean {
    return memo(this.#mattering, path, () => this.project.mentions(path, this.#words));
  }

  runImport(node: ImportNode, scope: Scope): void {
    runImport(this.modules, node, scope);
  }

  load(specifier: string, node: Node): Value {
    return moduleNamed(this.modules, codeOf(node), specifier);
  }

  detachedMember(type: Type, name: string): { node: Node; scope: Scope } | undefined {
    return this.modules.detachedMember(type, name);
  }

  codeWith(words: readonly string[]): Code[] {
    const { project, program } = this;
    return program.files.flatMap((path) => (project.mentions(path, words) && project.code(path)) || []);
  }

  valueOf(node: Node | undefined): Value {
    return node && force(this.later(() => this.modules.valueOf(node)));
  }

  named(written: string, from: Node): Value {
    const scope = this.modules.scopeAt(from);
    return scope && force(valueNamed(this, written, scope));
  }

  member(holder: Value, name: string): Value {
    return force(memberOf(this, force(holder), name));
  }

  invoke(callee: Value, args: Value[], node: Node, named = new Map<string, Value>()): Value {
    return force(this.later(() => this.apply(callee, { ...callOf(node, args), named })));
  }

  siteOf(text: string | undefined): Node | undefined {
    return text === undefined ? undefined : this.#sites.get(text);
  }

  command(parser: string, node: Node): CommandDraft {
    const draft = new CommandDraft(parser, node);
    this.drafts.push(draft);
    return draft;
  }
}
