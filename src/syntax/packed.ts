// A rescan spends more time on reading shapes than on anything else. As a list of small numbers they take a third of
// the room of their JSON, and open faster.
import { memo } from "../project/memo.ts";
import type { Shape } from "./shape.ts";

/** Each code is a number and, in its lowest bits, what that number stands for. */
export type PackedShape = [constants: unknown[], layouts: string[][], codes: number[]];

const [WHOLE_NUMBER, CONSTANT, ARRAY, OBJECT] = [0, 1, 2, 3];
const TAG_BITS = 2;
const LARGEST_NUMBER = 2 ** 28;

type Take = () => unknown;
/** With a place for its links from the start, a node needn't grow when `Code` sets them. */
const [parent, code] = [undefined, undefined];

/** The commonest nodes. V8 makes a literal far faster than it fills an object by its keys. */
const BUILDERS: ((take: Take) => object)[] = [
  (take) => ({ kind: "name", line: take(), name: take(), parent, code }),
  (take) => ({ kind: "member", line: take(), object: take(), name: take(), parent, code }),
  (take) => ({ kind: "call", line: take(), callee: take(), args: take(), parent, code }),
  (take) => ({ kind: "string", line: take(), value: take(), parent, code }),
  (take) => ({ kind: "literal", line: take(), value: take(), parent, code }),
  (take) => ({ kind: "operation", line: take(), operator: take(), operands: take(), parent, code }),
  (take) => ({ kind: "field", line: take(), name: take(), value: take(), parent, code }),
  (take) => ({ kind: "binding", line: take(), name: take(), value: take(), parent, code }),
  (take) => ({ kind: "binding", line: take(), name: take(), type: take(), parent, code }),
  (take) => ({ kind: "if", line: take(), condition: take(), body: take(), otherwise: take(), parent, code }),
  (take) => ({ kind: "jump", line: take(), flavor: take(), value: take(), parent, code }),
  (take) => ({ kind: "assign", line: take(), target: take(), value: take(), parent, code }),
];

type Fields = Record<string, unknown>;

const keysOf = (fields: Fields) => Object.keys(fields).filter((key) => fields[key] !== undefined);
const fitsCode = (value: unknown): value is number =>
  typeof value === "number" && Number.isInteger(value) && value >= 0 && value < LARGEST_NUMBER;

/** The layouts met so far, as a tree: an object's kind, and then each of its keys in turn, leads one level down. */
class Branch {
  place: number | undefined;
  readonly #below = new Map<unknown, Branch>();

  next(step: unknown): Branch {
    return this.#below.get(step) ?? memo(this.#below, step, () => new Branch());
  }
}

export function pack(shape: Shape): PackedShape {
  const constants = new Map<unknown, number>();
  const layouts: string[][] = [];
  const codes: number[] = [];
  const known = new Branch();
  const placeOf = (fields: Fields, skipped = 0): number => {
    let branch = known.next(fields.kind);
    for (const key in fields) if (fields[key] !== undefined) branch = branch.next(key);
    branch.place ??= layouts.push(keysOf(fields).slice(skipped)) - 1;
    return branch.place;
  };
  // A builder knows its kind.
  for (const build of BUILDERS) placeOf(build(() => 0) as Fields, 1);

  const constantOf = (value: unknown) => memo(constants, value, () => constants.size);
  const put = (tag: number, number: number) => codes.push((number << TAG_BITS) | tag);
  const visit = (value: unknown): void => {
    if (Array.isArray(value)) {
      put(ARRAY, value.length);
      for (const item of value) visit(item);
    } else if (typeof value === "object" && value !== null) {
      const fields = value as Fields;
      const place = placeOf(fields);
      put(OBJECT, place);
      for (const key of layouts[place] as string[]) visit(fields[key]);
    } else if (fitsCode(value)) put(WHOLE_NUMBER, value);
    else put(CONSTANT, constantOf(value));
  };
  visit(shape);
  return [[...constants.keys()], layouts, codes];
}

export function unpack([constants, layouts, codes]: PackedShape): Shape {
  let at = 0;
  const take: Take = () => {
    const tag = (codes[at] as number) & ((1 << TAG_BITS) - 1);
    const number = (codes[at++] as number) >> TAG_BITS;
    if (tag === WHOLE_NUMBER) return number;
    if (tag === CONSTANT) return constants[number];
    if (tag === ARRAY) {
      const items = new Array(number);
      for (let index = 0; index < number; index++) items[index] = take();
      return items;
    }
    if (number < BUILDERS.length) return BUILDERS[number]?.(take);
    const fields: Fields = {};
    const keys = layouts[number] as string[];
    for (let index = 0; index < keys.length; index++) fields[keys[index] as string] = take();
    return fields;
  };
  return take() as Shape;
}
