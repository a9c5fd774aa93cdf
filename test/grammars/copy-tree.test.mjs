import fc from "fast-check";
import { expect, test } from "vitest";
import { grammarFor } from "../../grammars/index.ts";
import { parserFor, parseTree } from "../../src/syntax/parse.ts";
import { readCases } from "../support/cases.mjs";

const listCopy = (node) => [
  `${node.type} ${node.isNamed} ${node.role} ${node.start}-${node.end}`,
  ...node.children.map(listCopy),
];

function listWithCursor(cursor) {
  // The cursor calls a token without a name an error.
  const type = cursor.nodeType === "ERROR" && !cursor.nodeIsNamed ? "" : cursor.nodeType;
  const rows = [`${type} ${cursor.nodeIsNamed} ${cursor.currentFieldName} ${cursor.startIndex}-${cursor.endIndex}`];
  if (!cursor.gotoFirstChild()) return rows;
  do rows.push(listWithCursor(cursor));
  while (cursor.gotoNextSibling());
  cursor.gotoParent();
  return rows;
}

const sources = readCases()
  .flatMap(({ files }) => Object.entries(files))
  .filter(([path, text]) => typeof text === "string" && grammarFor(path));

test.each([...new Set(sources.map(([path]) => grammarFor(path).wasm))])(
  "a %s tree is copied as the cursor sees it, also when broken",
  (wasm) => {
    const samples = sources.filter(([path]) => grammarFor(path).wasm === wasm);
    const noise = fc.constantFrom("", "", "}", '"', "é🙂", "/* c */", "\n#", "(");
    const property = fc.property(fc.constantFrom(...samples), fc.nat(400), noise, ([path, original], at, inserted) => {
      const text = original.slice(0, at) + inserted + original.slice(at);
      const tree = parserFor(grammarFor(path)).parse(text);
      expect(listCopy(parseTree(grammarFor(path), text).root)).toEqual(listWithCursor(tree.walk()));
      tree.delete();
    });
    fc.assert(property, { seed: 1, numRuns: 30 });
  },
);
