// Whether a library's callers can come to run some code.

import {
  ancestorsOf,
  codeOf,
  familyOf,
  fileNameOf,
  type Node,
  type Project,
  within,
  withoutEnding,
} from "../kit/index.ts";
import { packageOf, sourcesOf } from "../packages/packages.ts";

/** Whether code runs only when its file is started as a script. */
export function isUnderMainGuard(node: Node): boolean {
  return ancestorsOf(node).some(
    (outer) =>
      outer.kind === "if" &&
      within(outer.condition, "name").some(({ name }) => /^(?:__name__|__FILE__|require)$/.test(name)),
  );
}

const MOST_IMPORTERS = 30;

/** A JavaScript file is the library's only when an entry leads to it. Any mention of its name may be an import. */
export function isBeyondEntries(project: Project, node: Node): boolean {
  const { path } = codeOf(node);
  const owner = familyOf(node) === "javascript" ? packageOf(project, path) : undefined;
  if (owner && project.text(path)?.startsWith("#!") && !project.mentions(path, ["export"])) return true;
  if (!owner || owner.entryPoints.length === 0) return false;
  const reached = new Set([path]);
  for (const file of reached) {
    if (reached.size > MOST_IMPORTERS || owner.entryPoints.some((entry) => entry.path === file)) return false;
    if (owner.commands.some((command) => command.path === file)) continue;
    const stem = fileNameOf(withoutEnding(file).replace(/\/index$/, ""));
    const spellings = [`/${stem}"`, `/${stem}'`, `/${stem}.`, `/${stem}/index`];
    for (const other of sourcesOf(project, owner)) if (project.mentions(other, spellings)) reached.add(other);
  }
  // A module that nothing names may be loaded by a computed path.
  return reached.size > 1 || !project.mentions(path, ["export"]);
}
