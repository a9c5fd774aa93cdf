import fc from "fast-check";
import { expect, test } from "vitest";
import { findCycle } from "../../detectors/size/graph.ts";

const nodes = [..."abcdef"];
const imports = fc.array(
  fc.record({ path: fc.constantFrom(...nodes), to: fc.constantFrom(...nodes), isReal: fc.boolean() }),
  { maxLength: 16, size: "max" },
);

/** Takes away imports of files that import nothing, until none is left or only cycles are. */
function hasCycle(edges) {
  const rest = edges.filter(({ to }) => edges.some(({ path }) => path === to));
  return rest.length === edges.length ? edges.length > 0 : hasCycle(rest);
}

test("a cycle is found exactly when the real imports have one", () => {
  const property = fc.property(imports, (all) => {
    const likely = all.filter(({ path, to }) => path !== to);
    const real = likely.filter(({ isReal }) => isReal);
    const cycle = findCycle({
      nodes,
      likely: (node) => likely.filter(({ path }) => path === node).map(({ to }) => to),
      edges: (node) => real.filter(({ path }) => path === node),
    });
    expect(cycle !== undefined).toBe(hasCycle(real));
    for (const [index, step] of cycle?.entries() ?? []) expect(step.path).toBe(cycle.at(index - 1).to);
  });
  fc.assert(property, { seed: 7, numRuns: 500 });
});
