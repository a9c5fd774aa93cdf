import { functionIn } from "../../effects/index.ts";
import {
  type ClassNode,
  codeOf,
  definitionsOf,
  membersOf,
  type Node,
  nameOf,
  type Project,
  parentOf,
  typeNamed,
  typeOf,
} from "../../kit/index.ts";
import { isPlainlySecret } from "../names.ts";

const MAY_HOLD_ONE =
  /(?:conf(?:ig)?|cfg|settings|opts|options|args|params|creds?|credentials?|auth|account|profile|session|cli)$/i;
const OWN_TEXT = /^(?:String|GoString|Error|LogValue|__repr__|__str__|toString|ToString|fmt)$/;
const PLAIN_TEXT = /^(?:Option(?:al)?[<[])?&?(?:str|[sS]tring)[>\]?]?(?: \| None)?$/;

/** Whether the language prints the type's fields when it is given no text of its own. */
function showsFields(type: ClassNode): boolean {
  const marks = (type.annotations ?? []).flatMap((mark) => [mark, ...mark.args]).map(nameOf);
  return (
    codeOf(type).language === "go" ||
    [...marks, ...(type.modifiers ?? []), ...type.bases].some((mark) =>
      /^(?:Debug|dataclass|BaseModel|NamedTuple|data|record|Data)$/.test(mark),
    )
  );
}

const isPlainSecret = (member: Node) =>
  member.kind === "binding" &&
  isPlainlySecret(member.name) &&
  PLAIN_TEXT.test(member.type ?? "") &&
  // As in `field(repr=False)`.
  member.value?.kind !== "call";

const typeOfSettings = (project: Project, value: Node) =>
  MAY_HOLD_ONE.test(nameOf(value)) ? typeOf(project, value) : undefined;

/** The type of a value such as `config`, when that keeps a credential in a field of plain text. */
export function recordWithSecret(project: Project, value: Node): ClassNode | undefined {
  const type = typeOfSettings(project, value);
  return type?.members.some(isPlainSecret) ? type : undefined;
}

const MOST_LEVELS = 2;
/** A part that is held by value. Go prints a pointer inside a struct as an address. */
const PART_TYPE = /^(?:Option(?:al)?[<[])?((?:\w{1,30}\.)?[A-Z]\w{1,60})[>\]?]?$/;

/** Whether a type's own text shows a credential, in a field of its own or of one of its parts. */
function showsSecret(project: Project, type: ClassNode, levels: number): boolean {
  if (!showsFields(type) || membersOf(project, type).some((member) => OWN_TEXT.test(nameOf(member)))) return false;
  if (type.members.some(isPlainSecret)) return true;
  return (levels > 0 ? type.members : []).some((field) => {
    const name = field.kind === "binding" ? PART_TYPE.exec(field.type ?? "")?.[1] : undefined;
    const part = name && typeNamed(project, name, field);
    return part && showsSecret(project, part, levels - 1);
  });
}

/** Showing the value whole shows its credential. */
export function printsItsSecret(project: Project, value: Node): boolean {
  const type = typeOfSettings(project, value);
  if (!type || !showsSecret(project, type, MOST_LEVELS)) return false;
  // A function that takes this very type picks what it shows.
  const user = parentOf(value);
  const takers = user?.kind === "call" ? definitionsOf(project, user).flatMap(functionIn) : [];
  return !takers.some(({ parameters }) => parameters.some((parameter) => parameter.type?.includes(type.name)));
}
