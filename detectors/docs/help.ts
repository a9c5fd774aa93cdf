import { clis } from "../commands/clis.ts";
import {
  ancestorsOf,
  type Code,
  codeOf,
  collectCode,
  givenNameOf,
  type Node,
  type Project,
  within,
} from "../kit/index.ts";

export interface HelpText {
  text: string;
  node: Node;
}

const HELP_HOLDER = /help|usage|epilog|synopsis|^long(?:_?about|_?desc\w{0,8})?$|^about$|^footer|^banner$/i;
const USAGE_LINE = /^[ \t]{0,8}usage:/im;
/** Without one of these a file has no such holder. `Helper` and the type `long` are in most files of some projects. */
const HELP_WORD =
  /help(?!er)|usage|epilog|synopsis|long_?(?:about|desc)|long["']? {0,20}[:=(]|\b(?:about|footer|banner)/i;
const HOLDERS_LOOKED_AT = 6;

/** The help that the files show their users: that of the commands and options, then usage strings with a trigger. */
export function* helpTexts(
  project: Project,
  files: readonly string[],
  triggers: readonly string[],
): Generator<HelpText> {
  const hasTrigger = (text: string) =>
    triggers.some((word) => text.includes(word) || text.toLowerCase().includes(word));
  const wanted = new Set(files);
  for (const command of project.get(clis).flatMap((cli) => cli.commands)) {
    if (command.hidden || !wanted.has(codeOf(command.node).path)) continue;
    if (command.help && hasTrigger(command.help)) yield { text: command.help, node: command.node };
    for (const { help = "", env, hidden, node } of command.options) {
      const text = env ? `${help} [env: ${env}]` : help;
      if (!hidden && hasTrigger(text)) yield { text, node };
    }
  }
  const question = `help with ${JSON.stringify(triggers)}`;
  const search = { triggers, pattern: HELP_WORD, question, find: (code: Code) => writtenIn(code, hasTrigger) };
  const mayHold = project.mentioning(triggers);
  for (const path of files) if (mayHold(path)) yield* collectCode(project, { ...search, files: [path] }).hits;
}

function writtenIn(code: Code, hasTrigger: (text: string) => boolean): HelpText[] {
  const holders = code.all("string").flatMap((node) => {
    if (!node.value.includes(" ") || !hasTrigger(node.value)) return [];
    return USAGE_LINE.test(node.value) ? node : (ancestorsOf(node).slice(0, HOLDERS_LOOKED_AT).find(holdsHelp) ?? []);
  });
  // Help is often printed or joined line by line, so the holder's strings are read as one text.
  return [...new Set(holders)].map((node) => {
    const lines = within(node, "string").map(({ value }) => value.replace(/\n$/, ""));
    return { text: lines.join("\n"), node };
  });
}

function holdsHelp(node: Node): boolean {
  if (node.kind === "class" || node.kind === "member") return false;
  return HELP_HOLDER.test(givenNameOf(node).replace(/helper/gi, ""));
}
