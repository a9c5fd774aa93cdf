// Exports and imports that neither the routes nor the command inventory list.

import { projectFiles } from "../files/roles.ts";
import {
  type CallNode,
  type Code,
  codeOf,
  collectCode,
  dotted,
  type Evidence,
  enclosing,
  fileNameOf,
  type Node,
  nameOf,
  type Project,
  parentOf,
  textOf,
  within,
  wordsOf,
} from "../kit/index.ts";
import { isProductOrScript } from "../service/pitch.ts";
import { server } from "../service/server.ts";
import { contextOf, isCompared, textUnder } from "../signs/positions.ts";

/** An endpoint or command that moves data out or in. */
export interface Transfer {
  name: string;
  evidence: Evidence;
  /** Its framework turns what it returns into JSON. */
  returnsJson?: boolean;
  /** Where it is declared. */
  path: string;
  /** The functions or classes that carry it out. */
  handlers(): Node[];
}

/** Something that may be a transfer. Its words decide which way, if any. */
export interface Candidate extends Omit<Transfer, "evidence"> {
  words: string;
  method?: string;
  cite(): Evidence;
}

export const TASK_FILE =
  /(?:^|\/)(?:management\/commands\/\w{1,80}\.py|lib\/tasks\/\w{1,80}\.rake|Console\/Commands\/\w{1,80}\.php|Command\/\w{1,80}Command\.php)$/;

