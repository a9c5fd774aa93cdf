import { absent, type Fact, firstOf, type Model, type Project } from "../../kit/index.ts";
import { searchedFiles } from "../searched-files.ts";
import { SURELY_PLUGINS } from "../vocabulary.ts";
import { configuredLoads } from "./configured.ts";
import { finders } from "./finders.ts";
import { generalLoaders, namedLoaders } from "./loaders.ts";
import { offeredLoaders } from "./offered.ts";
import { pluginPlaces, searchPaths } from "./places.ts";
import { preloads } from "./preloads.ts";
import { configuredPrograms, delegatedPrograms, prefixedPrograms } from "./programs.ts";

/** These look for everyday calls, which find outside code only because of what they are given. The surest come first. */
const GENERAL_SEARCHES = [
  generalLoaders,
  configuredPrograms,
  prefixedPrograms,
  namedLoaders,
  searchPaths,
  preloads,
  offeredLoaders,
  configuredLoads,
  pluginPlaces,
  delegatedPrograms,
];

/** Such calls are everywhere. Where one did not parse, it matters only in a file that speaks of plugins. */
function withoutIdleDoubt(project: Project, fact: Fact): Fact {
  const isIdle = ({ path }: { path: string }) =>
    Boolean(project.code(path)?.errors.length) && !project.mentions(path, SURELY_PLUGINS.list);
  return fact.state === "unknown" && fact.evidence.some(isIdle) ? absent() : fact;
}

/** Where the product finds extensions that are kept outside the repository. */
export const discovery: Model<Fact> = (project) => {
  const files = project.get(searchedFiles);
  return firstOf(
    () => finders(project, files),
    ...GENERAL_SEARCHES.map((search) => () => withoutIdleDoubt(project, search(project, files))),
  );
};
