// The ways in which a Python program finds its own subcommands without importing them by name.

import { filesUnder } from "../../files/tree.ts";
import { asText, entriesOf, fileNameOf, folderOf, pick } from "../../kit/index.ts";
import type { Machine } from "./machine.ts";
import { memberOf } from "./members.ts";
import { argument, entry, textOf, textsOf } from "./reading.ts";
import { type Call, list, parserObject, type Value } from "./values.ts";

/** `pkgutil.iter_modules(package.__path__)` */
export function modulesIn(call: Call, { project }: Machine): Value {
  const [folder] = textsOf(argument(call, 0, "path"));
  if (folder === undefined) return undefined;
  const prefix = textOf(argument(call, 1, "prefix")) ?? "";
  const modules = filesUnder(project, folder).flatMap((path) => {
    const module = path.replace(/(?:\/__init__)?\.py$/, "");
    return module !== path && folderOf(module) === folder ? [prefix + fileNameOf(module)] : [];
  });
  return list(modules.map((name) => list([undefined, name, undefined])));
}

/** `entry_points(group=…)`: those that the program's own manifest declares, and any that others install. */
export function entryPoints(call: Call, machine: Machine): Value {
  const group = textOf(entry(call, "group") ?? call.args[0]);
  const manifest = machine.program.package?.manifest;
  if (!group || !manifest?.endsWith(".toml")) return undefined;
  const data = machine.project.data(manifest);
  const declared = entriesOf(
    pick(data, "project", "entry-points", group) ?? pick(data, "tool", "poetry", "plugins", group),
  );
  const points = declared.map(([name, target]) => {
    const [module = "", attribute] = asText(target)?.split(":") ?? [];
    const point = parserObject(call.node, undefined, () => {
      const loaded = machine.load(module, call.node);
      return attribute ? memberOf(machine, loaded, attribute) : loaded;
    });
    point.fields.set("name", name);
    return point;
  });
  return list(points, true);
}
