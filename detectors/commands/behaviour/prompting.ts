import { isNoInput } from "../../cli/options.ts";
import { collectEffect, prompts } from "../../effects/index.ts";
import {
  type Code,
  collectCode,
  type Fact,
  type Findings,
  importsAny,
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

const HELPER_NAME = /prompt|confirm|^ask|select|input|password|token|editor|yes_?no/i;
const known = () => new Map<Cli, Findings<GuardedPrompt>>();

const PROMPT_LIBRARIES =
  `inquirer @inquirer enquirer prompts @clack/prompts questionary InquirerPy PyInquirer dialoguer inquire
  github.com/AlecAivazis/survey github.com/manifoldco/promptui github.com/charmbracelet/huh tty-prompt highline Sharprompt`.split(
    /\s+/,
  );

/** A prompt library is imported, although no prompt was recognised. */
function unseenPrompts(project: Project, files: readonly string[]): Fact | undefined {
  const imports = (code: Code) => [importsAny(code, ...PROMPT_LIBRARIES) ?? []].flat();
  const [found] = collectCode(project, { files, triggers: PROMPT_LIBRARIES, limit: 1, find: imports }).hits;
  return (
    found &&
    unknown(`it imports ${found.module}, but its prompts could not be followed`, "check each prompt by reading it", [
      project.cite(found),
    ])
  );
}

const NO_INPUT_FLAGS = ["--non-interactive", "--no-input", "--no-interaction", "--no-prompt"];

/** The program's own no-input option, or one declared on a parser that the inventory didn't reach. */
function noInputSwitch(project: Project, { commands, program }: Cli): Node | undefined {
  const listed = commands.flatMap(({ options }) => options).find(isNoInput);
  if (listed) return commands[0]?.options.includes(listed) ? listed.node : undefined;
  const declares = (flag: StringNode) =>
    NO_INPUT_FLAGS.includes(flag.value) && /^(?:add_argument|add_option|option)$/.test(nameOf(parentOf(flag)));
  const find = (code: Code) => code.all("string").filter(declares);
  return collectCode(project, { files: program.files, triggers: NO_INPUT_FLAGS, limit: 1, find }).hits[0];
}

/** Every place where a program asks something. A prompting helper is listed at its calls, not in itself. */
export function allPrompts(project: Project, cli: Cli): Findings<GuardedPrompt> {
  return memo(project.get(known), cli, () => {
    const { files } = cli.program;
    const { hits, gap } = collectEffect(project, prompts, { files });
    const wrapped = new Set(hits.map(({ inner }) => inner));
    const isInHelper = (node: Node) => {
      const owner = namedFunctionOf(node);
      if (!owner || !(wrapped.has(node) || HELPER_NAME.test(callableName(owner)))) return false;
      const callers = callersOf(project, files, owner);
      return callers.length > 0 && callers.some((call) => call !== node && prompts.of(project, call));
    };
    // A switch for the whole program is often honoured far from the prompts, by a setting or a subclass.
    const noInput = hits.length > 0 ? noInputSwitch(project, cli) : undefined;
    const guarded = hits
      .filter(({ node }) => !isInHelper(node))
      .map((site) => guardPrompt(project, files, site))
      .map(
        (prompt): GuardedPrompt =>
          noInput && canHang(prompt) ? { ...prompt, guard: { kind: "no-input", node: noInput } } : prompt,
      );
    return { hits: guarded, gap: gap ?? (hits.length === 0 ? unseenPrompts(project, files) : undefined) };
  });
}

/** It can wait for an answer although no terminal is attached. */
export const canHang = ({ guard }: GuardedPrompt): boolean => !guard || guard.kind === "argument";
