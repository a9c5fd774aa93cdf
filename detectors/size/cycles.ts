import { languageOf } from "../files/languages.ts";
import { productSources } from "../files/roles.ts";
import { absent, counted, type FactDetector, memo, present } from "../kit/index.ts";
import { type Edge, fileGraph, type Graph, packageGraph } from "./imports.ts";
import { NO_PRODUCT } from "./tokens.ts";

const NAMED_STEPS = 5;
const IMPORT_LINE = /^(?:import|from|use|using|require|#include)\b/m;

/** A cycle's imports. Only the nodes on a likely cycle are asked for their real edges, which takes parsing. */
export function findCycle(graph: Graph): Edge[] | undefined {
  const targets = new Map<string, string[]>();
  const targetsOf = (node: string) => memo(targets, node, () => [...new Set(graph.likely(node))]);
  const cleared = new Set<string>();
  for (const start of graph.nodes) {
    const trail = cleared.has(start) ? [] : [start];
    for (let node = trail.at(-1); node !== undefined; node = trail.at(-1)) {
      const open = targetsOf(node).filter((to) => !cleared.has(to));
      // Closing the cycle at the nearest node keeps it short.
      const back = trail.findLastIndex((earlier) => open.includes(earlier));
      if (back === -1) {
        if (open[0] === undefined) cleared.add(trail.pop() ?? "");
        else trail.push(open[0]);
        continue;
      }
      const cycle = trail.slice(back);
      const steps: Edge[] = [];
      for (const [index, from] of cycle.entries()) {
        const step = graph.edges(from).find(({ to }) => to === (cycle[index + 1] ?? cycle[0]));
        if (!step) break;
        steps.push(step);
      }
      const refuted = cycle[steps.length];
      if (refuted === undefined) return steps;
      targets.set(refuted, [...new Set(graph.edges(refuted).map(({ to }) => to))]);
      trail.length = back + steps.length + 1;
    }
  }
  return undefined;
}

export const importCycle: FactDetector = {
  id: "size.import-cycle",
  detect(project) {
    const sources = project.get(productSources);
    const cycle = findCycle(packageGraph(project)) ?? findCycle(fileGraph(project));
    if (cycle) {
      const names = [cycle.at(-1), ...cycle].map((edge) => edge?.to);
      const shown =
        names.length > NAMED_STEPS
          ? [...names.slice(0, NAMED_STEPS - 1), `${names.length - NAMED_STEPS} more`, names[0]]
          : names;
      return present(
        cycle.map(({ path, line }) => project.citeLine(path, line)),
        shown.join(" → "),
      );
    }
    const readable = project.fact("product.readable");
    if (readable.state === "unknown") return readable;
    const [first] = sources;
    if (!first) return NO_PRODUCT;
    // Go's packages and Swift's modules can't form a cycle: their compilers refuse it.
    const { language } = project.surface("all");
    const imports = (path: string) => languageOf(project, path) === language && project.matches(path, IMPORT_LINE);
    const sample = project.citeLine(sources.find(imports) ?? first, IMPORT_LINE);
    return absent(`among ${counted(sources.length, "file")}`, [sample]);
  },
};
