import { commandRuns } from "../../effects/index.ts";
import {
  absent,
  type CodeSearch,
  type Fact,
  firstOf,
  type Model,
  type Node,
  type Project,
  searchCode,
} from "../../kit/index.ts";
import { searchedFiles } from "../context.ts";
import { configuredLoads } from "./configured.ts";
import { FINDER_TRIGGERS, findersIn } from "./finders.ts";
import {
  IMPORTS_AT_RUN_TIME,
  LOADER_TRIGGERS,
  loadersIn,
  MAY_SEARCH_PATH,
  mayLoad,
  NAMED_LOADER,
  NAMED_LOADER_TRIGGERS,
  namedLoadersIn,
  SEARCH_PATH_TRIGGERS,
  searchPathsIn,
} from "./loaders.ts";
import { MAY_PRELOAD, offeredLoaders, PRELOAD_TRIGGERS, preloadsIn } from "./offered.ts";
import { pluginPlaces } from "./places.ts";
import {
  configuredProgramsIn,
  DECLARES_PROCESSOR,
  delegatedProgramsIn,
  PREFIXED_STRING,
  PREFIXED_TRIGGERS,
  PROCESSOR_TRIGGERS,
  prefixedProgramsIn,
} from "./programs.ts";

/** General mechanisms are everywhere. Where one did not parse, it matters only in a file that speaks of plugins. */
function withoutIdleDoubt(project: Project, fact: Fact): Fact {
  const isIdle = ({ path }: { path: string }) =>
    Boolean(project.code(path)?.errors.length) && !project.mentions(path, ["plugin", "addon"]);
  return fact.state === "unknown" && fact.evidence.some(isIdle) ? absent() : fact;
}

/** Where the product finds extensions that are kept outside the repository. */
export const discovery: Model<Fact> = (project) => {
  const files = project.get(searchedFiles);
  const search = (how: Omit<CodeSearch<Node>, "files">, among = files) =>
    withoutIdleDoubt(project, searchCode(project, { files: among, ...how }));
  return firstOf(
    () => searchCode(project, { files, triggers: FINDER_TRIGGERS, find: (code) => findersIn(project, code) }),
    () =>
      search(
        { triggers: LOADER_TRIGGERS, find: (code) => loadersIn(project, code), limit: 2 },
        files.filter(
          (path) => (!project.isReadable(path) || project.mentions(path, LOADER_TRIGGERS)) && mayLoad(project, path),
        ),
      ),
    () =>
      search({
        triggers: PROCESSOR_TRIGGERS,
        pattern: commandRuns.pattern,
        find: (code) => configuredProgramsIn(project, code),
      }),
    () =>
      search({
        triggers: PREFIXED_TRIGGERS,
        pattern: PREFIXED_STRING,
        find: (code) => prefixedProgramsIn(project, code),
      }),
    () =>
      search({
        triggers: NAMED_LOADER_TRIGGERS,
        pattern: NAMED_LOADER,
        find: (code) => namedLoadersIn(project, code),
        limit: 2,
      }),
    () => search({ triggers: SEARCH_PATH_TRIGGERS, pattern: MAY_SEARCH_PATH, find: searchPathsIn }),
    () =>
      search(
        { triggers: PRELOAD_TRIGGERS, pattern: MAY_PRELOAD, find: preloadsIn },
        files.filter((path) => IMPORTS_AT_RUN_TIME.test(path) || path.endsWith(".py")),
      ),
    () => withoutIdleDoubt(project, offeredLoaders(project, files)),
    () => configuredLoads(project, files),
    () => withoutIdleDoubt(project, pluginPlaces(project, files)),
    () =>
      search(
        {
          triggers: ["processor", "transformer"],
          pattern: DECLARES_PROCESSOR,
          find: (code) => delegatedProgramsIn(project, code),
        },
        files.filter((path) => project.mentions(path, ["_command", "Command"])),
      ),
  );
};
