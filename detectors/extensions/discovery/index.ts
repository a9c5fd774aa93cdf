import { commandRuns } from "../../effects/index.ts";
import { type Fact, firstOf, type Model, searchCode } from "../../kit/index.ts";
import { searchedFiles } from "../context.ts";
import { FINDER_TRIGGERS, findersIn } from "./finders.ts";
import {
  IMPORTS_AT_RUN_TIME,
  LOADER_CALL,
  LOADER_CALL_OR_IMPORT,
  LOADER_TRIGGERS,
  loadersIn,
  MAY_SEARCH_PATH,
  NAMED_LOADER,
  NAMED_LOADER_TRIGGERS,
  namedLoadersIn,
  SEARCH_PATH_TRIGGERS,
  searchPathsIn,
} from "./loaders.ts";
import { MAY_PRELOAD, offeredLoaders, PRELOAD_TRIGGERS, preloadsIn } from "./offered.ts";
import {
  configuredProgramsIn,
  PREFIXED_STRING,
  PREFIXED_TRIGGERS,
  PROCESSOR_TRIGGERS,
  prefixedProgramsIn,
} from "./programs.ts";

/** Where the product finds extensions that are kept outside the repository. */
export const discovery: Model<Fact> = (project) => {
  const files = project.get(searchedFiles);
  const loaders = (among: string[], pattern: RegExp) =>
    searchCode(project, {
      files: among,
      triggers: LOADER_TRIGGERS,
      pattern,
      find: (code) => loadersIn(project, code),
      limit: 2,
    });
  return firstOf(
    () => searchCode(project, { files, triggers: FINDER_TRIGGERS, find: (code) => findersIn(project, code) }),
    () =>
      loaders(
        files.filter((path) => !IMPORTS_AT_RUN_TIME.test(path)),
        LOADER_CALL,
      ),
    () =>
      loaders(
        files.filter((path) => IMPORTS_AT_RUN_TIME.test(path)),
        LOADER_CALL_OR_IMPORT,
      ),
    () =>
      searchCode(project, {
        files,
        triggers: PROCESSOR_TRIGGERS,
        pattern: commandRuns.pattern,
        find: (code) => configuredProgramsIn(project, code),
      }),
    () =>
      searchCode(project, {
        files,
        triggers: PREFIXED_TRIGGERS,
        pattern: PREFIXED_STRING,
        find: (code) => prefixedProgramsIn(project, code),
      }),
    () =>
      searchCode(project, {
        files,
        triggers: NAMED_LOADER_TRIGGERS,
        pattern: NAMED_LOADER,
        find: (code) => namedLoadersIn(project, code),
        limit: 2,
      }),
    () => searchCode(project, { files, triggers: SEARCH_PATH_TRIGGERS, pattern: MAY_SEARCH_PATH, find: searchPathsIn }),
    () => searchCode(project, { files, triggers: PRELOAD_TRIGGERS, pattern: MAY_PRELOAD, find: preloadsIn }),
    () => offeredLoaders(project, files),
  );
};
