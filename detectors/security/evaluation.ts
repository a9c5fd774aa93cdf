import { citeStart } from "../cli/fact.ts";
import type { Problem, SignalDetector } from "../clux/observation.ts";
import { callList, callTable } from "../effects/index.ts";
import {
  type CallNode,
  type Code,
  citeEach,
  codeOf,
  collectCode,
  constantOf,
  counted,
  dotted,
  familyOf,
  fieldOf,
  heldBy,
  nameOf,
  type Project,
  within,
} from "../kit/index.ts";
import { problemAt } from "./problem.ts";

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

const DANGER_WORDS =
  "eval exec( Function( runIn pickle marshal.load dill yaml.load unsafe_load unserialize readObject BinaryFormatter".split(
    " ",
  );
/** Only these loaders of PyYAML build arbitrary objects. */
const UNSAFE_LOADER = /^yaml\.C?(?:Unsafe)?Loader$/;

function isDefused(project: Project, call: CallNode): boolean {
  const { path } = codeOf(call);
  const loader = fieldOf(call, "Loader") ?? call.args[1];
  if (/^load(?:_all)?$/.test(nameOf(call)) && /yaml/i.test(dotted(call))) {
    const isPyYaml = dotted(call).startsWith("yaml.load") && !project.matches(path, /ruamel/);
    return !isPyYaml || (loader !== undefined && !UNSAFE_LOADER.test(dotted(loader)));
  }
  const loaders = loader ? [loader, heldBy(project, loader)] : [];
  const named = [...within(loaders, "name"), ...within(loaders, "member"), ...within(loaders, "field")].map(nameOf);
  if (named.includes("allowed_classes")) return true;
  const subject = nameOf(call) === "Function" ? call.args.at(-1) : call.args[0];
  if (!subject) return familyOf(call) !== "java";
  // Running a file of the user's, such as a configuration in Python, is no different from running a script.
  if (nameOf(subject) === "compile" && within(subject, "call").some((inner) => nameOf(inner).startsWith("read")))
    return true;
  return constantOf(project, subject) !== undefined || OWN_DATA.test(`${dotted(heldBy(project, subject))} ${path}`);
}

function dangersIn(project: Project, code: Code): Problem[] {
  return code.all("call").flatMap((call) => {
    const danger = dangers(project, call)?.value;
    if (!danger || isDefused(project, call)) return [];
    const subject = call.args[0]?.kind === "name" ? call.args[0].name : "…";
    return [problemAt(project, danger.kind, call, () => `${danger.instead}(${subject})`, dotted(call.callee))];
  });
}

export const noEvaluation: SignalDetector = {
  id: "SEC-9",
  observe(project, cli) {
    const { files, language } = cli.program;
    const { hits, gap } = collectCode(project, {
      files,
      triggers: DANGER_WORDS,
      find: (code) => dangersIn(project, code),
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
