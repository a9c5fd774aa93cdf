import {
  type CallNode,
  codeOf,
  type Fact,
  holderNameOf,
  nameOf,
  type Project,
  searchCode,
  stemOf,
} from "../../kit/index.ts";
import { namesAround, wordsIn } from "../context.ts";
import { offers, partsOf } from "../docs/offers.ts";
import {
  CORE_PARTS,
  LIBRARY_PARTS,
  NOT_EXTENSIONS,
  OFFERED_PARTS,
  SWAPPABLE_PARTS,
  sensesOf,
  TELLING_PARTS,
} from "../vocabulary.ts";
import { Words } from "../words.ts";
import { loads, mayLoad, runsScript, SCRIPT_CALLS } from "./loads.ts";
import { CONFIGURATION, loadedBy, NOT_CODE, namesOwnPlace, sourcesOf } from "./targets.ts";

const MOST_PARTS = 8;
/** Any loading call has these words around it, so they tie it to no offer. */
const LOADING_TERMS = new Words(
  "module, class, function, type, method, loader, importer, resolver, script, factory, path, file",
);
const FOLDER_OF = /\b(\w{1,20}) (?:dir|directory|folder|path)/g;
const CODE_PARTS = new Words(SWAPPABLE_PARTS, LIBRARY_PARTS, "command, rule, filter, userscript");
const USERS_OWN = new Words("user, custom, external, config, setting, home");

function loadsOfferedPart(project: Project, call: CallNode, parts: Words): boolean {
  const sources = loadedBy(project, call);
  if (!sources) return false;
  const result = holderNameOf(call);
  const file = stemOf(codeOf(call).path);
  const words = `${wordsIn(sources)} , ${sensesOf(result, ...namesAround(call).slice(0, 2), file)}`;
  // Libraries make classes by name for many reasons. It is an extension when a setting gives the name.
  if (nameOf(call) === "forName" && !CONFIGURATION.areIn(words)) return false;
  // A noun of the product's own may be data that `require` reads. Only an interpreter shows that it is code.
  const isCode = (part: string) => OFFERED_PARTS.include(part) || runsScript(project, call);
  return parts.foundIn(words).some(isCode) && !NOT_CODE.areIn(wordsIn(call.args).replace(/\burl\b/g, ""));
}

/** A listing of the folder in which users keep such parts: `userFiltersDir`, `config.reportersPath`. */
function listsOfferedFolder(project: Project, call: CallNode, parts: Words): boolean {
  if (loads(project, call)?.value !== "folder") return false;
  const sources = sourcesOf(project, call);
  if (namesOwnPlace(sources)) return false;
  const words = wordsIn(sources);
  const isOfParts = [...words.matchAll(FOLDER_OF)].some(
    ([, part = ""]) => parts.include(part) && CODE_PARTS.include(part),
  );
  return isOfParts && USERS_OWN.areIn(words);
}

/** Loads of code by a computed name, where that name is of a part that the docs tell users to bring. */
export function offeredLoaders(project: Project, files: string[]): Fact {
  const offered = project
    .get(offers)
    .filter(({ part, isExplicit }) => (isExplicit || CORE_PARTS.include(part)) && !LOADING_TERMS.include(part))
    .filter(({ part }) => !NOT_EXTENSIONS.include(part))
    .filter(({ part, isTitle }) => isTitle || TELLING_PARTS.include(part));
  const names = partsOf(offered).slice(0, MOST_PARTS);
  const parts = new Words(...names);
  return searchCode(project, {
    files: files.filter(
      (path) => project.mentions(path, names) && (mayLoad(project, path) || project.mentions(path, SCRIPT_CALLS)),
    ),
    triggers: names,
    find: (code) =>
      code
        .all("call")
        .filter((call) => loadsOfferedPart(project, call, parts) || listsOfferedFolder(project, call, parts)),
    limit: 2,
  });
}
