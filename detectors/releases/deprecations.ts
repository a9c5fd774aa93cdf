import { clis } from "../commands/clis.ts";
import {
  type AssignNode,
  ancestorsOf,
  type BindingNode,
  type CallNode,
  type ClassNode,
  type Code,
  dotted,
  type Evidence,
  type FactDetector,
  type FunctionNode,
  familyOf,
  firstOf,
  heldBy,
  type Node,
  nameOf,
  type Project,
  presentIf,
  type StringNode,
  searchCode,
  within,
} from "../kit/index.ts";

const MARK = /^(?:deprecated?\w{0,30}|Deprecated(?:SinceKotlin)?|Obsolete(?:Attribute)?)$/;
const LONGEST_DOC = 40;
const DOC_TAG = /@deprecated\b|^[ \t]*Deprecated:|\.\. deprecated::/m;
const WARNS =
  /^(?:warn\w{0,12}|log_?warn\w{0,3}|emitWarning|trigger_error|e?print\w{0,4}|fprint\w{0,2}|puts|s?echo|WriteLine|notice|qWarning|\w{1,12}_?warn(?:ing)?f?)$/i;
const DEPRECATES =
  /^_{0,2}(?:(?:mark|warn|log|emit|trigger|show|print|issue|report|notify|set|add|rb_warn|gem)_?(?:shorthand|flag|as|option|for|about|if|of)?_?deprecat\w{1,20}|deprecat(?:e|ed|ion)(?:_?(?:warn\w{0,3}|notice|message|option|method|constant|alias|flag|function|arg(?:ument)?|cmd|command|param(?:eter)?|attr(?:ibute)?|property|setting|config|key|field|feature))?)$/i;
