import { type Code, enclosing, importsAny, nameOf } from "../../kit/index.ts";
import { wordsIn } from "../context.ts";
import { CORE_PARTS, SWAPPABLE_PARTS, sensesOf } from "../vocabulary.ts";
import type { Seam } from "./seam.ts";

const FRAMEWORKS = ["pluggy", "tapable", "hookable", "org.pf4j", "stevedore"];
const DECLARES_HOOKS = /^(?:PluginManager|HookspecMarker|\w{1,40}Hook|createHooks|DefaultPluginManager)$/;
const MANAGER = /(?:Plugin|Addon|\bExtension)s?(?:Manager|Registry|Loader|Host|Container|Collection)\b/;

export const MANAGER_TRIGGERS = ["plugin", "addon", "extension", "GetTypes(", "import_module", ...FRAMEWORKS];
export const MAY_HOLD_MANAGER = new RegExp(
  `(?:class|struct|type|object) \\w{0,40}${MANAGER.source}|\\b(?:${FRAMEWORKS.join("|")})\\b|GetTypes\\(|listdir\\(|iter_modules\\(`,
);

/** Every module of a folder of parts is imported, so a new file is a new part. */
function scannedFolders(code: Code): Seam[] {
  const calls = code.all("call");
  if (!calls.some((call) => /^(?:listdir|iter_modules)$/.test(nameOf(call)))) return [];
  return calls
    .filter((call) => nameOf(call) === "import_module" && enclosing(call, "loop"))
    .map((node) => ({ node, name: "", parts: SWAPPABLE_PARTS.foundIn(wordsIn(node.args)) }))
    .filter(({ parts }) => parts.length > 0);
}

/** Plugin managers, the product's own or a framework's, and registries that reflection fills. */
export function managersIn(code: Code): Seam[] {
  const own = code
    .all("class")
    .filter(({ name, flavor, members }) => MANAGER.test(name) && flavor !== "interface" && members.length > 0)
    .map((node) => ({ node, name: "", parts: CORE_PARTS.foundIn(sensesOf(node.name)) }));
  const calls = code.all("call");
  const borrowed = (importsAny(code, ...FRAMEWORKS) ? calls : [])
    .filter((call) => DECLARES_HOOKS.test(nameOf(call)))
    .map((node) => ({ node, name: "hookimpl", parts: ["plugin", "hook"] }));
  const reflected = calls
    .filter((call) => nameOf(call) === "GetTypes")
    .filter((call) => wordsIn(enclosing(call, "function") ?? call).includes("create instance"))
    .map((node) => ({ node, name: "", parts: [] }));
  return [...own, ...borrowed, ...reflected, ...scannedFolders(code)];
}
