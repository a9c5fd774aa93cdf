import { memo } from "../kit/index.ts";

/** An import of `to`, written at `path:line`. */
export interface Edge {
  to: string;
  path: string;
  line: number;
}

export interface Graph {
  nodes: string[];
  /** Quick to find, and a superset of the real imports. */
  likely(node: string): string[];
  edges(node: string): Edge[];
}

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
