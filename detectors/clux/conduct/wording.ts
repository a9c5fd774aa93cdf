import { errorMessages } from "../../cli/errors/diagnostics.ts";
import {
  type Code,
  codeOf,
  collectCode,
  counted,
  dotted,
  groupBy,
  type Node,
  type Project,
  textOf,
} from "../../kit/index.ts";
import { commonest, declaredOptions, inventoryGap, visibleCommands } from "../inventory.ts";
import type { Observation, SignalDetector } from "../observation.ts";

interface Text {
  text: string;
  node: Node;
}

/** One way in which texts can differ. `of` gives nothing where a text shows neither side. */
interface Habit {
  kind: string;
  of(text: string): string | undefined;
  rewrite(text: string, house: string): string;
}

const recased = (text: string, house: string) =>
  (house === "capital" ? text.charAt(0).toUpperCase() : text.charAt(0).toLowerCase()) + text.slice(1);
const caseOf = (word: string) => (/^[A-Z]/.test(word) ? "capital" : "lower case");

/** Names keep their case wherever they stand, so only an ordinary word shows the habit. */
const PLAIN_WORD = /^[A-Za-z][a-z']{0,30}(?= |$)/;
const NAME =
  /^(?:git|npm|npx|pnpm|yarn|pip|jq|go|python|node|java|rust|docker|kubernetes|linux|windows|unix|markdown|unicode|ssh|https?|json|yaml)\b/i;
const firstLetter: Habit = {
  kind: "first-letter",
  of: (text) => (PLAIN_WORD.test(text) && !NAME.test(text) ? caseOf(text) : undefined),
  rewrite: recased,
};

const finalStop: Habit = {
  kind: "final-stop",
  // Several sentences need their stops, and a text that ends in a bracket or code shows nothing.
  of: (text) =>
    /[.!?] |\n/.test(text) || !/ [a-z]{1,30}\.?$/i.test(text) || /\betc\.$/.test(text)
      ? undefined
      : text.endsWith(".")
        ? "stop"
        : "no stop",
  rewrite: (text, house) => (house === "stop" ? `${text}.` : text.slice(0, -1)),
};

const LABEL = /^(?:\[error\]:?|error[:!])/i;
const label: Habit = {
  kind: "other-label",
  of: (text) => LABEL.exec(text)?.[0],
  rewrite: (text, house) => text.replace(LABEL, house),
};

const ERROR_OPENER =
  /^(?:failed|could|couldn't|cannot|can't|unable|invalid|no|missing|unknown|unsupported|unexpected|expected|the|this|you|please|not|only|must) /i;
const opener: Habit = {
  kind: "first-letter",
  of: (text) => (ERROR_OPENER.test(text) && PLAIN_WORD.test(text) ? caseOf(text) : undefined),
  rewrite: recased,
};

/** Each group of texts is held to its own commonest habits. */
function compare(project: Project, groups: Text[][], habits: Habit[], noun: string): Observation {
  const observation: Observation = { sound: [], problems: [] };
  for (const texts of groups) {
    const shared = habits.filter((habit) => texts.filter(({ text }) => habit.of(text)).length > 1);
    const houses = shared.map((habit) => ({ habit, house: commonest(texts, ({ text }) => habit.of(text)) ?? "" }));
    for (const { text, node } of texts.filter(({ text }) => shared.some((habit) => habit.of(text)))) {
      const broken = houses.filter(({ habit, house }) => (habit.of(text) ?? house) !== house);
      const at = project.cite(node);
      const after = broken.reduce((rewritten, { habit, house }) => habit.rewrite(rewritten, house), text);
      if (broken[0]) observation.problems.push({ kind: broken[0].habit.kind, at, before: text, after });
      else observation.sound.push(at);
    }
  }
  const count = observation.sound.length + observation.problems.length;
  return {
    ...observation,
    detail: count > 0 ? `${counted(count, noun)} compared` : `fewer than two ${noun}s can be compared`,
  };
}

export const helpStyle: SignalDetector = {
  id: "PLS-1",
  observe(project, cli) {
    const name = `${cli.program.name.toLowerCase()} `;
    const textsOf = (items: { help?: string; node: Node; long?: string }[]) =>
      items.flatMap(({ help = "", node, long }) =>
        long === "--help" || long === "--version" || help.toLowerCase().startsWith(name)
          ? []
          : { text: help.trim(), node },
      );
    const commands = visibleCommands(cli).filter(({ path }) => path.length > 0);
    const groups = [textsOf(commands), textsOf(declaredOptions(cli).map(({ option }) => option))];
    // clap drops the final stop of a doc comment.
    const habits = /^clap|^structopt/.test(cli.parser) ? [firstLetter] : [firstLetter, finalStop];
    return { ...compare(project, groups, habits, "help text"), gap: inventoryGap(cli) };
  },
};

const MAKES_ERROR = /^(?:errors\.New|fmt\.Errorf|(?:anyhow\.|eyre\.)?(?:bail|anyhow|eyre))$/;
const RAISES = ["throw", "raise", "Errorf", "errors.New", "bail!", "anyhow!", "eyre!"];

/** The messages of errors that the code makes, for something above it to print. */
function raisedIn(project: Project, code: Code): Text[] {
  const thrown = code
    .all("jump")
    .flatMap(({ flavor, value }) => (flavor === "throw" && value?.kind === "call" ? value : []));
  const made = code.all("call").filter(({ callee }) => MAKES_ERROR.test(dotted(callee)));
  return [...thrown, ...made].flatMap(({ args: [first] }) =>
    first?.kind === "string" || first?.kind === "template" ? { text: textOf(project, first).trim(), node: first } : [],
  );
}

export const errorShape: SignalDetector = {
  id: "PLS-2",
  observe(project, cli) {
    const { files } = cli.program;
    const printed = errorMessages(project, files);
    const raised = collectCode(project, { files, triggers: RAISES, find: (code) => raisedIn(project, code) });
    const errors = printed.hits
      .filter(({ isWarning }) => !isWarning)
      .map(({ text, node }) => ({ text: text.trim(), node }));
    // Each language has its own custom for the errors that it raises.
    const byLanguage = groupBy(raised.hits, ({ node }) => codeOf(node).language);
    const groups = [errors, ...byLanguage.values()];
    const labelled = groups.flat().filter(({ text }) => label.of(text));
    const unlabelled = groups.map((texts) => texts.filter(({ text }) => !label.of(text)));
    const observation = compare(project, [labelled, ...unlabelled], [label, opener], "error message");
    return { ...observation, gap: printed.gap ?? raised.gap };
  },
};