const TRANSFER_WORD = /(?:task|signature|command\(|def )[^\n]{0,60}(?:export|import|backup|restore|dump)/;

/** Rake, Artisan and Flask name a task in code, whatever its file is called. */
function taskNameOf(node: Node): string | undefined {
  if (node.kind === "binding") return node.name === "signature" ? textUnder(node.value ?? []).split(" ")[0] : undefined;
  if (node.kind !== "call") return undefined;
  const [first] = node.args;
  if (dotted(node.callee).endsWith(".cli.command"))
    return first?.kind === "string" ? first.value : nameOf(parentOf(node));
  return first && nameOf(node) === "task" ? textUnder(first).split(" ")[0] : undefined;
}

function namedTasks(project: Project): Candidate[] {
  const files = project.paths
    .filter((path) => isProductOrScript(project, path))
    .filter((path) => TASK_FILE.test(path) || (path.endsWith(".py") && project.mentions(path, [".cli.command("])));
  const find = (code: Code) =>
    [...code.all("call"), ...code.all("binding")].flatMap((node) => {
      const name = taskNameOf(node);
      return name ? [{ ...writtenAt(project, node, name), words: wordsOf(`${fileNameOf(code.path)} ${name}`) }] : [];
    });
  return collectCode(project, {
    files,
    triggers: ["task", "$signature", ".cli.command("],
    pattern: TRANSFER_WORD,
    find,
  }).hits;
}

const TRANSFER_PATH = /^(?:\/[\w.-]{1,30}){0,4}\/(?:export|import|backup|restore)\/?$/;
const QUOTED_TRANSFER_PATH = /\/(?:export|import|backup|restore)\/?["']/;

/** Where no route could be resolved, a path that is given with a handler or switched on is one. */
function writtenPaths(project: Project): Candidate[] {
  const found = project.get(server);
  if (!found || found.routes.length > 0) return [];
  const isServed = (path: Node) => {
    const holder = parentOf(path);
    return (
      holder?.kind === "case" ||
      isCompared(path) ||
      (holder?.kind === "call" && holder.args.at(-1)?.kind === "function")
    );
  };
  return collectCode(project, {
    files: found.files,
    triggers: ["/export", "/import", "/backup", "/restore"],
    pattern: QUOTED_TRANSFER_PATH,
    find: (code) => code.all("string").filter((path) => TRANSFER_PATH.test(path.value) && isServed(path)),
  }).hits.map((node) => ({ ...writtenAt(project, node, node.value), method: "ANY" }));
}

const TRANSFER_COMMAND = /^(?:export|import|backup|restore|dump)(?:[-_:]\w{1,12})?$/;
const DECLARES_COMMAND = /^(?:add_?|new_?|register_?)?(?:sub_?)?(?:command|parser)$/i;

/** A command that a plugin or the project's own parser declares, out of the inventory's reach. */
function unlistedCommands(project: Project): Candidate[] {
  const isDeclared = (name: Node) => {
    const call = parentOf(name);
    return (
      call?.kind === "call" &&
      call.args[0] === name &&
      DECLARES_COMMAND.test(nameOf(call)) &&
      !/exec|process/i.test(dotted(call.callee))
    );
  };
  return collectCode(project, {
    files: project.surface("cli")?.files ?? [],
    triggers: ["export", "backup", "restore", '"import', "'import", '"dump', "'dump"],
    pattern: /(?:command|parser)\(\s{0,40}["'](?:export|import|backup|restore|dump)/i,
    find: (code) => code.all("string").filter((name) => TRANSFER_COMMAND.test(name.value) && isDeclared(name)),
  }).hits.map((node) => writtenAt(project, node, node.value));
}

const PROTOCOL_TRANSFER =
  /^(?:(?:handle|process|on|js) (?:\w{1,12} )?)?(?:bgsave|backup|snapshot|restore|dump) (?:command|request)$/;

/** A wire protocol has no routes: the function that answers a request bears its name. */
function protocolRequests(project: Project): Candidate[] {
  const found = project.get(server);
  return collectCode(project, {
    files: found?.hasWireProtocol ? found.files : [],
    triggers: ["bgsave", "backup", "snapshot", "restore", "dump"],
    pattern: /(?:bgsave|backup|snapshot|restore|dump)_?(?:command|request)\(/i,
    find: (code) => code.all("function").filter(({ name }) => PROTOCOL_TRANSFER.test(wordsOf(name ?? ""))),
  }).hits.map((node) => ({
    ...writtenAt(project, node, nameOf(node)),
    words: wordsOf(nameOf(node)).replace(/bgsave|snapshot/, "backup"),
  }));
}

/** A server with a protocol of its own, or a command that reads its own arguments, switches on the word. */
function switchedWords(project: Project): Candidate[] {
  const found = project.get(server);
  const commandFiles = () => (project.surface("desktop") ? [] : (project.surface("cli")?.files ?? []));
  const isCommand = (word: Node) =>
    parentOf(word)?.kind === "case" &&
    /\b(?:args?|argv|(?:sub ?)?command|cmd|action|verb)\b/.test(
      wordsOf(textUnder(enclosing(word, "switch")?.subject ?? [])),
    );
  return collectCode(project, {
    files: found?.hasWireProtocol ? found.files : commandFiles(),
    triggers: ['"export"', '"import"', '"backup"', '"restore"'],
    pattern: /(?:case|when) "(?:export|import|backup|restore)"|"(?:export|import|backup|restore)" [=-]>/i,
    find: (code) =>
      code.all("string").filter((word) => /^(?:export|import|backup|restore)$/i.test(word.value) && isCommand(word)),
  }).hits.map((node) => writtenAt(project, node, node.value));
}

const HANDLER_FILE =
  /(?:^|\/)(?:controllers?|handlers?|resolvers?|mutations?|views|actions|endpoints?)\/|(?:controller|handler|resolver|view)s?\.\w{1,5}$/i;
const HANDLER_NAME =
  /^(?:handle |api )?(?:\w{1,12} )?(?:export|import|backup)(?: (?:data|all|csv|json|opml|db|database))? (?:handler|controller|action|view|servlet|mutation)$|^handle (?:db )?(?:export|import|backup)(?: (?:data|all|csv|json|opml|db|database))?$/;

/** Routes are missed in some frameworks, so a handler that bears such a name counts by itself. */
function namedHandlers(project: Project): Candidate[] {
  return collectCode(project, {
    files: project.get(server)?.files.filter((path) => !/client|\bcli\b|\bcmd\b/i.test(path)) ?? [],
    triggers: ["export", "import", "backup"].flatMap((word) => [
      `handle${word}`,
      `handle_${word}`,
      ...["handler", "controller", "action", "view", "servlet", "mutation"].map((kind) => word + kind),
    ]),
    find: (code) =>
      [...code.all("class"), ...code.all("function")].filter(
        (node) => HANDLER_NAME.test(wordsOf(nameOf(node))) && (HANDLER_FILE.test(code.path) || takesRequest(node)),
      ),
  }).hits.map((node) => ({ ...writtenAt(project, node, nameOf(node)), method: "ANY", handlers: () => [node] }));
}

const takesRequest = (node: Node) =>
  node.kind === "function" &&
  node.parameters.some(({ name, type }) => /^req(?:uest)?$/.test(name) || /Request\b/.test(type ?? ""));

const GRAPHQL_FIELD = /^[ \t]{1,8}((?:export|import|backup)\w{0,40}) ?\(/gm;

/** The operations of its GraphQL schema. */
function graphqlFields(project: Project): Candidate[] {
  if (!project.get(server)) return [];
  return [...project.get(projectFiles).values()]
    .filter(
      ({ path, role }) =>
        /\.(?:graphqls?|gql)$/.test(path) && role === "product" && project.mentions(path, ["Mutation {", "Query {"]),
    )
    .flatMap(({ path }) =>
      [...(project.text(path) ?? "").matchAll(GRAPHQL_FIELD)].map(([line, name = ""]) => ({
        name,
        words: wordsOf(name),
        cite: () => project.citeLine(path, line),
        path,
        handlers: () => [],
      })),
    );
}

/** Endpoints that a library adds once it is switched on. */
const EXPORTING_LIBRARIES = /^(?:VCFExportPlugin|ICSExportPlugin)$/;

function libraryExports(project: Project): Candidate[] {
  return collectCode(project, {
    files: project.get(server)?.files ?? [],
    triggers: ["VCFExportPlugin", "ICSExportPlugin"],
    find: (code) => code.all("call").filter((call) => EXPORTING_LIBRARIES.test(nameOf(call))),
  }).hits.map((node) => writtenAt(project, node, nameOf(node)));
}

const DOWNLOAD = /^attachment; ?filename=.{0,120}\.(csv|jsonl?|ndjson|opml|sql|sqlite3?|db)\b/i;
const NO_RECORDS = /\b(?:templates?|samples?|examples?|client|proxy|errors?)\b/;

function downloadAt(project: Project, node: Node, format: string, text: string): Candidate[] {
  const words = `${contextOf(node)} ${wordsOf(text)} export`;
  return NO_RECORDS.test(words) ? [] : [{ ...writtenAt(project, node, `a .${format} download`), words }];
}

/** A response that is saved as a file of records, whatever its route is called. */
function downloads(project: Project): Candidate[] {
  const texts = (code: Code) => [...code.all("string"), ...code.all("template")];
  return collectCode(project, {
    files: project.get(server)?.files ?? [],
    triggers: ["attachment;"],
    pattern: /attachment; ?filename=[^\n]{0,120}\.(?:csv|json|ndjson|opml|sql|db)/i,
    find: (code) =>
      texts(code).flatMap((node) => {
        const text = textOf(project, node);
        const format = DOWNLOAD.exec(text)?.[1];
        return format ? downloadAt(project, node, format, text) : [];
      }),
  }).hits;
}

const SENDS_FILE =
  /^(?:send_file|send_data|attachment|download|streamDownload|FileAttachment|Attachment|File|FileResponse)$/;
const FILE_OF_RECORDS = /\.(csv|jsonl|ndjson|opml)$/;

/** The same through a framework's helper, which is given the file's name. Rails offers a list as `format.csv`. */
function sentFiles(project: Project): Candidate[] {
  const formatOf = (call: CallNode) => {
    if (dotted(call.callee) === "format.csv") return "csv";
    const names = SENDS_FILE.test(nameOf(call)) && !isOnlyNamed(call) ? within(call.args, "string") : [];
    return names.flatMap(({ value }) => FILE_OF_RECORDS.exec(value)?.[1] ?? [])[0];
  };
  return collectCode(project, {
    files: project.get(server)?.files ?? [],
    triggers: [".csv", ".jsonl", ".ndjson", ".opml"],
    pattern:
      /format\.csv|(?:send_file|send_data|attachment|download|File(?:Response)?)[( ][^\n]{0,160}\.(?:csv|jsonl|ndjson|opml)/i,
    find: (code) =>
      code.all("call").flatMap((call) => {
        const format = formatOf(call);
        return format ? downloadAt(project, call, format, textUnder(call.args)) : [];
      }),
  }).hits;
}

/** `new File("a.csv")` and `download(url)` send nothing: ASP.NET's `File` and a response's `download` do. */
function isOnlyNamed(call: CallNode): boolean {
  if (nameOf(call) === "File") return codeOf(call).language !== "csharp" || call.args.length < 3;
  return /download$/i.test(nameOf(call)) && !/^(?:res|response\(\)|Excel|Storage)\./.test(dotted(call.callee));
}

export const writtenAt = (project: Project, node: Node, name: string): Candidate => ({
  name,
  words: wordsOf(name),
  cite: () => project.cite(node),
  path: codeOf(node).path,
  handlers: () => [],
});

const FINDERS = [
  namedTasks,
  writtenPaths,
  unlistedCommands,
  protocolRequests,
  libraryExports,
  downloads,
  sentFiles,
  namedHandlers,
  switchedWords,
  graphqlFields,
];

export const writtenTransfers = (project: Project) => FINDERS.flatMap((find) => find(project));
