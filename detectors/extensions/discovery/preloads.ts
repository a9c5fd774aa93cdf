// Code that the user's settings bring in.

import {
  ancestorsOf,
  type CallNode,
  type Code,
  dotted,
  enclosing,
  type Fact,
  type Node,
  nameOf,
  type Project,
  searchCode,
  textOf,
  within,
  wordsOf,
} from "../../kit/index.ts";
import { namesAround, wordsIn } from "../context.ts";
import { sensesOf } from "../vocabulary.ts";
import { Words } from "../words.ts";
import { IMPORTS_AT_RUN_TIME, mayLoadModule } from "./loads.ts";
import { CONFIGURATION, iterationOf, loadedBy, WHOLLY_GIVEN } from "./targets.ts";

const LOADS_FILE = /^(?:load|require|import|include)(?: (?:file|module|once|or import))?$/;
const TEMPORARY = new Words("tmp, temp, cache, cached");
const SETTINGS_FILE = /\b(?:config|configuration|conf|rc)(?: (?:file|path|url))?\b/;

/** A command that runs the user's settings file as code, in which any documented seam can be given a part. */
export function settingsAsCode(project: Project): Fact {
  // Task runners name it after themselves, as make does.
  const ownFile = `${project.surface("cli")?.name.toLowerCase()}file`;
  const triggers = ["configfile", "configpath", "config_file", "config_path", "loadconfig", "runconfig", ownFile];
  const loadsSettings = (call: CallNode) => {
    const words = `${wordsIn(call.args)} , ${sensesOf(...namesAround(call))}`;
    return (
      !TEMPORARY.areIn(words) &&
      (SETTINGS_FILE.test(words) || words.includes(ownFile)) &&
      WHOLLY_GIVEN.test(textOf(project, call.args[0] ?? call)) &&
      loadedBy(project, call)
    );
  };
  const files = project.surface("cli")?.files ?? [];
  return searchCode(project, {
    files: files.filter(
      (path) => IMPORTS_AT_RUN_TIME.test(path) && project.mentions(path, triggers) && mayLoadModule(project, path),
    ),
    triggers,
    find: (code) => code.all("call").filter((call) => LOADS_FILE.test(wordsOf(nameOf(call))) && loadsSettings(call)),
    limit: 1,
  });
}

const PRELOADED = "(?:require|requires|preload|preloads|imports|bootstrap)";
const PRELOADED_LIST = new RegExp(`\\b${PRELOADED}\\b`);
const PRELOAD_TRIGGERS = ["require", "preload", "imports", "bootstrap", "__path__", "sys.path", "LOAD_PATH"];
const MAY_PRELOAD = new RegExp(
  `(?:config|options|opts|argv|settings)(?:\\.|->|\\[["':])${PRELOADED}\\b|\\.__path__ \\+?=|\\.__path__\\.(?:app|ext|ins)|sys\\.path(?:\\.| \\+=)[^\\n]{0,80}plugin`,
  "i",
);

/** Each of the files that a setting such as `require` lists is loaded. */
function loadsListedFile(call: CallNode): boolean {
  if (!LOADS_FILE.test(wordsOf(nameOf(call)))) return false;
  const given = within(call.args, "name").map(nameOf);
  return ancestorsOf(call).some((outer) => {
    const { over, variables } = iterationOf(outer);
    if (!over || !variables.some(({ name }) => given.includes(name))) return false;
    return CONFIGURATION.areIn(wordsIn(over)) && PRELOADED_LIST.test(wordsIn(over));
  });
}

/** Python looks for modules in more places, in a function that reads where plugins are from the settings. */
function widensSearchPath(node: Node): boolean {
  const target = node.kind === "assign" ? dotted(node.target) : node.kind === "call" ? dotted(node.callee) : "";
  if (!/(?:\.__path__|^sys\.path)(?:\.(?:append|extend|insert))?$/.test(target)) return false;
  const words = wordsIn(enclosing(node, "function") ?? node);
  return /\bplugins? ?(?:path|dir|folder)/.test(words) && CONFIGURATION.areIn(words);
}

function preloadsIn(code: Code): Node[] {
  const calls = code.all("call");
  return [...calls.filter(loadsListedFile), ...[...code.all("assign"), ...calls].filter(widensSearchPath)];
}

export function preloads(project: Project, files: string[]): Fact {
  const scripts = files.filter((path) => IMPORTS_AT_RUN_TIME.test(path) || path.endsWith(".py"));
  return searchCode(project, { files: scripts, triggers: PRELOAD_TRIGGERS, pattern: MAY_PRELOAD, find: preloadsIn });
}
