import { hash } from "node:crypto";
import { ScanError } from "../errors.ts";
import { builtInRubric, factsOf, rungsOf } from "../rubric/rubric.ts";
import type { Rubric } from "../rubric/schema.ts";
import type { Plugin } from "./api.ts";

/** The user's plugins and the rubric that they extend. Without any, nothing more is imported. */
export async function resolvePlugins(
  sources: readonly (string | Plugin)[] = [],
): Promise<{ plugins: Plugin[]; rubric: Rubric }> {
  const plugins = sources.length > 0 ? await (await import("./load.ts")).loadPlugins(sources) : [];
  return { plugins, rubric: plugins.reduce(extend, builtInRubric) };
}

function extend(rubric: Rubric, { name, version, ladders = [], wording = {} }: Plugin): Rubric {
  const refuse = (why: string) => new ScanError("misuse", `the plugin ${name} ${why}`);
  const allLadders = [...rubric.ladders, ...ladders];
  const repeated = allLadders.find(({ id }, index) => allLadders.findIndex((other) => other.id === id) < index);
  if (repeated) throw refuse(`adds the ladder ${repeated.id}, which exists already`);
  const reworded = Object.keys(wording).find((id) => Object.hasOwn(rubric.facts, id));
  if (reworded) throw refuse(`words the fact ${reworded}, which has its wording already`);

  const facts = { ...rubric.facts, ...wording };
  const needed = ladders.flatMap(rungsOf).flatMap(({ needs }) => factsOf(needs));
  const unworded = needed.find((id) => !Object.hasOwn(facts, id));
  if (unworded) throw refuse(`has no wording for the fact ${unworded}`);

  const content = JSON.stringify([rubric.hash, name, version, ladders, wording]);
  return { ...rubric, hash: hash("sha256", content).slice(0, rubric.hash.length), ladders: allLadders, facts };
}
