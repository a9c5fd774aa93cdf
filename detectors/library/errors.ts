import { exits, searchEffect } from "../effects/index.ts";
import {
  absent,
  ancestorsOf,
  type CallNode,
  type Code,
  codeOf,
  conditionsOf,
  counted,
  dotted,
  enclosing,
  type FactDetector,
  type FunctionNode,
  familyOf,
  importsAny,
  type Node,
  nameOf,
  parentOf,
  searchCode,
  within,
  wordsOf,
} from "../kit/index.ts";
import { isPublic, isUnderMainGuard, likeliestFirst } from "./declarations.ts";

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
        (one) => nameOf(one) === "derive" && one.args.some((name) => /^(?:Error|Snafu|Fail)$/.test(nameOf(name))),
      ),
    );
  const functions = code.all("function").filter((one) => {
    if (code.language === "go") return one.name === "Error" && one.receiver && one.returns === "string";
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

const RUNS_THE_PROGRAM =
  /^(?:_?main(?:_\w+)?|cli|run_?(?:cli|main|app)|exit\w*|\w*(?:OrExit|AndExit|_or_exit|_and_exit)|fatal\w*)$/i;
/** A file that imports one of these is the package's command. */
const ARGUMENT_PARSERS = "commander yargs minimist meow cac argparse optparse docopt thor clap picocli".split(" ");
const COMMAND_DECORATOR = /^(?:command|group|callback)$/;

/** Code that only runs as a program, or that the caller asks to end it, may exit. So may a forked child. */
function mayExit(node: Node): boolean {
  if (/^(?:_exit|exit!)$/.test(nameOf(node)) || isUnderMainGuard(node)) return true;
  const code = codeOf(node);
  // Composer loads classes and functions, so a PHP file that exits at its top level is a page or a script.
  if (code.language === "php" && !enclosing(node, "function")) return true;
  const isScript = code.language === "ruby" && code.all("name").some(({ name }) => name === "ARGV");
  if (isScript && !enclosing(node, "class")) return true;
  if (importsAny(code, ...ARGUMENT_PARSERS)) return true;
  return ancestorsOf(node).some((outer) => {
    if (outer.kind !== "function") return false;
    return (
      RUNS_THE_PROGRAM.test(outer.name ?? "") || outer.annotations?.some((one) => COMMAND_DECORATOR.test(nameOf(one)))
    );
  });
}

export const exitsProcess: FactDetector = {
  id: "library.exits-process",
  detect(project, { files, language }) {
    const anyExit =
      /\b(?:exit|die|abort|Fatal(?:f|ln)?|CheckErr|FailFast|exitProcess|halt)\b|Exit\b|\berrx?\((?:\d|EX)/;
    // In C#, `Fatal` only logs.
    const pattern = language === "csharp" ? /\b(?:Exit|FailFast)\(/ : anyExit;
    const found = searchEffect(project, exits, {
      files,
      pattern,
      keep: ({ isImmediate, node, inner }) => isImmediate && !mayExit(node) && !(inner && nameOf(inner) === "abort"),
    });
    return found.state === "absent"
      ? absent(
          `${counted(files.length, "file")} read`,
          files.slice(0, 1).map((path) => project.citeLine(path)),
        )
      : found;
  },
};

const MAKES_ERROR = /(?:error|exception|errorf)$|^(?:bail|ensure|invariant|fail|panic|invalid_argument)$|^throw/i;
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
    (isNamed && (isCheck || ARGUMENT_ERROR.test(name) || COMPLAINT.test(message))) || NAMED_COMPLAINT.test(message)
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
  /["'`][^"\n]{0,100}\b(?:[iI]nvalid|[uU]n(?:known|supported|recognized)|[iI]llegal|[mM]issing|must|should|required|[eE]xpected|[cC]an(?:not|'t)|null|nil|empty|negative)\b|(?:Value|Type|Range|Argument\w{0,12}|Validation)(?:Error|Exception)|invalid_argument|nameof\(|ThrowIf|\b(?:require(?:No[nt]Null)?|check(?:Argument|NotNull)|precondition|notNull|notEmpty|hasText|isTrue|ensure!?|invariant)\([^"'\n]|assert(?:_eq)?!/;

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
        ...raisedMessages(code),
        ...rustMessages(code),
        ...cataloguedMessages(code),
      ],
    }),
};
