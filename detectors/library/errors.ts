import {
  type Code,
  dotted,
  type FactDetector,
  familyOf,
  type Node,
  nameOf,
  parentOf,
  searchCode,
} from "../kit/index.ts";
import { isPublic, likeliestFirst } from "./declarations.ts";

const ERROR_NAME = /(?:Error|Exception|Throwable|(?:^|:)exception|_error)(?:<.{0,100}>)?$/;
const CONVERSION_TRAIT = /^(?:From|Into|TryFrom|As|To)[<A-Z]/;
const C_STATUS_TYPE = /err(?:or|no)?(?:_?code|_t|_e|s)?$|status(?:_?code|_t)?$|result(?:_t)?$|code$/i;

const ERROR_FILE = /(?:error|exception)\w{0,8}\.\w+$/i;
const DECLARES_ERROR =
  /\b(?:class|struct|enum|impl|object|extension|function)\b[^\n]{0,200}(?:[eE]rr|[eE]xception|Throwable|status|result)|\bErr[A-Z]\w{0,60} {1,60}=|Error\(\) string|Class\.new|derive\(|typedef enum|(?:extends|\) ?:|\n[ \t]{0,12}:) {0,2}\w{0,60}(?:Error|Exception)\b|Error\.prototype|inherits\(/;

/** `Own.prototype = Object.create(Error.prototype)` and `inherits(Own, Error)` */
function prototypedErrors(code: Code): Node[] {
  if (familyOf(code.language) !== "javascript") return [];
  const isError = (node: Node | undefined) =>
    node !== undefined && /^\w{0,20}Error(?:\.prototype)?$/.test(dotted(node));
  return code.all("call").filter((call) => {
    const holder = parentOf(call);
    if (/^(?:inherits|setPrototypeOf)$/.test(nameOf(call))) return isError(call.args[1]);
    return (
      holder?.kind === "assign" && nameOf(holder.target) === "prototype" && [call.callee, call.args[0]].some(isError)
    );
  });
}

function errorTypesIn(code: Code): Node[] {
  const types = code.all("class").filter(({ name, bases, flavor, members }) => {
    if (code.language === "c" && flavor === "enum")
      return C_STATUS_TYPE.test(name) || members.some((member) => /_ERR(?:OR)?_/.test(nameOf(member)));
    return (
      flavor !== "alias" &&
      !(code.language === "rust" && CONVERSION_TRAIT.test(bases[0] ?? "")) &&
      bases.some((base) => ERROR_NAME.test(base))
    );
  });
  const derived = code
    .all("class")
    .filter(({ annotations }) =>
      annotations?.some(
        (one) => nameOf(one) === "derive" && one.args.some((name) => /Error$|^(?:Snafu|Fail)$/.test(nameOf(name))),
      ),
    );
  const functions = code.all("function").filter((one) => {
    if (code.language === "go")
      return one.name === "Error" && one.receiver && one.returns === "string" && isPublic(one);
    return code.language === "javascript" && !parentOf(one) && /^[A-Z]\w*Error$/.test(one.name ?? "");
  });
  const values = code.all("binding").filter((one) => {
    if (one.value?.kind !== "call") return false;
    if (code.language === "go") return !parentOf(one) && /^Err[A-Z]/.test(one.name) && isPublic(one);
    return (
      code.language === "ruby" &&
      nameOf(one.value) === "new" &&
      /^[A-Z]/.test(one.name) &&
      ERROR_NAME.test(nameOf(one.value.args[0]))
    );
  });
  return [...types, ...derived, ...functions, ...values, ...prototypedErrors(code)];
}

export const errorTypes: FactDetector = {
  id: "library.error-types",
  detect: (project, { files }) =>
    searchCode(project, {
      files: likeliestFirst(files, ERROR_FILE),
      pattern: DECLARES_ERROR,
      limit: 1,
      triggers: ["error", "exception", "Err", "_ERR", "Throwable"],
      find: errorTypesIn,
    }),
};
