// Exports and imports that neither the routes nor the command inventory list.

import { projectFiles } from "../files/roles.ts";
import {
  type Code,
  collectCode,
  dotted,
  enclosing,
  fileNameOf,
  type Node,
  nameOf,
  type Project,
  parentOf,
  wordsOf,
} from "../kit/index.ts";
import { isProductOrScript } from "../service/packaging.ts";
import { server } from "../service/server.ts";
import { isCompared, textUnder } from "../signs/positions.ts";
import { type Candidate, candidateAt } from "./candidate.ts";
import { downloads, sentFiles } from "./downloads.ts";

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
      return name ? [{ ...candidateAt(project, node, name), words: wordsOf(`${fileNameOf(code.path)} ${name}`) }] : [];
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
  }).hits.map((node) => ({ ...candidateAt(project, node, node.value), method: "ANY" }));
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
  }).hits.map((node) => candidateAt(project, node, node.value));
}

const PROTOCOL_TRANSFER =
  /^(?:(?:handle|process|on) (?:\w{1,12} )?)?(?:bgsave|backup|snapshot|restore|dump) (?:command|request)$/;

/** A wire protocol has no routes: the function that answers a request bears its name. */
function protocolRequests(project: Project): Candidate[] {
  const found = project.get(server);
  return collectCode(project, {
    files: found?.hasWireProtocol ? found.files : [],
    triggers: ["bgsave", "backup", "snapshot", "restore", "dump"],
    pattern: /(?:bgsave|backup|snapshot|restore|dump)_?(?:command|request)\(/i,
    find: (code) => code.all("function").filter(({ name }) => PROTOCOL_TRANSFER.test(wordsOf(name ?? ""))),
  }).hits.map((node) => ({
    ...candidateAt(project, node, nameOf(node)),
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
  }).hits.map((node) => candidateAt(project, node, node.value));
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
  }).hits.map((node) => ({ ...candidateAt(project, node, nameOf(node)), method: "ANY", handlers: () => [node] }));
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
  }).hits.map((node) => candidateAt(project, node, nameOf(node)));
}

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
