import { asText, entriesOf, type Node, nameOf, pick } from "../../../kit/index.ts";
import type { Resolver } from "../../adapter.ts";

const PLATFORM = new Map([
  ["unix", true],
  ["windows", false],
  ["test", false],
  ["debug_assertions", false],
]);
const TARGET = new Map([
  ["target_os", "linux"],
  ["target_family", "unix"],
]);

/** Whether each feature that the program's manifest declares is on by default. */
function featuresOf({ project, program }: Resolver): Map<string, boolean> {
  const manifest = program.package?.manifest;
  const declared = new Map(entriesOf(manifest && pick(project.data(manifest), "features")));
  const enabled = new Set(["default"]);
  for (const feature of enabled) {
    for (const implied of [declared.get(feature)].flat()) enabled.add(asText(implied) ?? "");
  }
  return new Map([...declared.keys()].map((feature) => [feature, enabled.has(feature)]));
}

/** Whether a `cfg` condition holds in a release build for Linux with the default features, where that can be told. */
export function holdsByDefault(resolver: Resolver, condition: Node | undefined): boolean | undefined {
  const name = nameOf(condition);
  if (condition?.kind === "name") return PLATFORM.get(name);
  if (condition?.kind === "field" && condition.value.kind === "string") {
    if (name === "feature") return featuresOf(resolver).get(condition.value.value);
    return TARGET.has(name) ? TARGET.get(name) === condition.value.value : undefined;
  }
  if (condition?.kind !== "call") return undefined;
  const parts = condition.args.map((part) => holdsByDefault(resolver, part));
  const decisive = name === "any";
  if (parts.includes(decisive)) return name !== "all";
  return parts.includes(undefined) ? undefined : name === "all";
}
