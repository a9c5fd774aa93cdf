import { blockAround } from "../../cli/errors/diagnostics.ts";
import type { Cli } from "../../commands/inventory.ts";
import { collectEffect, type Exit, exits, type Site } from "../../effects/index.ts";
import {
  citeEach,
  collectCode,
  conditionsOf,
  counted,
  dotted,
  enclosing,
  type Node,
  nameOf,
  type Project,
  parentOf,
  within,
  wordsOf,
} from "../../kit/index.ts";
import { commonest } from "../inventory.ts";
import type { Observation, Problem, SignalDetector } from "../observation.ts";
import { habitsOf } from "../parsers.ts";

const MISUSE_TEXT =
  /\busage\b|\b(?:unknown|unrecogni[sz]ed|invalid|missing|unexpected|too many|too few) (?:required )?(?:sub)?(?:option|flag|argument|command|operand)|--help\b/i;
const MISUSE_NAME =
  /\b(?:usage|misuse|(?:print|show|output) help|flag error|parser error|(?:bad|invalid) (?:args?|arguments?|options?))\b/;
/** With one of these the program, not its parser, chooses the status of a wrong call. */
const OWN_STATUS = [
  "exitOverride",
  "exit_on_error",
  "standalone_mode",
  "try_parse",
  "try_get_matches",
  "ContinueOnError",
  "exitCodeOnInvalidInput",
  "exitProcess(false",
  "def error(",
];
/** An error that carries its own status, which the parser then exits with. */
const STATUS_IN_ERROR = ["cli.NewExitError(", "cli.Exit(", "ExitCoder"];
const STATUS_WORD = /\b(?:exit|ex|status|code|rc)\b/;
const GENERAL_FAILURE = 1;

type Ending = Site<Exit> & { status: number };

/** The statement of an exit, and the two before it, show why the process ends. */
function isMisuse({ node, argument }: Site<Exit>): boolean {
  const parent = parentOf(node);
  const statement = parent?.kind === "jump" ? parent : node;
  const siblings = blockAround(statement);
  const position = siblings.indexOf(statement);
  const before = siblings
    .slice(Math.max(0, position - 2), Math.max(0, position))
    .filter(({ kind }) => kind === "call" || kind === "operation");
  const near = [...before, node];
  const named = [
    ...within(near, "call"),
    ...within(near, "name"),
    ...(argument ? [argument] : []),
    ...conditionsOf(node).slice(0, 1),
  ];
  return (
    within(near, "string").some(({ value }) => MISUSE_TEXT.test(value)) ||
    named.some((part) => MISUSE_NAME.test(wordsOf(dotted(part)))) ||
    MISUSE_NAME.test(wordsOf(enclosing(node, "function")?.name ?? ""))
  );
}

/** An exit that handles an error, and so can't be taken for a check of the arguments. */
function isFailure({ node }: Site<Exit>): boolean {
  const testsError = conditionsOf(node).some((condition) =>
    within(condition, "name").some(({ name }) => /^err$/i.test(name)),
  );
  const arm = enclosing(node, "case");
  return testsError || (arm !== undefined && parentOf(arm)?.kind === "try");
}

/** A constant such as `EXIT_USAGE = 2`, or a `misuse: 2` among the statuses, for a program that computes its status. */
function namedMisuseStatus(project: Project, { program }: Cli): Node | undefined {
  const isStatus = (node: Node & { value?: Node }) => {
    const { value } = node;
    if (value?.kind !== "literal" || typeof value.value !== "number" || value.value <= GENERAL_FAILURE) return false;
    const owner = enclosing(node, "binding") ?? enclosing(node, "class");
    return MISUSE_NAME.test(wordsOf(nameOf(node))) && STATUS_WORD.test(wordsOf(`${nameOf(owner)} ${nameOf(node)}`));
  };
  const search = { files: program.files, triggers: ["usage", "misuse", "invalid_arg", "invalidarg"], limit: 1 };
  return collectCode(project, {
    ...search,
    find: (code) => [...code.all("binding"), ...code.all("field")].filter(isStatus),
  }).hits[0];
}

function mixedMisuse(project: Project, { node, status }: Ending, house: number): Problem {
  const at = project.cite(node);
  const after = at.excerpt.replace(`(${status})`, `(${house})`);
  const note = `misuse exits ${status} here and ${house} elsewhere`;
  return { kind: "mixed-misuse", at, note, ...(after !== at.excerpt && { before: at.excerpt, after }) };
}

export const exitStatuses: SignalDetector = {
  id: "EFF-4",
  observe(project, cli): Observation {
    const { files } = cli.program;
    const { hits, gap } = collectEffect(project, exits, { files, keep: ({ status }) => status !== 0 });
    const endings = hits.filter((exit): exit is Ending => exit.status !== undefined);
    const misuses = endings.filter(isMisuse);
    const others = endings.filter((exit) => !misuses.includes(exit));
    const isOverridden = files.some(
      (path) =>
        project.mentions(path, OWN_STATUS) || (project.mentions(path, ["yargs"]) && project.mentions(path, [".fail("])),
    );
    const byParser = isOverridden ? undefined : habitsOf(cli).misuseStatus;
    const house = byParser ?? Number(commonest(misuses, ({ status }) => String(status)) ?? Number.NaN);
    if (Number.isNaN(house)) return withoutMisuseExit(project, cli, hits, gap);

    const source = byParser === undefined ? "misuse exits" : `${cli.parser} ends misuse with`;
    const shared = others.filter((exit) => exit.status === house && (house === GENERAL_FAILURE || isFailure(exit)));
    const mixed = misuses.filter(({ status }) => status !== house);
    const faulty = new Set([...shared, ...mixed]);
    // A status of 1 is also that of any uncaught error.
    const isDistinct = house !== GENERAL_FAILURE;
    const sound = [
      ...endings.filter((exit) => !faulty.has(exit)).map(({ node }) => node),
      ...(byParser ? cli.commands.slice(0, 1).map(({ node }) => node) : []),
    ];
    return {
      sound: isDistinct || others.length > 0 ? citeEach(project, sound) : [],
      problems: [
        ...shared.map((exit) => ({
          kind: "shared-status",
          at: project.cite(exit.node),
          note: `exits ${house}, as misuse does`,
        })),
        ...mixed.map((exit) => mixedMisuse(project, exit, house)),
      ],
      detail: `${source} ${house}; ${counted(endings.length, "failing exit")} inspected`,
      gap,
    };
  },
};

/** The parser hands a wrong call back as an error, and no exit is seen to handle one apart. */
function withoutMisuseExit(project: Project, cli: Cli, endings: Site<Exit>[], gap: Observation["gap"]): Observation {
  const named = namedMisuseStatus(project, cli);
  if (named) return { sound: [project.cite(named)], problems: [], detail: "misuse has a status of its own", gap };
  const carriesStatus = cli.program.files.some((path) => project.mentions(path, STATUS_IN_ERROR));
  const isOneStatus =
    !carriesStatus &&
    /^(?:cobra|urfave)/.test(cli.parser) &&
    !gap &&
    endings.every(({ status }) => status === GENERAL_FAILURE);
  const note = `exits ${GENERAL_FAILURE}, the only failure status`;
  return {
    sound: [],
    problems: isOneStatus ? endings.map(({ node }) => ({ kind: "shared-status", at: project.cite(node), note })) : [],
    detail:
      isOneStatus && endings.length > 0
        ? `${counted(endings.length, "failing exit")} inspected`
        : "the status of misuse is decided at run time",
  };
}
