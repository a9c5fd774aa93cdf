import { grammarFor } from "../../grammars/index.ts";
import { projectFiles } from "../files/roles.ts";
import { depthOf, fileNameOf, type Model, wordsOf } from "../kit/index.ts";
import { PLUGIN_PATH } from "./context.ts";
import { PARTS, PLUGIN_TRIGGERS, sensesOf } from "./vocabulary.ts";
import { Words } from "./words.ts";

const MANY_FILES = 20;
/** Support for tests is shipped with some products, and extends nothing. */
const TEST_SUPPORT = new Words("test, testing, testutil, testkit, mock, httpmock, fake, stub, fixture");
const PLUGIN_MANAGER_PATH = /(?:plugin|extension|addon)s?[/_.-]?(?:manager|loader|finder)/i;
/** Tools for the authors of plugins are kept here, and the loader elsewhere. */
const TOOL_FOLDER = /^(?:bin|scripts?|tools?)\//;
const SERVED_FOLDER = /(?:^|\/)(?:static|wwwroot)\//;
/** What adds the product to an editor or shell. */
const INTEGRATION = /\.(?:vim|el|fish|zsh|bash|nu|elv)$/;

const isTestSupport = (path: string) =>
  /test|mock|fake|stub|fixture/i.test(path) && TEST_SUPPORT.areIn(wordsOf(path.split("/").slice(-2).join(" ")));

/** The product's sources, those named after plugins first, then the shallowest. */
export const searchedFiles: Model<string[]> = (project) => {
  const { files, language } = project.surface("all");
  // Beside another language, plain scripts are a page's, and mostly copies of libraries.
  const isPageScript = (path: string) =>
    path.endsWith(".js") && (!/script$/.test(language) || SERVED_FOLDER.test(path));
  // A few scripts in a language without a grammar can change the answer only if they speak of extensions.
  const isAside = (path: string) =>
    !grammarFor(path) &&
    project.get(projectFiles).get(path)?.language !== language &&
    !project.mentions(path, PLUGIN_TRIGGERS);
  // What is too big to read is a table or a generated client, unless its name says otherwise.
  const isBulk = (path: string) =>
    files.length >= MANY_FILES && !project.isReadable(path) && !PARTS.areIn(sensesOf(fileNameOf(path)));
  const rankOf = (path: string) =>
    depthOf(path) -
    (PLUGIN_PATH.test(path) && !TOOL_FOLDER.test(path) ? 100 : 0) -
    (PLUGIN_MANAGER_PATH.test(path) ? 100 : 0);
  return files
    .filter((path) => !INTEGRATION.test(path) && !isPageScript(path))
    .filter((path) => !isAside(path) && !isBulk(path))
    .filter((path) => !isTestSupport(path))
    .map((path) => ({ path, rank: rankOf(path) }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ path }) => path);
};