const NAMES_DEPRECATED =
  /(?:^|\s)(?:['"`]?(?:--?\w{1,40}|\w{1,40}[_-]\w)[\w.-]{0,80}['"`]?|(?:option|flag|setting|command|endpoint|parameter|variable|field|key|syntax|format)s?|['"`][^'"`\s]{1,60}['"`]) (?:is|are|has been|have been|was) (?:now )?deprecated\b/;
/** Only the owner of a thing can promise its end, or send users from one option to another. */
const PROMISES_REMOVAL =
  /\bdeprecated,? and (?:will|may) (?:\w{1,12} )?be (?:removed|dropped)\b|^--[\w-]{1,60}[ =]\S{1,40} is deprecated\b/;
const ADVISES = /\b(?:since|removed|future|please|instead|use|favou?r|replaced|migrate|switch to)\b/i;
const INSPECTS = /contains|includes|match|filter(?:warnings)?$|ignore|suppress|starts_?with|prefix|index|equal/i;
/** A linter's messages are about other people's code. */
const LINT_RULES = /(?:^|\/)(?:rules?|cops?|check(?:er)?s|lints|linters|sniffs|analyzers)\//i;
const HOLDS_A_MESSAGE = new Set(["binding", "assign", "field", "jump", "template", "if"]);
const JOINS_TEXT = new Set(["+", "%"]);
const HEADER = /^(?:Deprecation|Sunset)$/i;
const SETS_A_HEADER = /^(?:set|add|append|insert|put|header|setHeader|addHeader|withHeader|set_header)$/i;
const WARNING_CLASS = /Deprecat\w{0,10}Warning|E_USER_DEPRECATED|RemovedIn\w{1,30}Warning/;
/** The words of a message that would fit any deprecation. */
const STOCK_WORDS =
  /\b(?:deprecat\w*|is|are|has|have|been|was|and|will|be|removed|in|a|an|the|this|near|next|future|release|version|v|since|of|as|use|please|instead|favou?r|method|function|option|argument|command|flag|parameter|property|warning|it|for|s)\b|%\w|[^a-z]/gi;
/** Declarations that mirror a platform's API repeat its deprecations. */
const BINDINGS = /(?:^|[/.])(?:native\w{0,20}|interop|pinvoke|win32\w{0,20}|winapi|bindings?)[/.]/i;
const C_MARK =
  /^(?!\s*(?:#|\/[/*]|\*)).{0,200}(?:\[\[deprecated|__attribute__ ?\(\(_{0,2}deprecated|__declspec\(deprecated|\b[A-Z][A-Z\d_]{0,30}_DEPRECATED(?:_(?:X|FOR|MSG|SINCE|IN\w{0,12}))?(?:\(| +\w|;))/;
/** Projects declare these again only to keep their own code from calling them. */
const BANNED_FROM_LIBC = /[ *](?:v?sprintf|strn?cpy|strn?cat|strtok|strdup|gets|[mc]alloc|realloc|free) ?\(/;

/** Most files that have the word only silence a warning about someone else's API. */
const MAY_DEPRECATE =
  /deprecat(?<!(?:Suppress(?:Warnings)?\(\{?"|allow\(|-W(?:no-)?|\/no-|noinspection |TODO: |disable[:=] ?)deprecat)|Obsolete|Sunset|RemovedIn/i;

function markOf(declaration: FunctionNode | ClassNode | BindingNode): Node | undefined {
  const { annotations = [], modifiers = [], doc = "" } = declaration;
  if (modifiers.includes("override") || annotations.some((annotation) => nameOf(annotation) === "Override"))
    return undefined;
  // Swift code also uses a bare `deprecated` to silence warnings about the system's API.
  const isDeprecatedInSwift = (call: CallNode) =>
    nameOf(call) === "available" &&
    call.args.some(({ kind }) => kind === "field") &&
    call.args.some((arg) => nameOf(arg) === "deprecated");
  return (
    annotations.find((call) => MARK.test(nameOf(call)) || isDeprecatedInSwift(call)) ??
    (DOC_TAG.test(doc) ? declaration : undefined)
  );
}

const namesItsSubject = (message: string) => message.replace(STOCK_WORDS, "").length > 2;

/** A helper's own warning deprecates nothing until something calls the helper. */
function isAboutSomething(call: CallNode, message: string): boolean {
  const functions = ancestorsOf(call).filter((node) => node.kind === "function");
  const parameters = new Set(functions.flatMap((outer) => outer.parameters.map(({ name }) => name)));
  const isParameterised = within(call.args, "name").some(({ name }) => parameters.has(name) || name === "this");
  const isInHelper = functions.some(({ name = "" }) => /deprecat/i.test(name));
  return namesItsSubject(message) ? !(isInHelper && isParameterised) : !isParameterised && !isInHelper;
}

function deprecatesAtRunTime(project: Project, call: CallNode): boolean {
  const name = nameOf(call);
  if (call.flavor === "annotation") return false;
  if (SETS_A_HEADER.test(name))
    return call.args.length > 1 && call.args[0]?.kind === "string" && HEADER.test(call.args[0].value);
  const isHelper = DEPRECATES.test(name) || /deprecat(?:ion|or)(?:\(\))?\.warn$/i.test(dotted(call.callee));
  if (!isHelper && !WARNS.test(name)) return false;
  const values = call.args.map((arg) => (arg.kind === "name" ? heldBy(project, arg) : arg));
  const message = within(
    values.filter(({ kind }) => kind !== "function" && kind !== "class"),
    "string",
  )
    .map(({ value }) => value)
    .join(" ");
  if (isHelper) return /\w/.test(message) && isAboutSomething(call, message);
  const hasClass = [...within(call.args, "name"), ...within(call.args, "member")].some((node) =>
    WARNING_CLASS.test(node.name),
  );
  return (hasClass || /\bdeprecat(?:e[ds]|ion)/i.test(message)) && isAboutSomething(call, message);
}

/** A message for users that names a setting or option and says what to do about it, wherever it is sent. */
function isNotice(text: StringNode): boolean {
  const { value } = text;
  if (!value.includes("deprecated") || !ADVISES.test(value)) return false;
  const isPromise = PROMISES_REMOVAL.test(value) && namesItsSubject(value);
  if (!isPromise && !NAMES_DEPRECATED.test(value)) return false;
  const parent = ancestorsOf(text).find((outer) => outer.kind !== "operation" || !JOINS_TEXT.has(outer.operator));
  return parent?.kind === "call" ? !INSPECTS.test(nameOf(parent)) : HOLDS_A_MESSAGE.has(parent?.kind ?? "");
}

/** `deprecated=True` on a route or option, or cobra's `Deprecated: "…"`. */
function isFlagged({ name, value }: { name: string; value: Node }): boolean {
  if (name !== "deprecated" && name !== "Deprecated") return false;
  return value.kind === "literal"
    ? value.value === true
    : value.kind === "string" && /\buse\b|instead|remov/i.test(value.value);
}

const assignsHeader = ({ target }: AssignNode) =>
  target.kind === "index" &&
  target.index.kind === "string" &&
  HEADER.test(target.index.value) &&
  /header|response/i.test(dotted(target));

function deprecationsIn(project: Project, code: Code): (Node | Evidence)[] {
  const declarations = [...code.all("function"), ...code.all("class"), ...code.all("binding")];
  const marks = declarations
    .flatMap((declaration) => markOf(declaration) ?? [])
    .map((node) => citeMark(project, code, node));
  const cLines = familyOf(code.language) === "c" ? (project.text(code.path) ?? "").split("\n") : [];
  const macros = cLines.flatMap((line, index) =>
    C_MARK.test(line) && !line.endsWith("\\") ? [project.citeLine(code.path, index + 1)] : [],
  );
  const found = [
    ...code.all("call").filter((call) => deprecatesAtRunTime(project, call)),
    ...marks,
    ...macros,
    ...code.all("field").filter(isFlagged),
    ...code.all("assign").filter(assignsHeader),
    ...(LINT_RULES.test(code.path) ? [] : code.all("string").filter(isNotice)),
  ];
  return found.filter(({ line }) => !BANNED_FROM_LIBC.test(cLines[line - 1] ?? ""));
}

/** A doc tag stands a few lines from the declaration that carries it. */
function citeMark(project: Project, code: Code, node: Node): Evidence {
  if (node.kind === "call") return project.cite(node);
  const lines = project.text(code.path)?.split("\n") ?? [];
  const step = code.language === "python" ? 1 : -1;
  for (let line = node.line; Math.abs(line - node.line) < LONGEST_DOC; line += step) {
    if (/@deprecated|Deprecated:|deprecated::/.test(lines[line - 1] ?? "")) return project.citeLine(code.path, line);
  }
  return project.cite(node);
}

function deprecatedOptions(project: Project): Evidence[] {
  const commands = project.get(clis).flatMap((cli) => cli.commands);
  const items = [...commands, ...commands.flatMap(({ options }) => options)];
  return items
    .filter(({ deprecated }) => deprecated)
    .slice(0, 3)
    .map(({ node }) => project.cite(node));
}

export const deprecates: FactDetector = {
  id: "releases.deprecates",
  detect: (project, surface) =>
    firstOf(
      () =>
        searchCode(project, {
          files: surface.files.filter((path) => !BINDINGS.test(path)),
          triggers: ["deprecat", "Obsolete", "Sunset", "RemovedIn"],
          pattern: MAY_DEPRECATE,
          find: (code) => deprecationsIn(project, code),
          limit: 2,
        }),
      () => presentIf(deprecatedOptions(project)),
    ),
};
