import { errorMessages } from "../../cli/errors/diagnostics.ts";
import { counted, type Evidence } from "../../kit/index.ts";
import type { SignalDetector } from "../observation.ts";
import { printsSerialised } from "./machine-output.ts";

/** The same print, sent to stderr. */
const TO_STDERR: [RegExp, string][] = [
  [/\bconsole\.(?:log|info)\(/, "console.error("],
  [/\bfmt\.Print(f|ln)?\(/, "fmt.Fprint$1(os.Stderr, "],
  [/\bprint(ln)?!/, "eprint$1!"],
  [/^print\((.{1,200})\)$/, "print($1, file=sys.stderr)"],
  [/^((?:click|typer)\.s?echo\(.{1,200})\)$/, "$1, err=True)"],
  [/\bSystem\.out\./, "System.err."],
  [/\bConsole\.Write/, "Console.Error.Write"],
  [/^printf\(/, "fprintf(stderr, "],
  [/^puts /, "warn "],
  [/\bstd::cout\b/, "std::cerr"],
  [/\b([sS]td)out\b/, "$1err"],
];

export const streams: SignalDetector = {
  id: "EFF-5",
  observe(project, cli) {
    const { hits: messages, gap } = errorMessages(project, cli.program.files);
    // An error as JSON is the data that a machine-readable mode promises.
    const hits = messages.filter(({ node, stream }) => stream === "stderr" || !printsSerialised(node));
    return {
      sound: hits.filter(({ stream }) => stream === "stderr").map(({ node }) => project.cite(node)),
      problems: hits
        .filter(({ stream }) => stream === "stdout")
        .map(({ node }) => {
          const at = project.cite(node);
          const after = onStderr(at);
          return { kind: "diagnostic-on-stdout", at, ...(after !== at.excerpt && { before: at.excerpt, after }) };
        }),
      detail:
        hits.length > 0 ? `${counted(hits.length, "printed diagnostic")} inspected` : "no printed error was found",
      gap,
    };
  },
};

function onStderr({ path, excerpt }: Evidence): string {
  const rewrite = TO_STDERR.find(([from, to]) => from.test(excerpt) && (!to.includes("file=") || path.endsWith(".py")));
  return rewrite ? excerpt.replace(...rewrite) : excerpt;
}
