import {
  type AssignNode,
  ancestorsOf,
  type BindingNode,
  type CallNode,
  type Code,
  definitionsOf,
  type FunctionNode,
  fieldOf,
  memo,
  type Node,
  nameOf,
  type Project,
  parentOf,
  positionalArguments,
  receiverOf,
  typeOf,
} from "../kit/index.ts";
import { assignmentsToField } from "../kit/names/members.ts";
import { pathText } from "./route.ts";

const GROUPS =
  /^(?:[gG]roup|grouped|MapGroup|Party|PathPrefix|Path|path|basePath|prefix|[rR]oute|scope|namespace|resources?|route_param|version)$/;
const MOUNTS =
  /^(?:use|route|register|include_router|register_blueprint|add_router|[mM]ount|nest|merge|service|configure)$/;
const PREFIX_OPTIONS = ["prefix", "url_prefix"];
const MAX_HOPS = 40;

/** Works out the path that a router is mounted under, from groups, constructor options, mounts and callers. */
export class Prefixes {
  readonly #project: Project;
  readonly #mounts = new Map<Node, CallNode>();
  readonly #callsByName = new Map<string, CallNode[]>();
  readonly #known = new Map<Node, string>();
  readonly #open = new Set<Node>();

  constructor(project: Project, codes: Code[]) {
    this.#project = project;
    for (const call of codes.flatMap((code) => code.all("call"))) {
      memo(this.#callsByName, nameOf(call), () => []).push(call);
      if (!MOUNTS.test(nameOf(call))) continue;
      for (const mounted of positionalArguments(call).slice(-2)) {
        const target = mounted.kind === "call" && nameOf(mounted) === "routes" ? receiverOf(mounted) : mounted;
        if (!target || !["name", "member", "call"].includes(target.kind)) continue;
        const definitions = new Set(this.#definitionsOf(target));
        for (const definition of definitions) {
          this.#mounts.set(definition, call);
          // `export default router` only passes the router on.
          const value = definition.kind === "binding" || definition.kind === "assign" ? definition.value : undefined;
          for (const aliased of value?.kind === "name" ? this.#definitionsOf(value) : []) definitions.add(aliased);
        }
      }
    }
  }

  /** Also the assignment that makes a field which its class never declares. */
  #definitionsOf(node: Node): Node[] {
    const definitions = definitionsOf(this.#project, node);
    const owner = definitions.length === 0 && node.kind === "member" ? typeOf(this.#project, node.object) : undefined;
    return owner ? assignmentsToField(this.#project, owner, nameOf(node)) : definitions;
  }

  /** The prefix of what a call declares. */
  of(call: CallNode): string {
    const receiver = receiverOf(call);
    return (receiver && this.#ofRouter(receiver)) || this.#around(call);
  }

  /** The group whose block holds the node, or the mount of the function or variable that does. */
  #around(node: Node): string {
    let inner = node;
    for (const outer of ancestorsOf(node)) {
      const mount = this.#mounts.get(outer);
      if (mount) return this.#ofMount(mount);
      if (outer.kind === "call" && outer.callee !== inner) {
        if (GROUPS.test(nameOf(outer)) && inner.kind === "function") return this.#ofMount(outer);
        if (nameOf(outer) === "nest" || nameOf(outer) === "service") return this.#ofMount(outer);
      }
      inner = outer;
    }
    return "";
  }

  #ofMount(call: CallNode): string {
    return this.#once(call, () => this.of(call) + this.#ownPrefix(call, true));
  }

  #ofRouter(node: Node): string {
    if (node.kind === "call") {
      // In a chain of `.route(path, handler)` calls each path stands alone.
      const isGroup = GROUPS.test(nameOf(node)) && !(nameOf(node) === "route" && node.args.length > 1);
      const receiver = receiverOf(node);
      const own = MOUNTS.test(nameOf(node)) && !isGroup ? "" : this.#ownPrefix(node, isGroup);
      return (receiver ? this.#ofRouter(receiver) : this.#around(node)) + own;
    }
    const [definition] = node.kind === "name" || node.kind === "member" ? this.#definitionsOf(node) : [];
    const holdsRouter = definition?.kind === "binding" || definition?.kind === "assign";
    return holdsRouter ? this.#once(definition, () => this.#ofVariable(definition)) : this.#around(node);
  }

  #ofVariable(variable: BindingNode | AssignNode): string {
    const owner = parentOf(variable);
    if (variable.kind === "binding" && owner?.kind === "function" && owner.parameters.includes(variable)) {
      return this.#ofParameter(owner, variable);
    }
    const mount = this.#mounts.get(variable);
    return (variable.value && this.#ofRouter(variable.value)) || (mount ? this.#ofMount(mount) : "");
  }

  #ofParameter(owner: FunctionNode, parameter: BindingNode): string {
    const callers = owner.name ? (this.#callsByName.get(owner.name) ?? []) : [];
    const caller = callers.find((call) => definitionsOf(this.#project, call.callee).includes(owner));
    const argument = caller?.args[owner.parameters.indexOf(parameter)];
    return (argument && (this.#ofRouter(argument) || this.#around(argument))) || this.#around(parameter);
  }

  #ownPrefix(call: CallNode, takesPath: boolean): string {
    const holders = [call, ...call.args.filter((argument) => argument.kind === "object")];
    const option = holders.map((holder) => fieldOf(holder, ...PREFIX_OPTIONS)).find(Boolean);
    const words = nameOf(call) === "grouped" ? call.args : call.args.slice(0, 1);
    const texts = (option ? [option] : takesPath ? words : []).map((part) => pathText(this.#project, part) ?? "{}");
    const mark = nameOf(call) === "route_param" ? ":" : "";
    return texts.map((text) => (text === "{}" ? "" : `/${mark}${text}`)).join("");
  }

  /** Routers can be mounted in a circle. */
  #once(node: Node, compute: () => string): string {
    if (this.#open.has(node) || this.#open.size > MAX_HOPS) return "";
    this.#open.add(node);
    const prefix = memo(this.#known, node, compute);
    this.#open.delete(node);
    return prefix;
  }
}
