import {
  ancestorsOf,
  type CallNode,
  type Code,
  conditionsOf,
  dotted,
  type FactDetector,
  type FunctionNode,
  familyOf,
  heldBy,
  type Node,
  nameOf,
  type Project,
  parentOf,
  searchCode,
  within,
  wordsOf,
} from "../kit/index.ts";
import { isPublic, likeliestFirst } from "./declarations.ts";

const ERROR_NAME = /(?:Error|Exception|Throwable|(?:^|:)exception|_error)(?:<.{0,100}>)?$/;
const C_STATUS_TYPE = /err(?:or|no)?(?:_?code|_t|_e|s)?$|status(?:_?code|_t)?$|result(?:_t)?$|code$/i;

const ERROR_FILE = /(?:error|exception)\w{0,8}\.\w+$/i;
const DECLARES_ERROR =
  /\b(?:class|struct|enum|impl|object|extension|function)\b[^\n]{0,200}(?:[eE]rr|[eE]xception|Throwable|status|result)|\bErr[A-Z]\w{0,60} {1,60}=|Error\(\) string|Class\.new|derive\(|typedef enum|(?:extends|:) {0,2}\w{0,60}(?:Error|Exception)\b/;

function errorTypesIn(code: Code): Node[] {
  const types = code.all("class").filter(({ name, bases, flavor, members }) => {
    if (code.language === "c" && flavor === "enum")
      return C_STATUS_TYPE.test(name) || members.some((member) => /_ERR(?:OR)?_/.test(nameOf(member)));
    return (
      flavor !== "alias" &&
      !/^(?:From|Into|TryFrom)</.test(bases[0] ?? "") &&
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
  return [...types, ...derived, ...functions, ...values];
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

const MAKES_ERROR = /(?:error|exception|errorf)$|^(?:Err|bail|ensure|invariant|fail|panic|invalid_argument)$|^throw/i;
/** Checks that take the condition themselves. */
const CHECKS =
  /^(?:require(?:NotNull|NonNull)?|check(?:Argument|NotNull)|precondition|notNull|notEmpty|hasText|isTrue|ensure|invariant|assert(?:_eq)?)$/;
const NAMES_BY_ITSELF = /^ThrowIf(?:Null|Negative|Zero|Less|Greater)/;
const ARGUMENT_ERROR =
  /^(?:Value|Type|Range|Argument\w*|IllegalArgument|InvalidArgument|Validation)(?:Error|Exception)$|^invalid_argument$/;
const COMPLAINT =
  /\b(?:invalid|unknown|unsupported|unrecognized|illegal|missing|must|should|required|expected|cannot|can t|may not|not|null|nil|empty|negative|too)\b/;
const NAMED_COMPLAINT =
  /^(?:invalid|unknown|unsupported|unrecognized) (?!argument|value|input|error|type$)[a-z]{3}|^(?!it |value |input |argument )[a-z]\w{2,30}(?: \w{2,30})? must /;
/** The names follow, from the value that is put into the message. */
const LISTS_ARGUMENTS = /^(?:unknown|unexpected|unrecognized) (?:keyword )?argument/;
const VAGUE_NAME = /^(?:err|error|value|args?|data|input|the|not|type|self|this|msg|message)$/;

const errorNameOf = (call: CallNode) =>
  nameOf(call) === "new" && call.callee.kind === "member" ? nameOf(call.callee.object) : nameOf(call);

const messageOf = (node: Node) =>
  wordsOf(
    within(node, "string")
      .map(({ value }) => value)
      .join(" "),
  );

/** "Unknown media type: x", raised under a condition, where `x` is the argument. */
function isGuardedComplaint(error: Node, functions: FunctionNode[]): boolean {
  const isParameter = ({ name }: { name: string }) =>
    functions.some(({ parameters }) => parameters.some((one) => one.name === name));
  return (
    conditionsOf(error).length > 0 && within(error, "name").some(isParameter) && NAMED_COMPLAINT.test(messageOf(error))
  );
}

const SUBJECT_OF_COMPLAINT =
  /^(?:the )?(?!(?:it|this|that|you|value|input|arguments?|object|type|there) )[a-z]\w{2,30}(?: \w{2,30}){0,2} (?:must|should|cannot|can t|may not|has to|needs to|is (?:required|invalid|not (?:valid|supported|allowed)))\b/;

/** An error of the language's own type for bad arguments, whose message starts with what is wrong. */
function argumentErrors(project: Project, code: Code): Node[] {
  const namesIt = (parts: Node[]) =>
    parts.some((part) => SUBJECT_OF_COMPLAINT.test(messageOf(part.kind === "name" ? heldBy(project, part) : part)));
  const made = code.all("call").filter((call) => ARGUMENT_ERROR.test(errorNameOf(call)) && namesIt(call.args));
  return made.filter((call) => functionsAround(call).some(({ parameters }) => parameters.length > 0));
}

/** Ruby raises a bare message too. */
function raisedMessages(code: Code): Node[] {
  if (code.language !== "ruby") return [];
  return code.all("jump").filter((jump) => jump.flavor === "throw" && isGuardedComplaint(jump, functionsAround(jump)));
}

const functionsAround = (node: Node) => ancestorsOf(node).filter((outer) => outer.kind === "function");

function namesArgument(call: CallNode): boolean {
  const name = errorNameOf(call);
  const isCheck = CHECKS.test(name) && !(name === "assert" && familyOf(call) !== "rust");
  const isGoError = name === "New" && call.callee.kind === "member" && nameOf(call.callee.object) === "errors";
  const isLogged =
    /^(?:error|errorf)$/i.test(name) && call.callee.kind === "member" && nameOf(call.callee.object) !== "fmt";
  if (!(isCheck || isGoError || MAKES_ERROR.test(name)) || isLogged || /^get/.test(name)) return false;
  const functions = functionsAround(call);
  const parameters = new Set(functions.flatMap((one) => one.parameters.map((parameter) => parameter.name)));
  const checked = within(
    [...conditionsOf(call), ...(isCheck || NAMES_BY_ITSELF.test(name) ? call.args.slice(0, 1) : [])],
    "name",
  ).filter((one) => parameters.has(one.name));
  if (checked.length === 0) return isGuardedComplaint(call, functions);
  if (NAMES_BY_ITSELF.test(name) || within(call.args, "call").some((inner) => nameOf(inner) === "nameof")) return true;
  const message = messageOf(call);
  const isNamed = checked.some(
    (one) => one.name.length > 2 && !VAGUE_NAME.test(one.name) && ` ${message} `.includes(` ${wordsOf(one.name)} `),
  );
  return (
    (LISTS_ARGUMENTS.test(message) && within(call.args, "name").length > 0) ||
    (isNamed && (isCheck || ARGUMENT_ERROR.test(name) || COMPLAINT.test(message))) ||
    NAMED_COMPLAINT.test(message)
  );
}

/** Rust words an error apart from the check that raises it, in `Display` or an `#[error]` attribute. */
function rustMessages(code: Code): Node[] {
  if (code.language !== "rust") return [];
  const isComplaint = (text: string) => text.includes(" ") && NAMED_COMPLAINT.test(wordsOf(text));
  const isMessage = (call: CallNode) =>
    /^(?:write|error)$/.test(nameOf(call)) && (call.flavor === "annotation" || nameOf(call) === "write");
  return code.all("call").filter((call) => isMessage(call) && isComplaint(within(call.args, "string")[0]?.value ?? ""));
}

const NAMES_AN_OPTION =
  /\b[a-z]\w{2,40}["'`]? (?:option|argument|parameter) (?:must|should|is required|cannot)|\b(?:option|argument|parameter) ["'`]?(?!must|should|is )\w{3,40}["'`]? (?:must|should|is required|cannot)/i;

/** A library may keep its messages in a catalogue of errors, apart from the checks. */
function cataloguedMessages(code: Code): Node[] {
  const isError = (call: CallNode) =>
    /error$|exception$|errors\.New$|Errorf$/i.test(dotted(call.callee)) && !/log|console/i.test(dotted(call.callee));
  return code
    .all("call")
    .filter(
      (call) => call.args.some((text) => text.kind === "string" && NAMES_AN_OPTION.test(text.value)) && isError(call),
    );
}

/** A file with such a check has a complaint in a string, or calls something that words one itself. */
const MAY_COMPLAIN =
  /["'`][^"\n]{0,100}\b(?:[iI]nvalid|[uU]n(?:known|supported|recognized)|[iI]llegal|[mM]issing|must|should|required|[eE]xpected|[cC]an(?:not|'t)|null|nil|empty|negative|not (?:an?|provided|specified|supported|valid|allowed))\b|(?:Value|Type|Range|Argument\w{0,12}|Validation)(?:Error|Exception)|invalid_argument|nameof\(|ThrowIf|\b(?:require(?:No[nt]Null)?|check(?:Argument|NotNull)|precondition|notNull|notEmpty|hasText|isTrue|ensure!?|invariant)\([^"'\n]|assert(?:_eq)?!/;

export const validatesArguments: FactDetector = {
  id: "library.validates-arguments",
  detect: (project, { files, language }) =>
    searchCode(project, {
      // C checks its arguments in its sources, and its headers only declare.
      files:
        language === "c"
          ? files.filter((path) => !path.endsWith(".h") || project.mentions(path, ["_IMPLEMENTATION"]))
          : files,
      triggers: [
        "throw",
        "raise",
        "error",
        "Err(",
        "require",
        "check",
        "precondition",
        "assert",
        "invariant",
        "Validate.",
      ],
      pattern: MAY_COMPLAIN,
      limit: 1,
      find: (code) => [
        ...code.all("call").filter(namesArgument),
        ...argumentErrors(project, code),
        ...raisedMessages(code),
        ...rustMessages(code),
        ...cataloguedMessages(code),
      ],
    }),
};
