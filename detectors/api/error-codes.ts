import { enclosing, type FactDetector, type Node, nameOf, parentOf, wordsOf } from "../kit/index.ts";
import { callTo, type Sign, searchSigns } from "../signs/signs.ts";
import { ERROR_KEY, SHARED_FILE } from "./error-bodies.ts";
import { isOwnError } from "./error-handlers.ts";
import { ERROR_TYPE, PROBLEM_DETAILS } from "./errors.ts";

const MESSAGE_KEY = /^(?:message|msg|detail|description)$/i;
const CODE_KEY = /^(?:error_?(?:code|type)|errcode|code)$/i;
const STABLE_CODE =
  /^[A-Za-z][A-Za-z\d]{1,40}(?:[_.-][A-Za-z\d]{1,40}){1,6}$|^[A-Z][a-z]{1,20}[A-Z][A-Za-z]{1,40}$|^\d{4,6}$/;

function isCodeOfError(node: Node): boolean {
  const holder = parentOf(node);
  const siblings = holder?.kind === "object" ? holder.fields : holder?.kind === "call" ? holder.args : [];
  const owner = `${holder?.kind === "object" ? (holder.type ?? "") : nameOf(holder)} ${enclosing(node, "function")?.name ?? ""}`;
  const isInError =
    siblings.some((one) => ERROR_KEY.test(nameOf(one)) || MESSAGE_KEY.test(nameOf(one))) ||
    /\b(?:error|exception)\b/.test(wordsOf(owner));
  return node.kind === "field" && isInError && isOwnError(node);
}

const ERROR_CODES: Sign[] = [
  ...PROBLEM_DETAILS,
  {
    label: "error codes",
    triggers: ["code"],
    pattern: /(?:code|error_?type)["']? ?(?::|=>?) ?["'][A-Za-z]{2,30}[_.A-Z-]/i,
    key: CODE_KEY,
    given: STABLE_CODE,
    where: isCodeOfError,
  },
  {
    label: "error codes",
    triggers: ["ErrorCode", "ErrCode"],
    pattern: /(?:enum|type|class) \w{0,20}Err(?:or)?Code/,
    definesType: /^(?:api |app )?err(?:or)? codes?$/,
    where: isOwnError,
  },
  {
    label: "error codes",
    triggers: ["code"],
    path: SHARED_FILE,
    definesType: ERROR_TYPE,
    where: (node) => {
      const fields = node.kind === "class" ? node.members.map((member) => wordsOf(nameOf(member))) : [];
      return (
        fields.includes("error code") ||
        (fields.includes("code") && fields.some((field) => /^(?:http|status)\b/.test(field)))
      );
    },
  },
  {
    label: "error codes",
    triggers: ["err.code", "error.code"],
    pattern: /json\(\{\s{0,20}code: err/,
    key: /^code$/,
    given: /^code err(?:or)?$/,
    where: isCodeOfError,
  },
  callTo("typed errors", "TRPCError status.Error status.Errorf connect.NewError"),
];

export const errorCodes: FactDetector = {
  id: "api.error-codes",
  detect: (project, surface) => searchSigns(project, surface, ERROR_CODES),
};
