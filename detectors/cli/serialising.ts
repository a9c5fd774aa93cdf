import type { Cli } from "../commands/inventory.ts";
import { callList, prints } from "../effects/index.ts";
import {
  ancestorsOf,
  type CallNode,
  type Code,
  type Fact,
  heldBy,
  membersOf,
  type Node,
  nameOf,
  type Project,
  searchCode,
  typeOf,
  within,
  wordsOf,
} from "../kit/index.ts";

const serialisers = callList({
  go: "json.{Marshal,MarshalIndent,Encode} protojson.{Marshal,Format}",
  python: "json.{dump,dumps} orjson.dumps ujson.dumps rich.print_json *.model_dump_json",
  javascript: "JSON.stringify *.logJson",
  rust: "json serde_json.{json,to_string,to_string_pretty,to_writer,to_writer_pretty,to_vec}",
  java: "*.{writeValueAsString,writeValue,toJson,encodeToString}",
  csharp: "JsonSerializer.Serialize JsonConvert.SerializeObject",
  swift: "JSONEncoder.encode JSONSerialization.data",
  ruby: "JSON.{generate,dump} *.{to_json,pretty_generate}",
  php: "json_encode",
  c: "cJSON_Print cJSON_PrintUnformatted json_dumps json_dumpf json_object_to_json_string",
});

/** A file without any of these has no such call. */
export const SERIALISER_WORDS =
  `json.marshal json.newencoder protojson json.dump print_json dump_json JSON.stringify logJson json!
  serde_json writeValue toJson encodeToString JsonSerializer JsonConvert JSONEncoder JSONSerialization JSON.generate pretty_generate JSON.dump to_json
  json_encode cJSON_Print json_dump orjson ujson`.split(/\s+/);

/** The calls that turn a value into JSON. */
export function serialisationsIn(project: Project, scope: Code | readonly Node[]): CallNode[] {
  return ("all" in scope ? scope.all("call") : within(scope, "call")).filter((call) => serialisers(project, call));
}

/** Whether the JSON goes to a standard stream, directly or from a variable of the same function. */
export function isPrinted(project: Project, serialisation: CallNode): boolean {
  const around = ancestorsOf(serialisation);
  if ([serialisation, ...around.slice(0, 3)].some((node) => prints.of(project, node))) return true;
  const store = around.slice(0, 2).find(({ kind }) => kind === "binding" || kind === "assign");
  const variable = nameOf(store?.kind === "assign" ? within(store.target, "name")[0] : store);
  const owner = around.find(({ kind }) => kind === "function");
  if (!variable || !owner) return false;
  return prints.in(project, owner).some(({ values }) => within(values, "name").some(({ name }) => name === variable));
}

/** The keys of what is serialised, as words. */
export function keysOf(project: Project, serialisation: CallNode): string[] {
  const { args, callee } = serialisation;
  const subjects = args.length > 0 ? args : callee.kind === "member" ? [callee.object] : [];
  const values = subjects.map((subject) => heldBy(project, subject));
  const types = subjects.flatMap((subject) => typeOf(project, subject) ?? []);
  const declared = types.flatMap((type) => membersOf(project, type)).filter(({ kind }) => kind === "binding");
  // A macro such as Rust's `json!` keeps its keys as plain strings.
  const spelled = serialisation.flavor === "macro" ? within(values, "string").map(({ value }) => value) : [];
  const shorthand = within(values, "object").flatMap(({ fields }) => fields);
  return [...[...shorthand, ...declared].map(nameOf), ...spelled].map(wordsOf);
}

const SERVES_REQUESTS =
  /(?:^|[/_.-])(?:mcp|server|serve|lsp|rpc|api|apis|routes?|handlers?|middlewares?|web|http)(?:[/_.-]|$)/i;

/** Searches the JSON that the program makes for its user, which leaves out what it serves to clients. */
export function searchJson(
  project: Project,
  cli: Cli,
  pattern: RegExp,
  keep: (call: CallNode, keys: string[]) => boolean,
): Fact {
  return searchCode(project, {
    files: cli.program.files.filter((path) => !SERVES_REQUESTS.test(path)),
    triggers: SERIALISER_WORDS,
    pattern,
    find: (code) => serialisationsIn(project, code).filter((call) => keep(call, keysOf(project, call))),
  });
}
