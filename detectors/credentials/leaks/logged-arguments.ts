import { secretArgumentsOf } from "../../commands/behaviour/secret-arguments.ts";
import { clis } from "../../commands/clis.ts";
import {
  type Code,
  codeOf,
  collectCode,
  dotted,
  enclosing,
  type Fact,
  heldBy,
  type Node,
  nameOf,
  type Project,
  parentOf,
  unknown,
} from "../../kit/index.ts";
import { secretKindOf } from "../names.ts";
import { statementsShowing } from "./statements.ts";

const TRIGGERS = [
  ...["parse_args", "parseArgs", "::parse(", "::from_args(", ".opts(", ".action(", "docopt"],
  ...["argv", "os.Args", "Environment.CommandLine", "GetCommandLineArgs"],
];
const SHOWN_WHOLE =
  /[({, ](?:args|opts|options|arguments|cli|flags|sys\.argv|process\.argv|os\.Args|ARGV|Environment\.CommandLine)[)}:,.]|GetCommandLineArgs|\.opts\(\)\)/;
const PARSES =
  /(?:\bparse_args|\bparseArgs|\bdocopt|\.opts|^(?:\w{0,30}(?:Cli|Args|Opts?|Options))\.(?:parse|from_args))\(\)$/;
const RAW_ARGUMENTS = /^(?:(?:sys|process)\.argv|os\.Args|ARGV|Environment\.(?:CommandLine|GetCommandLineArgs\(\)))$/;
const SELF_MASKING = /secret|sensitive|redact|mask/i;
const MAY_CARRY_ONE = /^(?:url|uri|headers?)$/i;

/** The options that commander hands to an action. */
function isActionOptions(part: Node): boolean {
  const handler = enclosing(part, "function");
  return (
    /^opt(?:ion)?s$/.test(dotted(part)) &&
    handler?.parameters.some(({ name }) => name === nameOf(part)) === true &&
    nameOf(parentOf(handler)) === "action"
  );
}

function isAllArguments(project: Project, part: Node): boolean {
  if (part.kind === "call" && nameOf(part) === "vars") return part.args.some((one) => isAllArguments(project, one));
  if (part.kind === "member" && part.name === "__dict__") return isAllArguments(project, part.object);
  if (RAW_ARGUMENTS.test(dotted(part)) || isActionOptions(part)) return true;
  return part.kind !== "member" && PARSES.test(dotted(part.kind === "name" ? heldBy(project, part) : part));
}

/** The credential is overwritten first, as in `args.password = "***"`. */
const isBlanked = (code: Code, statement: Node) =>
  code
    .all("assign")
    .some(
      ({ target, value, line }) =>
        line < statement.line &&
        target.kind === "member" &&
        secretKindOf(target.name) &&
        (value.kind === "string" || value.kind === "literal"),
    );

/** The statements that show every argument of a command that takes a credential as one. */
export function loggedArguments(project: Project, files: readonly string[]): { leaks: Node[]; doubt?: Fact } {
  if (!project.surface("cli")) return { leaks: [] };
  const secrets = project
    .get(clis)
    .flatMap(({ commands }) => commands.flatMap(secretArgumentsOf))
    .filter(({ node }) => files.includes(codeOf(node).path));
  if (secrets.length === 0) return { leaks: [] };
  const find = (code: Code) =>
    statementsShowing(project, code, (part) => isAllArguments(project, part)).filter((node) => !isBlanked(code, node));
  const { hits } = collectCode(project, { files, triggers: TRIGGERS, pattern: SHOWN_WHOLE, find });
  const fields = secrets.map(({ node }) => (node.kind === "binding" ? node : enclosing(node, "binding")));
  if (!hits[0] || fields.some((field) => !SELF_MASKING.test(field?.type ?? ""))) return { leaks: hits };
  const siblings = fields.flatMap((field) => (field && enclosing(field, "class")?.members) ?? []);
  const carrier = siblings.find((member) => MAY_CARRY_ONE.test(nameOf(member)));
  const doubt =
    carrier &&
    unknown(
      "all its arguments are logged, and a URL or header among them can carry a credential",
      "check that such an argument is masked, or log only the arguments that are safe",
      [project.cite(hits[0]), project.cite(carrier)],
    );
  return { leaks: [], doubt };
}
