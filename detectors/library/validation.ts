import {
  ancestorsOf,
  type CallNode,
  type Code,
  conditionsOf,
  dotted,
  enclosing,
  type FactDetector,
  type FunctionNode,
  familyOf,
  heldBy,
  type Node,
  nameOf,
  type Project,
  searchCode,
  within,
  wordsOf,
} from "../kit/index.ts";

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

const functionsAround = (node: Node) => ancestorsOf(node).filter((outer) => outer.kind === "function");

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
  /^(?:the )?(?!(?:it|this|that|you|value|input|arguments?|object|type|there) )[a-z]\w{2,30}(?: \w{2,30}){0,2} (?:must|should|cannot|can t|may not|has to|needs to|is (?:required|invalid|only valid|not (?:valid|supported|allowed)))\b/;

/** An error of the language's own type for bad arguments, whose message starts with what is wrong. */
function argumentErrors(project: Project, code: Code): Node[] {
  const namesIt = (parts: Node[]) =>
    parts.some((part) => SUBJECT_OF_COMPLAINT.test(messageOf(part.kind === "name" ? heldBy(project, part) : part)));
  const made = code.all("call").filter((call) => ARGUMENT_ERROR.test(errorNameOf(call)) && namesIt(call.args));
  // C++ builds them with braces too.
  const braced = code
    .all("array")
    .filter(({ type = "", items }) => type.endsWith("invalid_argument") && namesIt(items));
  return [...made, ...braced].filter((call) => functionsAround(call).some(({ parameters }) => parameters.length > 0));
}

/** Ruby raises a bare message too. */
function raisedMessages(code: Code): Node[] {
  if (code.language !== "ruby") return [];
  return code.all("jump").filter((jump) => jump.flavor === "throw" && isGuardedComplaint(jump, functionsAround(jump)));
}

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

const FAULT =
  /\b(?:invalid|unknown|unsupported|unrecognized|illegal|missing|must|should|required|expected|wrong|bad|malformed|is not|does not exist|(?:more|less|greater|longer) than|out of range|too \w{3,6}|only valid|exceeds)\b/;
const VALIDATES = /valid|^(?:check|verify|ensure|assert)/i;
const FILLER =
  /^(?:err|error|value|args?|data|input|the|not|type|self|this|msg|message|name|len|length|size|nil|none|get|has|str|string|result|response|status|code|token|char|line|state|node)$/;
const RETURNED_ERROR =
  /^(?:(?:fmt|errors|xerrors)\.(?:Errorf|New)|(?:crate\.)?errors?\.\w{1,30}|panic|Err|(?:anyhow\.)?bail|fatalError|preconditionFailure)$/;
const SHORTEST_WORD = 3;

const singular = (word: string) => word.replace(/s$/, "");

/** What an error is made of, with the local variable that holds its message. */
function wordingOf(project: Project, parts: Node[]): string {
  const latest = (name: Node) =>
    within(enclosing(name, "if") ?? [], "binding").findLast(
      (one) => one.name === nameOf(name) && one.line <= name.line,
    );
  return parts
    .map((part) => messageOf(part.kind === "name" ? (latest(part) ?? heldBy(project, part)) : part))
    .join(" ");
}

/** The names that a function's caller controls in some expressions: its parameters, their fields, and locals set from them. */
function givenNames(project: Project, expressions: Node[], owner: FunctionNode): string[] {
  const given = new Set(owner.parameters.map(({ name }) => name));
  if (VALIDATES.test(owner.name ?? "")) given.add(owner.receiver?.name ?? "this");
  const isGiven = (node: Node) => within(node, "name").some(({ name }) => given.has(name));
  const locals = within(expressions, "name").filter((local) => !isGiven(local) && isGiven(heldBy(project, local)));
  return [...[...within(expressions, "name"), ...within(expressions, "member")].filter(isGiven), ...locals].map(nameOf);
}

/** `if (!isDirectory(sourceDir)) throw new BuildError(`Source ${sourceDir} is not a directory`)` */
function faultsAnArgument(project: Project, error: Node, parts: Node[]): boolean {
  const owner = functionsAround(error).find(({ name }) => name);
  const conditions = owner ? conditionsOf(error) : [];
  const message = conditions.length > 0 ? wordingOf(project, parts) : "";
  if (!owner || !FAULT.test(message)) return false;
  const said = new Set(message.split(" ").map(singular));
  return givenNames(project, [...conditions, ...parts], owner)
    .flatMap((name) => wordsOf(name).split(" "))
    .some((word) => word.length >= SHORTEST_WORD && !FILLER.test(word) && said.has(singular(word)));
}

/** Errors that share a word with the argument whose check raises them. */
function faultedArguments(project: Project, code: Code): Node[] {
  const thrown = code.all("jump").flatMap(({ flavor, value }) => (flavor === "throw" && value ? value : []));
  const returned = code.all("call").filter((call) => RETURNED_ERROR.test(dotted(call.callee)));
  return [...thrown, ...returned].filter((error) =>
    faultsAnArgument(project, error, error.kind === "call" ? error.args : [error]),
  );
}

const NAMES_A_SETTING =
  /\b(?:invalid|missing|empty|unsupported) (?!argument|value|input|error|response|state|data)[a-z]{3}|\w{3} (?:must be|is required)\b/;

/** Go words a complaint once, in an exported value that its checks return. */
function sentinelComplaints(code: Code): Node[] {
  if (code.language !== "go") return [];
  const isComplaint = (value: Node) => NAMES_A_SETTING.test(messageOf(value));
  return code.all("binding").filter(({ name, value }) => /^Err[A-Z]/.test(name) && value && isComplaint(value));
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

const FAILING_WORDS = [
  ...["throw", "raise", "error", "Err(", "panic(", "bail!"],
  ...["require", "check", "precondition", "assert", "invariant", "Validate."],
];
/** A file with such a check has a complaint in a string, or calls something that words one itself. */
const MAY_COMPLAIN =
  /["'`][^"\n]{0,100}\b(?:[iI]nvalid|[uU]n(?:known|supported|recognized)|[iI]llegal|[mM]issing|must|should|required|[eE]xpected|[cC]an(?:not|'t)|null|nil|empty|negative|[wW]rong|[bB]ad|than|not (?:exist|an?|provided|specified|supported|valid|allowed))\b|(?:Value|Type|Range|Argument\w{0,12}|Validation)(?:Error|Exception)|invalid_argument|nameof\(|ThrowIf|\b(?:require(?:No[nt]Null)?|check(?:Argument|NotNull)|precondition|notNull|notEmpty|hasText|isTrue|ensure!?|invariant)\([^"'\n]|assert(?:_eq)?!/;

export const validatesArguments: FactDetector = {
  id: "library.validates-arguments",
  detect: (project, { files, language }) =>
    searchCode(project, {
      // C checks its arguments in its sources, and its headers only declare.
      files:
        language === "c"
          ? files.filter((path) => !path.endsWith(".h") || project.mentions(path, ["_IMPLEMENTATION"]))
          : files,
      triggers: FAILING_WORDS,
      pattern: MAY_COMPLAIN,
      limit: 1,
      find: (code) => [
        ...code.all("call").filter(namesArgument),
        ...argumentErrors(project, code),
        ...raisedMessages(code),
        ...rustMessages(code),
        ...cataloguedMessages(code),
        ...faultedArguments(project, code),
        ...sentinelComplaints(code),
      ],
    }),
};
