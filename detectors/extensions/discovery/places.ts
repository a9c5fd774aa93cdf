import { docOf } from "../../docs/doc.ts";
import {
  absent,
  type Code,
  enclosing,
  type Fact,
  type Node,
  type Project,
  searchCode,
  wordsOf,
} from "../../kit/index.ts";
import { wordsIn } from "../context.ts";
import { OTHER_SUBJECT, userPages } from "../docs/pages.ts";
import { Words } from "../words.ts";

const MOST_FILES = 6;
/** A tool for the authors of plugins is told where one is, and loads none. */
const WRITES_PLUGINS = /generat|scaffold/i;
const LONGEST_NAME = 60;
const PLACES = ["plugin", "plugins", "addon", "addons", "extensions"].flatMap((part) =>
  ["dir", "folder", "path"].map((place) => [part, place]),
);
const spelled = (separators: string[]) => PLACES.flatMap((words) => separators.map((between) => words.join(between)));
const IN_CODE = spelled(["", "_", "-"]);
const IN_DOCS = spelled(["", "_", "-", " "]);
const PLACE = new Words(
  ...spelled([" "]),
  "plugin directory, plugins directory, addons directory, extensions directory",
);
/** The plugins of a toolkit, or of the program that the product is itself a plugin of. */
const OTHERS_PLUGINS = new Words(
  OTHER_SUBJECT,
  "qt, qpa, qml, gst, gstreamer, vlc, ladspa, cni, docker, kubectl, terraform, wp, wordpress, mysql, chrome, obsidian",
  "build, builtin, bundled, core, temp, tmp, cache, test",
);

const namesPluginPlace = (text: string) => {
  const words = /plugin|addon|extension/i.test(text) ? wordsOf(text) : "";
  return PLACE.areIn(words) && !OTHERS_PLUGINS.areIn(words);
};

/** A field, an option or a variable of the environment. A local or a constant may be the product's own folder. */
function settingsIn(code: Code): Node[] {
  return [
    ...code
      .all("string")
      .filter(({ value }) => value.length < LONGEST_NAME && /^[\w.-]+$/.test(value) && namesPluginPlace(value)),
    ...code.all("member").filter(({ name }) => namesPluginPlace(name)),
  ];
}

/** A setting for where plugins are kept, which the manual tells users of. */
export function pluginPlaces(project: Project, files: string[]): Fact {
  // A plugin's own path is also called a "plugin path", so a file that names a folder is the better evidence.
  const folders = IN_CODE.filter((name) => !name.endsWith("path"));
  const namesFolder = (path: string) => Number(project.mentions(path, folders));
  const naming = files
    .filter((path) => project.mentions(path, IN_CODE) && !WRITES_PLUGINS.test(path))
    .sort((a, b) => namesFolder(b) - namesFolder(a))
    .slice(0, MOST_FILES);
  const isTold = (path: string) =>
    project.mentions(path, IN_DOCS) && docOf(project, path)?.lines.some(namesPluginPlace);
  if (naming.length === 0 || !project.get(userPages).some(isTold)) return absent();
  return searchCode(project, { files: naming, triggers: IN_CODE, find: settingsIn, limit: 2 });
}

const MODULE_FINDER = /^(?:find|load|resolve|locate) (?:lib|library|module|plugin|script)$/;
const MAY_SEARCH_PATH = /\b(?:find|load|resolve|locate)_?(?:lib|library|module|plugin|script)\(/i;
const SEARCH_PATH_TRIGGERS = ["search_path", "searchpath", "search path"];

/** An interpreter's own loader, which tries each folder of a search path for a user's module. */
function searchPathsIn(code: Code): Node[] {
  return code
    .all("function")
    .filter((node) => !enclosing(node, "function") && MODULE_FINDER.test(wordsOf(node.name ?? "")))
    .filter(
      ({ body }) =>
        /\bsearch (?:path|chain|dir)/.test(wordsIn(body)) && /\b(?:stat|exists|is file)\b/.test(wordsIn(body)),
    );
}

export const searchPaths = (project: Project, files: string[]) =>
  searchCode(project, { files, triggers: SEARCH_PATH_TRIGGERS, pattern: MAY_SEARCH_PATH, find: searchPathsIn });
