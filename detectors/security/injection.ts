import { citeStart } from "../cli/fact.ts";
import type { SignalDetector } from "../clux/observation.ts";
import { shownParts } from "../credentials/leaks/flow.ts";
import { callList, callTable, collectEffect, commandRuns } from "../effects/index.ts";
import {
  type CallNode,
  citeEach,
  collectCode,
  constantOf,
  counted,
  definitionsOf,
  dotted,
  enclosing,
  familyOf,
  fieldOf,
  heldBy,
  type Node,
  nameOf,
  originOf,
  type Project,
  parentOf,
  textOf,
  within,
} from "../kit/index.ts";
import { problemAt } from "./problem.ts";

const HARMLESS =
  /quot|escap|shell_?(?:join|words)|shlex|sanitiz|^(?:int|Number|parseInt|Itoa|len)\b|(?:pid|port|count|__dirname|execPath|executable)(?:\(\))?$/i;
const NUMERIC = /^(?:u?int\w{0,2}|number|[iu](?:16|32|64|size)|long|bool(?:ean)?)$/;

const WITHOUT_SHELL = new Map([
  ["python", 'subprocess.run(["PROGRAM", …, VALUE])'],
  ["javascript", 'execFile("PROGRAM", […, VALUE])'],
  ["go", 'exec.Command("PROGRAM", …, VALUE)'],
  ["rust", 'Command::new("PROGRAM").args([…, VALUE])'],
  ["ruby", 'system("PROGRAM", …, VALUE)'],
  ["php", 'exec("PROGRAM … " . escapeshellarg($VALUE))'],
  ["java", 'new ProcessBuilder("PROGRAM", …, VALUE)'],
  ["c", 'execlp("PROGRAM", "PROGRAM", …, VALUE, NULL)'],
]);

/** The format and the values that C's `sprintf` wrote into a buffer before it is used. */
function printedInto(buffer: Node): Node[] | undefined {
  const owner = buffer.kind === "name" && familyOf(buffer) === "c" ? enclosing(buffer, "function") : undefined;
  const print = within(owner?.body ?? [], "call").findLast(
    (call) => /^sn?printf$/.test(nameOf(call)) && call.line <= buffer.line && nameOf(call.args[0]) === nameOf(buffer),
  );
  return print?.args.slice(nameOf(print) === "snprintf" ? 2 : 1);
}

