import { docOf } from "../../docs/doc.ts";
import { absent, type Code, type Fact, type Node, type Project, searchCode, wordsOf } from "../../kit/index.ts";
import { OTHER_SUBJECT, userPages } from "../docs/offers.ts";
import { Words } from "../vocabulary.ts";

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

const namesOwnPlace = (text: string) => {
  const words = wordsOf(text);
  return PLACE.areIn(words) && !OTHERS_PLUGINS.areIn(words);
};

/** A field, an option or a variable of the environment. A local or a constant may be the product's own folder. */
function settingsIn(code: Code): Node[] {
  return [
    ...code
      .all("string")
      .filter(({ value }) => value.length < LONGEST_NAME && /^[\w.-]+$/.test(value) && namesOwnPlace(value)),
    ...code.all("member").filter(({ name }) => name.length > "plugin".length && namesOwnPlace(name)),
  ];
}

/** A setting for where plugins are kept, which the manual tells users of. */
export function pluginPlaces(project: Project, files: string[]): Fact {
  // A plugin's own path is also called a "plugin path", so a file that names a folder is the better evidence.
  const namesFolder = (path: string) =>
    Number(
      project.mentions(
        path,
        IN_CODE.filter((name) => !name.endsWith("path")),
      ),
    );
  const naming = files
    .filter((path) => project.mentions(path, IN_CODE) && !WRITES_PLUGINS.test(path))
    .sort((a, b) => namesFolder(b) - namesFolder(a))
    .slice(0, MOST_FILES);
  const isTold = (path: string) => project.mentions(path, IN_DOCS) && docOf(project, path)?.lines.some(namesOwnPlace);
  if (naming.length === 0 || !project.get(userPages).some(isTold)) return absent();
  return searchCode(project, { files: naming, triggers: IN_CODE, find: settingsIn, limit: 2 });
}
