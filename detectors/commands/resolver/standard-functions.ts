// The functions of standard libraries that programs use to build their tables of options.

import { dotted } from "../../kit/index.ts";
import type { Machine } from "./machine.ts";
import { lineageOf, memberOf, sequenceOf, sizeOf } from "./members.ts";
import { concatenated, formatted, joined } from "./operations.ts";
import { entryPoints, modulesIn } from "./python-discovery.ts";
import { entry, externalName, itemsOf, partialText, textOf } from "./reading.ts";
import { byName, joinedItems, merged, standardMethod } from "./standard-methods.ts";
import {
  type Call,
  callOf,
  derived,
  force,
  is,
  list,
  parserObject,
  peek,
  type Settled,
  thing,
  type Value,
} from "./values.ts";

type Standard = (call: Call, machine: Machine) => Value;

const PYTHON_TYPES = new Map(
  Object.entries({ str: "string", bool: "boolean", int: "number", list: "list", tuple: "list", dict: "thing" }),
);

/** Waits for its arguments, so that none is worked out before the result is needed. */
const deferred = (compute: (args: Settled[], call: Call, machine: Machine) => Value): Standard => {
  return (call, machine) => derived(call.args, (args) => compute(args, call, machine));
};

/** The method of that name on the first argument. */
const asMethod = (name: string): Standard =>
  deferred(([receiver, ...args], call, machine) => standardMethod(machine, receiver, { ...call, name, args }));

function isInstance([value, types]: Settled[], _: Call, machine: Machine): Value {
  if (value === undefined) return undefined;
  const kind = typeof value === "object" && value ? value.kind.replace("guess", "string") : typeof value;
  const answers = itemsOf(types).map((type) => {
    if (is(type, "type")) return is(value, "thing") && lineageOf(machine, value.type).includes(type);
    const wanted = PYTHON_TYPES.get(externalName(type));
    return wanted && kind !== "external" ? wanted === kind : undefined;
  });
  return answers.includes(true) || (answers.includes(undefined) && undefined);
}

/** A wrapper is taken for the function that it wraps, with what decorators left on either. */
function unwrapped(wrapper: Value, wrapped: Value): Value {
  const [outer, inner] = [force(wrapper), force(wrapped)];
  if (is(outer, "closure") && is(inner, "closure") && outer !== inner)
    inner.notes = [...(inner.notes ?? []), ...(outer.notes ?? [])];
  return inner;
}

const partial: Standard = ({ node, args: [callee, ...given], named }, machine) =>
  parserObject(node, undefined, (call) => {
    if (call.name) return undefined;
    return machine.apply(callee, {
      ...call,
      args: [...given, ...call.args],
      named: new Map([...named, ...call.named]),
    });
  });

export const STANDARD_FUNCTIONS = byName<Standard>({
  "Some Ok Box.new String.from Object.freeze Promise.resolve copy.copy copy.deepcopy structuredClone string": ({
    args,
  }) => args[0],
  // A proxy is taken for its target.
  Proxy: ({ args }) => args[0],
  "typing.cast": ({ args }) => args[1],
  "vec listOf arrayOf List.of Arrays.asList": ({ args, isOpen }) => list(args, isOpen),
  "Vec.new": () => list([]),
  "list tuple set frozenset sorted Array.from Set slices.Clone": deferred((args, _, machine) => {
    const { items, isOpen } = sequenceOf(machine, args.length > 0 ? args[0] : null);
    return list([...items], isOpen);
  }),
  reversed: asMethod("reverse"),
  "dict Map collections.OrderedDict Object.fromEntries": deferred((args, { node, named }) =>
    args.reduce(merged, thing(node, named)),
  ),
  "Object.assign": ({ args: [target, ...sources] }) => {
    const settled = force(target);
    return is(settled, "thing") ? sources.reduce(merged, settled) : target;
  },
  "Object.entries": asMethod("entries"),
  "Object.keys": asMethod("keys"),
  "Object.values": asMethod("values"),
  "Array.isArray": deferred(([value]) =>
    value === undefined || is(value, "external") ? undefined : is(value, "list"),
  ),
  append: ({ args: [start, ...more], isOpen }) =>
    derived([start], ([items]) => concatenated([items, list(more, isOpen)])),
  "slices.Concat itertools.chain": deferred(concatenated),
  make: ({ node }) =>
    node.kind === "call" && node.args[0] && dotted(node.args[0]).startsWith("map[") ? thing(node) : list([]),
  new: ({ node, args }, machine) => {
    const type = peek(args[0]);
    return is(type, "external") ? machine.ask(callOf(node, [], type.name)) : { ...thing(node, [], true), type };
  },
  len: deferred(([value]) => sizeOf(value)),
  enumerate: deferred(([value], _, machine) => {
    const { items, isOpen } = sequenceOf(machine, value);
    return list(
      items.map((item, index) => list([index, item])),
      isOpen,
    );
  }),
  isinstance: deferred(isInstance),
  getattr: ({ args: [holder, name] }, machine) =>
    typeof name === "string" ? memberOf(machine, holder, name) : undefined,
  "str String concat fmt.Sprint": deferred((args) => joined(args)),
  "fmt.Sprintf sprintf String.format util.format github.com/MakeNowJust/heredoc.Docf": deferred(
    ([text, ...args], { named }) => formatted(text, args, named, "%"),
  ),
  format: deferred(([text, ...args], { named }) => formatted(text, args, named, "{}")),
  "strings.Join": deferred(([items, separator], _, machine) => joinedItems(sequenceOf(machine, items), separator)),
  "strings.ToLower": asMethod("lower"),
  "strings.ToUpper": asMethod("upper"),
  "strings.TrimSpace textwrap.dedent inspect.cleandoc": asMethod("trim"),
  "strings.ReplaceAll": asMethod("replace"),
  "strings.Split strings.SplitN strings.Fields": asMethod("split"),
  "pkgutil.iter_modules pkgutil.walk_packages": modulesIn,
  "importlib.metadata.entry_points importlib_metadata.entry_points pkg_resources.iter_entry_points": entryPoints,
  "os.environ.get os.getenv os.Getenv": deferred(([name, fallback]) => ({
    kind: "guess",
    text: partialText(fallback),
    env: textOf(name),
  })),
  "functools.partial": partial,
  "functools.wraps": ({ node, args }) => parserObject(node, undefined, (call) => unwrapped(call.args[0], args[0])),
  "functools.update_wrapper": ({ args }) => unwrapped(args[0], args[1]),
  "functools.reduce": ({ args: [step, items, start], node }, machine) =>
    standardMethod(machine, force(items), callOf(node, [step, start], "reduce")),
  "dataclasses.field attr.ib attrs.field": (call, machine) => {
    const factory = entry(call, "default_factory", "factory");
    return factory ? machine.apply(factory, callOf(call.node, [])) : entry(call, "default");
  },
  "require import importlib.import_module": ({ args, node }, machine) => {
    const specifier = textOf(args[0]);
    return specifier ? machine.load(specifier, node) : undefined;
  },
});