/** A value pasted unquoted into a script's text. A script that is one whole value is the user's own command. */
function pastedInto(project: Project, script: Node): Node | undefined {
  const [format, ...printed] = printedInto(script) ?? [];
  const built = heldBy(project, format ?? script);
  const text = format ? textOf(project, built).replaceAll("%s", "{}") : textOf(project, built);
  if (!text.includes("{}") || !/^[^{]/.test(text)) return undefined;
  if (built.kind === "call" && nameOf(built) === "join") return undefined;
  return (format ? printed : [built]).flatMap(shownParts).find((part) => {
    if (constantOf(project, part) !== undefined || /^(?:fmt|String|string)$/.test(dotted(part))) return false;
    const [declared] = definitionsOf(project, part);
    const loop = declared && parentOf(declared);
    if (loop?.kind === "loop" && loop.over && shownParts(heldBy(project, loop.over)).length === 0) return false;
    if (/temp|tmp/i.test(originOf(project, part))) return false;
    const isNumber = declared?.kind === "binding" && NUMERIC.test(declared.type ?? "");
    return (
      !isNumber &&
      !/^[A-Z\d_]+$/.test(nameOf(part)) &&
      ![part, heldBy(project, part)].some((node) => HARMLESS.test(dotted(node)))
    );
  });
}

export const noShellInjection: SignalDetector = {
  id: "SEC-5",
  observe(project, { program }) {
    const { hits, gap } = collectEffect(project, commandRuns, { files: program.files });
    const runs = hits.map((run) => ({ ...run, pasted: run.script && pastedInto(project, run.script) }));
    const problems = runs.flatMap(({ node, script, pasted }) => {
      if (!pasted) return [];
      const command = /^[\w./-]{1,60}(?= |$)/.exec(textOf(project, script))?.[0] ?? "program";
      const safe = WITHOUT_SHELL.get(familyOf(node)) ?? "run PROGRAM with VALUE as an argument of its own";
      const after = safe.replaceAll("PROGRAM", () => command).replace("VALUE", () => dotted(pasted));
      return [problemAt(project, "pasted-into-shell", node, () => after, dotted(pasted))];
    });
    return {
      sound: citeEach(
        project,
        runs.filter(({ pasted }) => !pasted),
      ),
      problems,
      detail: `${counted(hits.length, "command")} inspected`,
      gap,
    };
  },
};

const dangers = callTable<{ kind: string; instead: string }>([
  [{ kind: "evaluated", instead: "ast.literal_eval" }, { python: "eval" }],
  [{ kind: "evaluated", instead: "json.loads" }, { python: "exec" }],
  [
    { kind: "evaluated", instead: "JSON.parse" },
    { javascript: "eval Function vm.{runInThisContext,runInNewContext,runInContext}", ruby: "eval Kernel.eval" },
  ],
  [{ kind: "evaluated", instead: "json_decode" }, { php: "eval" }],
  [
    { kind: "deserialized", instead: "json.loads" },
    { python: "pickle.loads marshal.loads dill.loads jsonpickle.decode" },
  ],
  [{ kind: "deserialized", instead: "json.load" }, { python: "pickle.load marshal.load dill.load" }],
  [{ kind: "deserialized", instead: "yaml.safe_load" }, { python: "yaml.{load,load_all,unsafe_load}" }],
  [
    { kind: "deserialized", instead: "JSON.parse" },
    { ruby: "Marshal.load YAML.{unsafe_load,unsafe_load_file}", javascript: "node-serialize.unserialize" },
  ],
  [{ kind: "deserialized", instead: "json_decode" }, { php: "unserialize" }],
  [
    { kind: "deserialized", instead: "a JSON reader" },
    { java: "ObjectInputStream.readObject XMLDecoder.readObject", csharp: "BinaryFormatter.Deserialize" },
  ],
]);

const safeParsers = callList({
  go: "json.{Unmarshal,Decode} yaml.{Unmarshal,Decode} toml.{Unmarshal,Decode,DecodeFile}",
  python: "json.{load,loads} yaml.{safe_load,safe_load_all} tomllib.{load,loads} tomli.{load,loads} ast.literal_eval",
  javascript: "JSON.parse json5.parse yaml.parse js-yaml.load",
  rust: "serde_json.{from_str,from_slice,from_reader} toml.from_str serde_yaml.from_str",
  java: "*.{readValue,readTree,fromJson,decodeFromString}",
  csharp: "JsonSerializer.Deserialize JsonConvert.DeserializeObject",
  swift: "JSONDecoder.decode JSONSerialization.jsonObject",
  ruby: "JSON.parse YAML.{safe_load,safe_load_file}",
  php: "json_decode Yaml.{parse,parseFile}",
});

const OWN_DATA = /cache|dump|resource|__file__|snapshot/i;
const WITHOUT_EVAL = new Set(["go", "rust", "c", "cpp", "swift"]);

function isDefused(project: Project, call: CallNode): boolean {
  const loader = fieldOf(call, "Loader") ?? call.args[1];
  const loaders = loader ? [loader, heldBy(project, loader)] : [];
  const named = [...within(loaders, "name"), ...within(loaders, "member"), ...within(loaders, "field")].map(nameOf);
  // Only these loaders of PyYAML build arbitrary objects.
  if (/^load(?:_all)?$/.test(nameOf(call)) && /yaml/i.test(dotted(call)))
    return (
      !/^yaml\.load/.test(dotted(call)) ||
      (loader !== undefined && !/^yaml\.C?(?:Unsafe)?Loader$/.test(dotted(loader))) ||
      /ruamel/.test(project.text(project.cite(call).path) ?? "")
    );
  if (named.includes("allowed_classes")) return true;
  const subject = nameOf(call) === "Function" ? call.args.at(-1) : call.args[0];
  if (!subject) return familyOf(call) !== "java";
  // Running a file of the user's, such as a configuration in Python, is no different from running a script.
  if (nameOf(subject) === "compile" && within(subject, "call").some((inner) => nameOf(inner).startsWith("read")))
    return true;
  const owner = call.args.length > 0 ? project.cite(call).path : "";
  return constantOf(project, subject) !== undefined || OWN_DATA.test(`${dotted(heldBy(project, subject))} ${owner}`);
}

export const noEvaluation: SignalDetector = {
  id: "SEC-9",
  observe(project, cli) {
    const { files, language } = cli.program;
    const { hits, gap } = collectCode(project, {
      files,
      triggers: [
        "eval",
        "exec(",
        "Function(",
        "runIn",
        "pickle",
        "marshal.load",
        "dill",
        "yaml.load",
        "unsafe_load",
        "unserialize",
        "readObject",
        "BinaryFormatter",
      ],
      find: (code) =>
        code.all("call").flatMap((call) => {
          const danger = dangers(project, call)?.value;
          if (!danger || isDefused(project, call)) return [];
          const name = dotted(call.callee);
          return [
            problemAt(
              project,
              danger.kind,
              call,
              () => `${danger.instead}(${call.args[0]?.kind === "name" ? call.args[0].name : "…"})`,
              name,
            ),
          ];
        }),
    });
    const parsed = collectCode(project, {
      files,
      triggers: ["json", "yaml", "toml"],
      limit: 5,
      find: (code) => code.all("call").filter((call) => safeParsers(project, call)),
    }).hits;
    const sound =
      parsed.length === 0 && WITHOUT_EVAL.has(language) ? citeStart(project, cli) : citeEach(project, parsed);
    return { sound, problems: hits, detail: `${counted(files.length, "file")} searched`, gap };
  },
};
