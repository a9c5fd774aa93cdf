import {
  type BindingNode,
  type Code,
  codeOf,
  collectCode,
  enclosing,
  type FunctionNode,
  type Node,
  nameOf,
  type Project,
  parentOf,
  within,
} from "../../kit/index.ts";
import { type Offer, offers, partsOf, teachesWriting } from "../docs/offers.ts";
import { NOT_EXTENSIONS, OFFERED_PARTS, SWAPPABLE_PARTS, sensesOf, TELLING_PARTS } from "../vocabulary.ts";
import { Words } from "../words.ts";
import { holdersOf } from "./holders.ts";
import {
  calledAs,
  holdsOnlyTypes,
  isHardCoded,
  isImportable,
  isOffered,
  isPublic,
  mayBeBehaviour,
  type Seam,
} from "./seam.ts";

const MOST_PARTS = 8;
/** The files that say most about a part are parsed first, and the seam is among them. */
const MOST_FILES = 8;
const KEEPER_FILE = /\/([a-z]+)[_-]?(?:loader|registry)\.\w+$/i;
const DATA = new Words("data, file, image, model, schema, resource, asset, class, test, document");
const COLLECTION = "(?:registry|collection|chain|stack|pipeline|list|map)";
const KEEPING = "(?:register|add|use|define|install|attach|append|push|insert|set|with)";
const REGISTERING = /^(?:\w{1,20} )?register\b|^(?:add|use|define)\b/;
const RUNNING = "(?:run|call|exec|execute|fire|trigger|invoke|dispatch|apply|load|activate)";
const LIST_OF_TEXT = /\b(?:str|string|qstring|qstringlist|char|int|bool|boolean)\b[\]>?| ]{0,4}(?:None)?$/i;
/** An application's users configure these. Any other part they could only hand to a library. */
const CONFIGURED = new Words("plugin, addon, hook");

/** Whether the docs show enough that a collection of the part can't be a mere list of built-in ones. */
function isShown({ part, shows, isExplicit, isTitle }: Offer): boolean {
  if (CONFIGURED.include(part) && isTitle) return shows !== "nothing";
  return shows === "code" && (isTitle || (isExplicit && TELLING_PARTS.include(part)));
}

const pluralOf = (part: string) => `(?:${part.replace(/y$/, "ie")}e?s${part === "middleware" ? "?" : ""})`;

/** A constant is open only when it starts as an empty list or table. */
function isFixedConstant(node: BindingNode): boolean {
  const spelling = codeOf(node).language === "ruby" ? /^[A-Z]/ : /^[A-Z_]{1,80}$/;
  return spelling.test(node.name) && node.value?.kind !== "array" && node.value?.kind !== "object";
}

/** The ways in which code keeps and runs parts of one kind. */
class PartInCode {
  readonly triggers: string[];
  /** For raw text: a collection of the part, or a function that keeps or runs it. */
  readonly mention: RegExp;
  readonly #collection: RegExp;
  readonly #one: RegExp;
  readonly #keeping: RegExp;
  readonly #running: RegExp;

  constructor(readonly part: string) {
    const any = new Words(part).source;
    this.triggers = [part.replace(/y$/, "")];
    this.mention = new RegExp(
      `${pluralOf(part)}\\b|${part}_?${COLLECTION}|(?:${KEEPING}|${RUNNING})\\w{0,20}${part}|${part}s?_(?:${KEEPING}|${RUNNING})`,
      "gi",
    );
    this.#collection = new RegExp(`\\b(?:${pluralOf(part)}|${any} ${COLLECTION})$`);
    this.#one = new RegExp(`\\b${any}(?: (?:class|factory|func|fn|type|interface))?$`);
    this.#keeping = new RegExp(`\\b${KEEPING} (?:\\w{1,20} ){0,2}${any}$|^${any} ${KEEPING}\\b`);
    this.#running = new RegExp(`^${RUNNING} (?:\\w{1,20} ){0,2}${any}$|^${any} ${RUNNING}$`);
  }

