import {
  type BindingNode,
  type ClassNode,
  type Code,
  dotted,
  type FactDetector,
  type FunctionNode,
  familyOf,
  type Node,
  nameOf,
  parentOf,
  searchCode,
} from "../kit/index.ts";
import { isPublic } from "./declarations.ts";
import { likeliestFirst } from "./search.ts";

const ERROR_NAME = /(?:Error|Exception|Throwable|(?:^|:)exception|_error)(?:<.{0,100}>)?$/;
const DERIVED_ERROR = /Error$|^(?:Snafu|Fail)$/;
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

function extendsError({ name, bases, flavor, members }: ClassNode, language: string): boolean {
  if (language === "c" && flavor === "enum")
    return C_STATUS_TYPE.test(name) || members.some((member) => /_ERR(?:OR)?_/.test(nameOf(member)));
  const isConversion = language === "rust" && CONVERSION_TRAIT.test(bases[0] ?? "");
  return flavor !== "alias" && !isConversion && bases.some((base) => ERROR_NAME.test(base));
}

const derivesError = ({ annotations = [] }: ClassNode) =>
  annotations.some((one) => nameOf(one) === "derive" && one.args.some((name) => DERIVED_ERROR.test(nameOf(name))));

/** Go's `Error` method, and JavaScript's constructor functions. */
function isErrorFunction(one: FunctionNode, language: string): boolean {
  const { name = "", receiver, returns } = one;
  if (language === "go") return name === "Error" && receiver !== undefined && returns === "string" && isPublic(one);
  return language === "javascript" && !parentOf(one) && /^[A-Z]\w*Error$/.test(name);
}

/** Go's `ErrClosed = errors.New(…)`, and Ruby's `Closed = Class.new(StandardError)`. */
function isErrorValue(one: BindingNode, language: string): boolean {
  const { name, value } = one;
  if (value?.kind !== "call") return false;
  if (language === "go") return !parentOf(one) && /^Err[A-Z]/.test(name) && isPublic(one);
  return (
    language === "ruby" && nameOf(value) === "new" && /^[A-Z]/.test(name) && ERROR_NAME.test(nameOf(value.args[0]))
  );
}

const errorTypesIn = (code: Code): Node[] => [
  ...code.all("class").filter((type) => extendsError(type, code.language)),
  ...code.all("class").filter(derivesError),
  ...code.all("function").filter((one) => isErrorFunction(one, code.language)),
  ...code.all("binding").filter((one) => isErrorValue(one, code.language)),
  ...prototypedErrors(code),
];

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
