// The methods of strings, lists and maps that programs use to build their tables of options.
import type { Machine } from "./machine.ts";
import { sequenceOf } from "./members.ts";
import { concatenated, contains, formatted, joined, keyOf, LONGEST_LIST, LONGEST_TEXT, truthOf } from "./operations.ts";
import { partialText, textOf } from "./reading.ts";
import { type Call, callOf, force, is, type List, list, type Settled, type Thing, type Value } from "./values.ts";

type Method<Receiver> = (receiver: Receiver, call: Call, machine: Machine) => Value;

/** A table whose keys each list several names. */
export function byName<Entry>(entries: Record<string, Entry>): Map<string, Entry> {
  return new Map(Object.entries(entries).flatMap(([names, entry]) => names.split(" ").map((name) => [name, entry])));
}

const UNCHANGED = new Set(
  `to_string to_owned into as_str as_ref clone cloned copied iter into_iter collect to_vec unwrap expect toString String
  freeze sort sorted toSorted to_s leak catch finally`.split(/\s+/),
);

const sliced = (items: string | Value[], [from, to]: Value[]) =>
  [from, to].every((bound) => bound === undefined || typeof bound === "number")
    ? items.slice(from as number, to as number)
    : undefined;

function replaced(text: string, { args }: Call): Value {
  const [from, to] = args.map(textOf);
  const fits = from && to !== undefined && text.length * to.length < LONGEST_TEXT * from.length;
  // A regular expression arrives as its source, and is never run.
  return fits && !/[\\[(^$]/.test(from) ? text.replaceAll(from, () => to) : undefined;
}

const TEXT_METHODS = byName<Method<string>>({
  "lower toLowerCase to_lowercase downcase": (text) => text.toLowerCase(),
  "upper toUpperCase to_uppercase upcase": (text) => text.toUpperCase(),
  "strip lstrip rstrip trim trimStart trimEnd trim_start trim_end": (text, { args, name }) => {
    const cut = textOf(args[0]);
    if (args.length === 0) return text.trim();
    return cut && name === "lstrip" ? text.slice([...text].findIndex((letter) => !cut.includes(letter))) : undefined;
  },
  "replace replaceAll": replaced,
  "startswith startsWith starts_with": (text, { args }) =>
    typeof args[0] === "string" ? text.startsWith(args[0]) : undefined,
  "split splitlines": (text, { args, name }) => {
    const separator = args.length > 0 ? textOf(args[0]) : name === "split" ? /\s+/ : "\n";
    return separator ? list(text.split(separator, LONGEST_LIST)) : undefined;
  },
  rsplit: (text, { args: [given, most] }) => {
    const separator = textOf(given);
    if (!separator || most !== 1) return undefined;
    const at = text.lastIndexOf(separator);
    return list(at < 0 ? [text] : [text.slice(0, at), text.slice(at + separator.length)]);
  },
  "slice substring": (text, { args }) => sliced(text, args) as Value,
  format: (text, { args, named }) => formatted(text, args, named, "{}"),
  join: (text, { args }, machine) => joinedItems(sequenceOf(machine, args[0]), text),
});

export function joinedItems({ items, isOpen }: Omit<List, "kind">, separator: Value): Value {
  return joined(isOpen ? [...items, undefined] : items, partialText(separator));
}

function grow(target: List, at: number, { items, isOpen }: Omit<List, "kind">): List {
  const fits = target.items.length + items.length <= LONGEST_LIST;
  if (fits) target.items.splice(at, 0, ...items);
  target.isOpen ||= isOpen || !fits;
  return target;
}

const asList = (value: Settled): List => (is(value, "list") ? value : list([value]));

function mapped({ items, isOpen }: List, { args, node }: Call, machine: Machine): List {
  const each = isOpen ? [...items, undefined] : [...items];
  return list(each.map((item, index) => machine.apply(args.at(-1), callOf(node, [item, index]))));
}

const LIST_METHODS = byName<Method<List>>({
  "append push add Add": (target, call) => grow(target, target.items.length, list(call.args, call.isOpen)),
  "extend addAll AddRange update": (target, { args }, machine) =>
    grow(target, target.items.length, sequenceOf(machine, args[0])),
  insert: (target, { args }) => grow(target, typeof args[0] === "number" ? args[0] : 0, list(args.slice(-1))),
  unshift: (target, { args }) => grow(target, 0, list(args)),
  "concat chain": (target, { args }) => concatenated([target, ...args.map(force).map(asList)]),
  "copy values": (target) => list([...target.items], target.isOpen),
  "reverse rev toReversed": (target) => list(target.items.toReversed(), target.isOpen),
  slice: (target, { args }) => list((sliced(target.items, args) as Value[] | undefined) ?? [], target.isOpen),
  "map forEach for_each each": mapped,
  flat: (target) => concatenated(target.items.map(force).map(asList)),
  flatMap: (target, call, machine) => concatenated(mapped(target, call, machine).items.map(force)),
  filter: (target, call, machine) => {
    const verdicts = mapped(target, call, machine).items;
    return list(
      target.items.filter((_, index) => truthOf(verdicts[index], "") !== false),
      target.isOpen,
    );
  },
  "reduce fold": ({ items, isOpen }, { args, node, name }, machine) => {
    const [step, start] = name === "fold" ? args.toReversed() : args;
    return (isOpen ? [...items, undefined] : items).reduce(
      (sum, item) => machine.apply(step, callOf(node, [sum, item])),
      start,
    );
  },
  "includes contains has": (target, { args }) => contains(target, force(args[0])),
  join: (target, { args }) => joinedItems(target, args[0] ?? ","),
  "pop shift": (target, { name, args: [at = name === "pop" ? -1 : 0] }) => {
    if (typeof at !== "number") target.isOpen = true;
    return typeof at === "number" && !target.isOpen ? target.items.splice(at, 1)[0] : undefined;
  },
  "remove splice clear": (target) => {
    target.isOpen = true;
    return undefined;
  },
});

export function merged(target: Thing, source: Value): Thing {
  const settled = force(source);
  if (is(settled, "thing")) for (const [key, value] of settled.fields) target.fields.set(key, value);
  for (const pair of is(settled, "list") ? settled.items.map(force) : []) {
    const key = is(pair, "list") ? keyOf(pair.items[0]) : undefined;
    if (key !== undefined && is(pair, "list")) target.fields.set(key, pair.items[1]);
    else target.isOpen = true;
  }
  target.isOpen ||= is(settled, "thing") || is(settled, "list") ? settled.isOpen : settled !== null;
  return target;
}

function valueAt(map: Thing, { args, name }: Call): Value {
  const key = keyOf(args[0]);
  if (key === undefined) return undefined;
  const value = map.fields.has(key) ? map.fields.get(key) : args.length > 1 ? args[1] : map.isOpen ? undefined : null;
  if (name === "pop") map.fields.delete(key);
  if (name === "setdefault") map.fields.set(key, value);
  return value;
}

const MAP_METHODS = byName<Method<Thing>>({
  "items entries": (map) =>
    list(
      [...map.fields].map((pair) => list(pair)),
      map.isOpen,
    ),
  keys: (map) => list([...map.fields.keys()], map.isOpen),
  values: (map) => list([...map.fields.values()], map.isOpen),
  "get pop setdefault": valueAt,
  set: (map, { args }) => merged(map, list([list(args)])),
  copy: (map) => ({ ...map, fields: new Map(map.fields) }),
  update: (map, { args, named }) => args.reduce(merged, merged(map, list([...named].map((pair) => list(pair))))),
});

export function standardMethod(machine: Machine, receiver: Settled, call: Call): Value {
  if (UNCHANGED.has(call.name)) return receiver;
  if (call.name === "then") return machine.apply(call.args[0], callOf(call.node, [receiver]));
  if (is(receiver, "list")) return LIST_METHODS.get(call.name)?.(receiver, call, machine);
  if (is(receiver, "thing")) return MAP_METHODS.get(call.name)?.(receiver, call, machine);
  if (typeof receiver === "string") return TEXT_METHODS.get(call.name)?.(receiver, call, machine);
  if (is(receiver, "closure") && call.name === "bind") return receiver;
  if (is(receiver, "closure") && call.name === "call")
    return machine.apply({ ...receiver, self: call.args[0] }, { ...call, args: call.args.slice(1) });
  // The body of a loop over an unknown list is followed once, so that what it adds counts as unresolved.
  if (/^(?:forEach|for_each|each)$/.test(call.name)) return mapped(list([], true), call, machine);
  const result = is(receiver, "guess") ? TEXT_METHODS.get(call.name)?.(receiver.text, call, machine) : undefined;
  return typeof result === "string" || is(result, "guess") ? { kind: "guess", text: partialText(result) } : undefined;
}
