import { isNoInput } from "../../cli/options.ts";
import { collectEffect, type Prompt, prompts, type Site } from "../../effects/index.ts";
import { isPicker } from "../../effects/pickers.ts";
import {
  type Code,
  collectCode,
  type Fact,
  type Findings,
  type FunctionNode,
  firstImportOf,
  memo,
  type Node,
  nameOf,
  type Project,
  parentOf,
  type StringNode,
  unknown,
} from "../../kit/index.ts";
import type { Cli } from "../inventory.ts";
import { callableName, callersOf, namedFunctionOf } from "./callers.ts";
import { type GuardedPrompt, guardPrompt } from "./guards.ts";

const HELPER_NAME = /prompt|confirm|^ask|select|input|password|token|editor|^question$|yes_?no/i;
/** Code that did not parse can hide a prompt only where it reads something. */
const READS_ANSWER =
  /\b(?:input|getpass|readpassphrase|scanf|getchar|read_?line|readln|prompt|confirm|ask|question) ?[(<]|\bstdin[).,]|\bcin ?(?:>>|[,.])|\bgets\b/i;
/** JavaScript has no way of its own to ask. */
const SCRIPT = /\.[cm]?[jt]sx?$/;
const SCRIPT_READERS = ["stdin", "readline", "prompt", "inquirer", "enquirer"];
const knownPrompts = () => new Map<Cli, Findings<GuardedPrompt>>();

const PROMPT_LIBRARIES =
  `inquirer @inquirer enquirer prompts @clack/prompts questionary InquirerPy PyInquirer dialoguer inquire
  github.com/AlecAivazis/survey github.com/manifoldco/promptui github.com/charmbracelet/huh tty-prompt highline Sharprompt`.split(
    /\s+/,
  );

/** A prompt library is imported, although no prompt was recognised. */
function unseenPrompts(project: Project, cli: Cli): Findings<GuardedPrompt> {
  const find = (code: Code) => firstImportOf(code, ...PROMPT_LIBRARIES);
  const [node] = collectCode(project, { files: cli.program.files, triggers: PROMPT_LIBRARIES, limit: 1, find }).hits;
  if (!node) return { hits: [], gap: undefined };
  const noInput = noInputSwitch(project, cli);
  if (noInput)
    return {
      hits: [{ node, asks: "input", guard: { kind: "no-input", node: noInput }, isConditional: true }],
      gap: undefined,
    };
  const reason = `it imports ${node.module}, but its prompts could not be followed`;
  return { hits: [], gap: unknown(reason, "check each prompt by reading it", [project.cite(node)]) };
}

const NO_INPUT_FLAGS = ["--non-interactive", "--no-input", "--no-interaction", "--no-prompt"];

/** A no-input option of the program or of most of its commands, or one declared on a parser that the inventory didn't reach. */
function noInputSwitch(project: Project, { commands, program }: Cli): Node | undefined {
  const offering = commands.filter(({ options }) => options.some(isNoInput));
  const isWide = offering[0] === commands[0] || offering.length * 2 >= commands.length - 1;
  if (offering[0]) return isWide ? offering[0].options.find(isNoInput)?.node : undefined;
  const declares = (flag: StringNode) =>
    NO_INPUT_FLAGS.includes(flag.value) && /^(?:add_argument|add_option|option)$/.test(nameOf(parentOf(flag)));
  const find = (code: Code) => code.all("string").filter(declares);
  return collectCode(project, { files: program.files, triggers: NO_INPUT_FLAGS, limit: 1, find }).hits[0];
}

/** A library's own `prompt` that its command never calls asks only when a user's code does. */
const isOfferedToScripts = (project: Project, { commands }: Cli, owner: FunctionNode) =>
  /^(?:question|prompt|ask|confirm)$/.test(callableName(owner)) &&
  commands.every(({ handlers }) => !handlers.includes(owner)) &&
  project.surface("library") !== undefined;

/** A picker that belongs to a mode named as interactive, which the caller chose. */
function isChosenPicker(project: Project, files: readonly string[], node: Node): boolean {
  const owner = node.kind === "call" && isPicker(project, node) ? namedFunctionOf(node) : undefined;
  if (!owner) return false;
  const isMode = (one?: FunctionNode) => /interactive/i.test(`${one?.receiver?.type} ${one?.name}`);
  const callers = isMode(owner) ? [owner] : callersOf(project, files, owner).map(namedFunctionOf);
  return callers.length > 0 && callers.every(isMode);
}

/** Whether a prompt is inside a helper whose calls count as prompts themselves. `wrapped` are those seen from a call. */
function isInHelper(project: Project, cli: Cli, node: Node, wrapped: Set<Node | undefined>): boolean {
  const owner = namedFunctionOf(node);
  if (!owner || !(wrapped.has(node) || HELPER_NAME.test(callableName(owner)))) return false;
  const callers = callersOf(project, cli.program.files, owner);
  if (callers.length === 0) return isOfferedToScripts(project, cli, owner);
  return callers.some((call) => call !== node && prompts.of(project, call));
}

/** The first place that went unread and could hold a prompt. */
function gapIn(project: Project, files: readonly string[]): Fact | undefined {
  const mayAsk = (path: string) =>
    !SCRIPT.test(path) || !project.isReadable(path) || project.mentions(path, SCRIPT_READERS);
  const search = { files: files.filter(mayAsk), triggers: prompts.triggers, pattern: READS_ANSWER, find: () => [] };
  return collectCode(project, search).gap;
}

/** Every place where a program asks something. A prompting helper is listed at its calls, not in itself. */
export function allPrompts(project: Project, cli: Cli): Findings<GuardedPrompt> {
  return memo(project.get(knownPrompts), cli, () => {
    const { files } = cli.program;
    const keep = ({ node, inner = node }: Site<Prompt>) => !isChosenPicker(project, files, inner);
    const { hits, gap: anyGap } = collectEffect(project, prompts, { files, keep });
    const gap = anyGap && gapIn(project, files);
    if (hits.length === 0) return gap ? { hits: [], gap } : unseenPrompts(project, cli);
    const wrapped = new Set(hits.map(({ inner }) => inner));
    // A switch for the whole program is often honoured far from the prompts, by a setting or a subclass.
    const noInput = noInputSwitch(project, cli);
    const guarded = (site: Site<Prompt>): GuardedPrompt => {
      const prompt = guardPrompt(project, files, site);
      if (!noInput || !(canHang(prompt) || prompt.endsRun)) return prompt;
      return { ...prompt, endsRun: false, guard: { kind: "no-input", node: noInput } };
    };
    return { hits: hits.filter(({ node }) => !isInHelper(project, cli, node, wrapped)).map(guarded), gap };
  });
}

/** It can wait for an answer although no terminal is attached. */
export const canHang = ({ guard }: GuardedPrompt): boolean => !guard || guard.kind === "argument";
