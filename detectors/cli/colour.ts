import { collectEffect, environmentReads, terminalChecks } from "../effects/index.ts";
import {
  absent,
  type CallNode,
  type Code,
  codeOf,
  collectCode,
  conditionsOf,
  type Fact,
  fieldOf,
  importsAny,
  memo,
  type Node,
  nameOf,
  type Project,
  present,
  unknown,
} from "../kit/index.ts";
import { citeAll, citeStart, programFact } from "./fact.ts";
import { visibleOptions } from "./options.ts";

/** These turn colour off by themselves when the output is no terminal, and under NO_COLOR or a flag of their own. */
const SELF_CHECKING = `chalk picocolors kleur colorette yoctocolors ansis supports-color @colors/colors consola
  github.com/fatih/color github.com/charmbracelet/lipgloss charm.land/lipgloss github.com/muesli/termenv github.com/gookit/color
  rich colored anstream console Spectre.Console com.github.ajalt.mordant org.fusesource.jansi pastel rainbow Rainbow`.split(
  /\s+/,
);
/** These write escape codes wherever they are told to. */
const UNCHECKED =
  `ansi-colors ansi-styles github.com/mgutz/ansi github.com/logrusorgru/aurora termcolor blessed pygments.formatters.terminal
  ansi_term nu_ansi_term owo_colors yansi crossterm::style colorize term/ansicolor`.split(/\s+/);

/** Colorama's constants are plain escape codes, which only these take out of piped output. */
const STRIPS_COLORAMA = ["init(", "AnsiToWin32", "click.echo"];

const TRIGGERS =
  "color colour chalk kleur ansi rich lipgloss termenv console pastel rainbow aurora \\033 x1b u001b \\e[ u{1b}[".split(
    " ",
  );
const LIKELY =
  /(?:033|x1b|u001b|\\e|u\{1b\})["[]|chalk|colou?r(?:s|ed|ette|ama|ize|")|termcolor|kleur|ansi|\brich\b|lipgloss|termenv|use console|Spectre|mordant|pastel|rainbow|aurora|consola/i;