  /** A function that is named for keeping the part, or that puts one that it is given into a collection. */
  isKeptBy(node: FunctionNode, isLibrary: boolean): boolean {
    const name = calledAs(node);
    const words = sensesOf(name);
    if (!isOffered(node, name) || !node.parameters.some(mayBeBehaviour)) return false;
    // Any noun can be data, such as a header, so only a function that says "register" makes it a part.
    if (!OFFERED_PARTS.include(this.part)) return this.#keeping.test(words) && /\bregister\b/.test(words);
    if (this.#keeping.test(words)) return (isLibrary && REGISTERING.test(words)) || holdersOf(node).length > 0;
    const given = node.parameters.filter((one) => mayBeBehaviour(one) && this.#one.test(sensesOf(one.name)));
    return isLibrary && given.some((one) => holdersOf(node, one).length > 0);
  }

  isRunBy(node: FunctionNode): boolean {
    return CONFIGURED.include(this.part) && node.body.length > 0 && this.#running.test(sensesOf(calledAs(node)));
  }

  /** A collection that callers can fill: a public field, or what a constructor or an option takes. */
  isListedIn(node: BindingNode): boolean {
    if (!this.#collection.test(sensesOf(node.name)) || isHardCoded(node.value)) return false;
    if (isFixedConstant(node) || LIST_OF_TEXT.test(node.type ?? "")) return false;
    const holder = parentOf(node);
    if (holder?.kind === "class") return holder.flavor !== "enum" && isPublic(node, node.name);
    const isParameter = holder?.kind === "function" && holder.parameters.includes(node);
    if (!isParameter || enclosing(holder, "function")) return false;
    return SWAPPABLE_PARTS.include(this.part) || /^(?:constructor|new|with|configure)/i.test(calledAs(holder));
  }

  /** A loop over those that the caller's options hold. */
  loopsOverOptions(code: Code): Node[] {
    return code
      .all("loop")
      .filter(({ over }) =>
        within(over ?? [], "member").some(
          ({ name, object }) =>
            this.#collection.test(sensesOf(name)) && /^(?:opt(?:ion)?s|config|settings)$/i.test(nameOf(object)),
        ),
      );
  }
}

function seamsIn(project: Project, code: Code, kind: PartInCode): Seam[] {
  const isLibrary = isImportable(project, code.path);
  const parts = [kind.part];
  const functions = code.all("function");
  const others = !OFFERED_PARTS.include(kind.part)
    ? []
    : [
        ...(isLibrary ? code.all("binding").filter((node) => kind.isListedIn(node)) : []),
        ...functions.filter((node) => kind.isRunBy(node)),
        ...kind.loopsOverOptions(code),
      ];
  return [
    ...functions
      .filter((node) => kind.isKeptBy(node, isLibrary))
      .map((node) => ({ node, name: calledAs(node), parts })),
    ...others.map((node) => ({ node, name: "", parts })),
  ];
}

/** The files that speak of a part most often. */
function filesAbout(project: Project, files: string[], { part, mention, triggers }: PartInCode): string[] {
  return files
    .filter((path) => project.mentions(path, triggers))
    .map((path) => ({
      path,
      count: project.answer(path, `mentions of the part ${part}`, (text) => text.match(mention)?.length ?? 0) ?? 0,
    }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count)
    .slice(0, MOST_FILES)
    .sort((a, b) => Number(holdsOnlyTypes(a.path)) - Number(holdsOnlyTypes(b.path)))
    .map(({ path }) => path);
}

/** The type that a file is named after, where that is a loader or registry of a part which the docs teach writing. */
function keepersOfParts(project: Project, files: string[]): Seam[] {
  return files.flatMap((path) => {
    const part = sensesOf(KEEPER_FILE.exec(path)?.[1] ?? "").replace(/s$/, "");
    const isTaught =
      part !== "" && !NOT_EXTENSIONS.include(part) && !DATA.include(part) && teachesWriting(project, part);
    const node = isTaught ? project.code(path)?.all("class")[0] : undefined;
    return node ? [{ node, name: "", parts: [part] }] : [];
  });
}

/** For each part that the docs show users making, the code that keeps or runs a collection of such parts. */
export function offeredSeams(project: Project, files: string[], known: Seam[]): Seam[] {
  const shown = partsOf(project.get(offers).filter(isShown)).slice(0, MOST_PARTS);
  const running = known.filter(({ node }) => !holdsOnlyTypes(codeOf(node).path));
  if (running.some(({ parts }) => parts.some((part) => shown.includes(part)))) return [];
  const importable = files.filter((path) => isImportable(project, path));
  for (const part of shown) {
    const kind = new PartInCode(part);
    const { hits } = collectCode(project, {
      files: filesAbout(project, CONFIGURED.include(part) ? files : importable, kind),
      triggers: kind.triggers,
      find: (code) => seamsIn(project, code, kind),
      limit: 1,
    });
    if (hits.length > 0) return hits;
  }
  return known.length > 0 ? [] : keepersOfParts(project, files);
}
