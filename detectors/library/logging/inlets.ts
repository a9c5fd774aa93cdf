import {
  type Code,
  enclosing,
  type Fact,
  fileNameOf,
  type Node,
  nameOf,
  originOf,
  type Project,
  parentOf,
  searchCode,
  within,
  wordsOf,
} from "../../kit/index.ts";
import { publicDeclarations } from "../declarations.ts";
import { isUnderMainGuard } from "../reach.ts";
import { LEVEL_METHOD } from "./statements.ts";

const SETS_LOGGER =
  /^(?:set|with) (?:default |custom |global )?(?:logger|log(?:ger|ging)? (?:handler|callback|func|function|cb))$/;

/** Where a caller hands the library a logger of a type that the library defines. */
function loggerInlets(code: Code): Node[] {
  return publicDeclarations(code).filter((one) => {
    if (one.kind === "function" && /^logger=?$/.test(one.name ?? "")) return one.parameters[0]?.name === "logger";
    if (one.kind === "function") return SETS_LOGGER.test(wordsOf(one.name ?? "").replace(/^\w+ (?=set)/, ""));
    const parent = parentOf(one);
    return (
      one.kind === "binding" &&
      /^logger$/i.test(one.name) &&
      parent?.kind === "class" &&
      (code.language === "go" || /(?:Options|Config\w{0,40}|Settings|Builder)$/.test(parent.name))
    );
  });
}

/** `options.logger ?? ownLogger` takes the caller's where there is one. */
const givenLoggers = (code: Code) =>
  code
    .all("member")
    .filter(({ name, object }) => name === "logger" && /^(?:opt(?:ion)?s|config)$/.test(nameOf(object)))
    .filter((read) => {
      const choice = parentOf(read);
      return (
        choice?.kind === "operation" && ["??", "||", "or"].includes(choice.operator) && choice.operands[0] === read
      );
    });

/** Code that captures or silences the logs of others gets their logger only to set it up. */
function isOnlySetUp(call: Node): boolean {
  const user = parentOf(call);
  const logsWith = (use: Node | undefined) =>
    use?.kind === "member" && (use.name === "log" || LEVEL_METHOD.test(use.name));
  if (user?.kind === "member") return !logsWith(user) && user.name !== "getChild";
  const local = user?.kind === "binding" ? user : user?.kind === "assign" ? user.target : undefined;
  if (!local || local.kind === "member" || local.kind === "index") return false;
  const uses = within(enclosing(call, "function") ?? [], "name").filter(
    (one) => one !== local && one.name === nameOf(local),
  );
  const isKept = (use: Node | undefined) => use?.kind === "jump" || use?.kind === "assign";
  return uses.length > 0 && !uses.map(parentOf).some((use) => logsWith(use) || isKept(use));
}

/** The project's own logging functions may hand their messages to a logger made here. */
const standardLoggers = (project: Project, code: Code) =>
  code
    .all("call")
    .filter(
      (call) =>
        nameOf(call) === "getLogger" &&
        call.args.length > 0 &&
        enclosing(call, "function") &&
        !isUnderMainGuard(call) &&
        !isOnlySetUp(call) &&
        !originOf(project, call).startsWith("#"),
    );

const WRAPPED_LOGGERS = ["pino", "winston", "bunyan", "log4js", "loglevel"];

/** Or to one that the module which defines them imports. */
const wrappedLoggers = (code: Code) =>
  /log/i.test(fileNameOf(code.path))
    ? code.all("import").filter(({ module, typeOnly }) => !typeOnly && WRAPPED_LOGGERS.includes(module))
    : [];

const MAY_HOLD_INLET = /logger|log(?:ging)?_?(?:handler|callback|func|cb)/i;

/** Where the library's own logging functions can be led to a logger that the caller gives or sets up. */
export function searchInlets(project: Project, files: string[]): Fact {
  const find = (code: Code) => [
    ...loggerInlets(code),
    ...givenLoggers(code),
    ...standardLoggers(project, code),
    ...wrappedLoggers(code),
  ];
  return searchCode(project, { files, triggers: ["log"], pattern: MAY_HOLD_INLET, find, limit: 1 });
}
