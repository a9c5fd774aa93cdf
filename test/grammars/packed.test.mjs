import fc from "fast-check";
import { expect, test } from "vitest";
import { grammarFor } from "../../grammars/index.ts";
import { pack, unpack } from "../../src/syntax/packed.ts";
import { parse } from "../../src/syntax/parse.ts";
import { readCases } from "../support/cases.mjs";

const throughCache = (shape) => unpack(JSON.parse(JSON.stringify(pack(shape))));

test("the shape of every sample comes back from the cache as it was", () => {
  const shapes = readCases()
    .flatMap(({ files }) => Object.entries(files))
    .flatMap(([path, text]) => (typeof text === "string" && grammarFor(path) ? parse(grammarFor(path), text) : []));
  expect(shapes.length).toBeGreaterThan(100);
  for (const shape of shapes) expect(throughCache(shape)).toEqual(shape);
});

test("so does a node with any values, and its fields in any order or left out", () => {
  const value = fc.oneof(
    fc.constantFrom(undefined, null, true, "", "0", -1, 0.5, 2 ** 28 - 1, 2 ** 28, 2 ** 40),
    fc.nat(),
    fc.string(),
  );
  const { node } = fc.letrec((tie) => ({
    node: fc
      .tuple(
        fc.constantFrom("name", "string", "binding", "member", "block"),
        fc.array(fc.tuple(fc.constantFrom("line", "name", "value", "object"), tie("part")), { maxLength: 4 }),
      )
      .map(([kind, fields]) => ({ kind, ...Object.fromEntries(fields) })),
    part: fc.oneof({ maxDepth: 3 }, value, tie("node"), fc.array(tie("node"), { maxLength: 2 })),
  }));
  const property = fc.property(fc.array(node), (body) => {
    expect(throughCache({ body, errors: [[1, 2]] })).toEqual({ body, errors: [[1, 2]] });
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