const COLOUR_WORDS = ["color", "colour"];
const STYLE_WORDS = [...COLOUR_WORDS, "ansi", "style"];
const ESCAPE = String.fromCharCode(27);
const COLOUR_CODE = /^\[(?:[\d;]{1,20}|%[sd]|\{\w{0,20}\})m/;

export interface Colour {
  uses: Node[];
  /** The uses that nothing turns off unless the program does. */
  uncheckedUses: Node[];
  terminalChecks: Node[];
  /** Reads of NO_COLOR, and libraries that honour it. */
  offSwitches: Node[];
  gap: Fact | undefined;
}

/** `new Chalk({ level: 3 })` paints whatever the output is. */
function forcesChalk(call: CallNode): boolean {
  const [settings] = call.args;
  const level = nameOf(call) === "Chalk" && settings?.kind === "object" ? fieldOf(settings, "level") : undefined;
  return level?.kind === "literal" && Boolean(level.value) && conditionsOf(call).length === 0;
}

function hasColourCode(text: string): boolean {
  const [, ...afterEscapes] = text.includes(ESCAPE) ? text.split(ESCAPE) : [];
  return afterEscapes.some((rest) => COLOUR_CODE.test(rest));
}

function usesIn(project: Project, files: readonly string[], code: Code): { node: Node; checksItself: boolean }[] {
  const isEscapeAlone = (text: string) =>
    (text === ESCAPE || text === `${ESCAPE}[`) && project.mentions(code.path, COLOUR_WORDS);
  const forced = code.all("call").find(forcesChalk);
  if (forced) return [{ node: forced, checksItself: false }];
  const colorama = importsAny(code, "colorama");
  const isStripped = colorama && files.some((path) => project.mentions(path, STRIPS_COLORAMA));
  const checked = importsAny(code, ...SELF_CHECKING) ?? (isStripped ? colorama : undefined);
  const unchecked =
    importsAny(code, ...UNCHECKED) ??
    (isStripped ? undefined : colorama) ??
    code.all("string").find(({ value }) => hasColourCode(value) || isEscapeAlone(value));
  return [
    ...(checked ? [{ node: checked, checksItself: true }] : []),
    ...(unchecked ? [{ node: unchecked, checksItself: false }] : []),
  ];
}

/** How far a node is from the nearest line that speaks of colour. */
function linesFromColour(project: Project, node: Node): number {
  const lines = project.text(codeOf(node).path)?.split("\n") ?? [];
  const near = (distance: number) =>
    [-distance, distance].some((step) => /colou?r/i.test(lines[node.line - 1 + step] ?? ""));
  return [0, 1, 2, 3, 4, 5, 6, 7, 8].find(near) ?? 9;
}

const known = () => new Map<readonly string[], Colour>();

/** How some files colour their output, and what turns that off. */
export function colourOf(project: Project, files: readonly string[]): Colour {
  return memo(project.get(known), files, () => {
    const { hits, gap } = collectCode(project, {
      files,
      triggers: TRIGGERS,
      pattern: LIKELY,
      find: (code) => usesIn(project, files, code),
    });
    const painting = new Set(hits.map(({ node }) => codeOf(node).path));
    const colouredFiles = files.filter(
      (path) => painting.has(path) || project.mentions(path, hits.length > 0 ? STYLE_WORDS : COLOUR_WORDS),
    );
    const checks = collectEffect(project, terminalChecks, {
      files: colouredFiles,
      keep: ({ stream }) => stream !== "stdin",
      limit: 40,
    });
    const distances = new Map<Node, number>();
    const distance = ({ node }: { node: Node }) => memo(distances, node, () => linesFromColour(project, node));
    checks.hits.sort((a, b) => distance(a) - distance(b));
    const switches = collectEffect(project, environmentReads, {
      files,
      triggers: ["NO_COLOR", "NOCOLOR", "CLICOLOR"],
      keep: ({ name = "" }) => /NO_?COLOR|CLICOLOR$/.test(name),
    });
    const nodes = (sites: { node: Node }[]) => sites.map(({ node }) => node);
    return {
      uses: nodes(hits),
      uncheckedUses: nodes(hits.filter(({ checksItself }) => !checksItself)),
      terminalChecks: nodes(checks.hits),
      offSwitches: nodes([...switches.hits, ...hits.filter(({ checksItself }) => checksItself)]),
      gap,
    };
  });
}

/** Parsers whose own output functions drop colour in a pipe. */
const CHECKING_PARSER = /symfony|picocli|thor|click|typer/i;
const COLOUR_OPTION = /^--(?:no-)?colou?r$/;

export const colourFollowsTerminal = programFact("cli.colour-follows-terminal", (project, cli) => {
  const { uses, uncheckedUses, terminalChecks: checks, gap } = colourOf(project, cli.program.files);
  const checkedUses = uses.filter((use) => !uncheckedUses.includes(use));
  const needsCheck = uses.length === 0 || uncheckedUses.length > 0;
  if (needsCheck && checks.length > 0) return present(citeAll(project, checks));
  if (checkedUses.length > 0) return present(citeAll(project, checkedUses), "its colour library checks");
  if (uses.length > 0) return gap ?? absent(undefined, citeAll(project, uses));

  if (CHECKING_PARSER.test(cli.parser)) return present(citeStart(project, cli), `${cli.parser} checks`);
  const choice = visibleOptions(cli).filter(({ long = "" }) => COLOUR_OPTION.test(long));
  if (choice.length === 0) return gap ?? present(citeStart(project, cli), "it uses none");
  return unknown(
    "it has a colour option, but its colouring could not be followed",
    "check its piped output for escape codes",
    citeAll(project, choice),
  );
});
