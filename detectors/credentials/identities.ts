import {
  type ClassNode,
  type Code,
  codeOf,
  collectCode,
  type Node,
  type Project,
  parentOf,
  wordsOf,
} from "../kit/index.ts";
import { filesNamingSecrets } from "./mentions.ts";
import { isPlainlySecret, SECRET_WORDS } from "./names.ts";

/** What a program signs in to, or as. */
const TARGETS =
  "Account|Profile|Host|Remote|Registry|Repository|Bookmark|Connection|Server|Replica|Site|Endpoint|Target|Destination|Backend|Provider|Instance|Cluster|DataSource|Context|API|Api|Service|Mirror|Upstream|Broker|Storage|Login|Credentials?|Auth";
const RECORD = "Config|Configuration|Settings|Options|Info|Record|Entry|Profile|Details|Model|Auth|Credentials?";
const IDENTITY_TYPE = new RegExp(`^\\w{0,30}?(${TARGETS})(${RECORD})?$`);
const DECLARED = new RegExp(`(?:class|struct|type|interface|record) \\w{0,30}(?:${TARGETS})(?:${RECORD})?\\b`);
/** Whoever keeps a list of these keeps identities, whatever else they hold. */
const ALWAYS_AN_IDENTITY = /^(?:Account|Profile|Host|Remote|Registry|Bookmark)$/;
/** These stand for much else, so they need a name and an address. */
const ONLY_WHEN_NAMED = /^(?:API|Api|Service|Mirror|Upstream|Broker|Storage)$/;
/** These are as often the logins that a server accepts, so they, or what keeps them, need an address. */
const BARE_LOGIN = /^(?:Login|Credentials?|Auth)$/;
const NAMED_IDENTITY = /(?:Repository|Registry|Remote|Host|Profile)(?:Config|Settings|Auth|Credentials?)$/;
const ADDRESS = /\b(?:host|hostname|url|uri|addr|address|endpoint|server|domain|registry)$/;
const URL_PATTERNS = /regex|pattern/i;
const LABEL = /^(?:name|alias|label|title|display name)$/;
/** What stands before the item's type: `List<`, `Map<String, `, `map[string]*`, `[]`, `dict[str, `. */
const COLLECTION = String.raw`(?:(?:List|Vec|Array|Collection|Map|Dictionary|[dD]ict|list|Record|vector)[<[](?:[\w.:]{1,30}, ?)?|map\[string\]\*?|\[\]\*?|(?<!\w)\[(?:String: ?)?|(?:Optional|Sequence|Iterable|[sS]et|Mapping)\[(?:str, ?)?)(?:\w{1,20}\.)?`;

const fieldsOf = ({ members }: ClassNode) =>
  members.flatMap((member) => (member.kind === "binding" ? [member.name] : []));

const hasAddress = (type: ClassNode) =>
  fieldsOf(type).some((field) => ADDRESS.test(wordsOf(field)) || URL_PATTERNS.test(field));

/** The names of the types that stand for the same thing as one that holds a credential, as a pattern. */
function kindredOf(type: ClassNode): string | undefined {
  const [, target = "", record] = IDENTITY_TYPE.exec(type.name) ?? [];
  const fields = fieldsOf(type);
  const has = (pattern: RegExp) => fields.some((field) => pattern.test(wordsOf(field)));
  if (!target || type.flavor === "enum" || !fields.some((field) => isPlainlySecret(field) || /^token$/i.test(field)))
    return undefined;
  if (BARE_LOGIN.test(target)) return type.name;
  // A pool's live connections have a password too, but no name of the user's choosing.
  const stem = type.name.slice(0, type.name.length - (record?.length ?? 0)).replace(/^(?:Abstract|Base)/, "");
  if (ALWAYS_AN_IDENTITY.test(target) || record === "Profile" || (has(LABEL) && has(ADDRESS)))
    return `(?:${type.name}|${stem}(?:${RECORD})?)`;
  return record && !ONLY_WHEN_NAMED.test(target) ? `${stem}(?:Config|Configuration|Settings)` : undefined;
}

/** The fields, aliases and results whose type is a collection of some items. */
function collectionsIn(code: Code, collection: RegExp): Node[] {
  return [
    ...code.all("binding").filter((field) => parentOf(field)?.kind === "class" && collection.test(field.type ?? "")),
    ...code
      .all("class")
      .filter(({ flavor, bases }) => flavor === "alias" && bases.some((base) => collection.test(base))),
    ...code.all("function").filter(({ returns = "" }) => collection.test(returns)),
  ];
}

const SEVERAL_FIELDS = 3;

/** `github: Remote, gitlab: Remote, gitea: Remote` */
function siblingFields(type: ClassNode): Node[] {
  const holders = codeOf(type)
    .all("class")
    .map(({ members }) => members.filter((field) => field.kind === "binding" && field.type === type.name));
  return holders.find((fields) => fields.length >= SEVERAL_FIELDS) ?? [];
}

const isNamedIdentity = (type: ClassNode) =>
  NAMED_IDENTITY.test(type.name) &&
  fieldsOf(type).some((field) => /^name$/i.test(field)) &&
  fieldsOf(type).some(isPlainlySecret);

/** The first file's collections of such types, or of their kindred. */
function listsOf(project: Project, files: readonly string[], types: ClassNode[]): Node[] {
  const items = [...new Set(types.flatMap((type) => kindredOf(type) ?? []))].join("|");
  if (!items) return [];
  const collection = new RegExp(`${COLLECTION}(?:${items})\\b|\\b(?:${items})\\[\\]`);
  const triggers = types.filter(kindredOf).map(({ name }) => IDENTITY_TYPE.exec(name)?.[1] ?? name);
  const isAccepted = (target = "") =>
    BARE_LOGIN.test(target) || (target === "Account" && project.surface("service") && !project.surface("desktop"));
  const bare = types.filter((type) => isAccepted(IDENTITY_TYPE.exec(type.name)?.[1]) && !hasAddress(type));
  const isAddressed = (list: Node) => {
    const written = list.kind === "binding" ? list.type : list.kind === "function" ? list.returns : undefined;
    const owner = parentOf(list);
    return !bare.some(({ name }) => written?.includes(name)) || (owner?.kind === "class" && hasAddress(owner));
  };
  const find = (code: Code) => collectionsIn(code, collection).filter(isAddressed);
  return collectCode(project, { files, triggers, pattern: collection, find, limit: 1 }).hits;
}

/** Where several records are kept that each hold a credential, such as saved connections or accounts. */
export function keptIdentities(project: Project, files: readonly string[]): Node[] {
  const { hits: types } = collectCode(project, {
    files: filesNamingSecrets(project, files),
    triggers: SECRET_WORDS,
    pattern: DECLARED,
    find: (code) => code.all("class").filter((type) => IDENTITY_TYPE.test(type.name)),
    question: "declares a type of identity",
  });
  return [
    ...listsOf(project, files, types),
    ...types.filter(isNamedIdentity),
    ...types.filter(kindredOf).flatMap(siblingFields),
  ];
}
