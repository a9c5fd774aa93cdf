import { clis } from "../commands/clis.ts";
import { projectFiles } from "../files/roles.ts";
import {
  type Code,
  codeOf,
  collectCode,
  dotted,
  type Evidence,
  fileNameOf,
  type Model,
  type Node,
  nameOf,
  type Project,
  parentOf,
  textOf,
  within,
  wordsOf,
} from "../kit/index.ts";
import { handlersOf } from "../routes/audience.ts";
import type { Route } from "../routes/route.ts";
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

const EXPORTS =
  /\b(?:export(?:s|er)?|backups?|dump(?:s|data)?|takeout)\b|\b(?:snapshot save|(?:admin|tsdb|db|database) snapshot)$/;
const IMPORTS = /\b(?:import(?:s|er)?|restore|loaddata)\b|\bbackups? upload\b/;
/** Settings, keys and printable documents are not the users' records. */
const OTHER_THINGS =
  /\b(?:settings?|config\w{0,7}|keys?|certs?|codes?|pdf|png|svg|html|plaintext|themes?|logs?(?! backup)|schema|openapi|heap|threads?|debug|metrics|prometheus|env|completions?|i18n|i 18 n|translations?|locales?|import ?lists?|mfa|2fa|totp)\b/;
/** Restoring one record takes it out of the bin. */
const UNDELETE = /\brestore\b/;
const BULK = /\b(?:backups?|snapshots?|database|db|dump|archive|system|admin)\b|^(?:api )?(?:v\d )?restore$/;
const MOVES_DATA = /^(?:ex|im)port_?(?:(?:user_?|all_?)?data$|from_?\w|to_?(?:csv|json))/i;
const TASK_FILE =
  /(?:^|\/)(?:management\/commands\/\w{1,80}\.py|lib\/tasks\/\w{1,80}\.rake|Console\/Commands\/\w{1,80}\.php|Command\/\w{1,80}Command\.php)$/;

/** A command's own file, for when the inventory doesn't reach it. */
const COMMAND_FILE =
  /(?:^|\/)(?:cmd|cli|commands?)\/(?:[a-z]{1,20}[_-])?(?:export|import|backup|restore|dump)(?:_?command)?\.(?:go|rs|py|rb|[jt]s|cpp|java|kt|cs|swift)$/i;

interface Candidate extends Omit<Transfer, "evidence"> {
  words: string;
  method?: string;
  cite(): Evidence;
}

/** What a route is for, as words: those of its path or, where they don't tell, of the code that it hands over to. */
function purposesOf({ method, path, handler }: Route): string[] {
  // A settings page is where many products keep their export.
  const own = wordsOf(path.replace(/[:{<][^/]{0,80}/g, "").replace(/^\/settings\//, ""));
  if (EXPORTS.test(own) || IMPORTS.test(own)) return [own];
  if (
    method === "GET" &&
    /\.(?:csv|ndjson|jsonl|sqlite|parquet)$/.test(path) &&
    !/\b(?:template|sample|example)\b/.test(own)
  )
    return [`${own} export`];
  if (/\bopml$/.test(own)) return [`${own} ${method === "POST" || method === "PUT" ? "import" : "export"}`];
  if (
    method === "POST" &&
    /\b(?:upload (?:csv|bulk)|(?:csv|bulk) upload|(?:bulk|batch) (?:create|add|insert))$/.test(own)
  )
    return [`${own} import`];
  if (/\bdownload (?:csv|json|data|db|database)$|\b(?:csv|data|db|database) download$/.test(own))
    return [`${own} export`];
  const called = handler?.kind === "function" ? within(handler.body, "call").map(nameOf) : [];
  const names = [nameOf(handler), ...called.filter((name) => MOVES_DATA.test(name))].map(wordsOf);
  return [...new Set(names)].filter((words) => /\b(?:export|import)\b/.test(words)).map((words) => `${own} ${words}`);
}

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
  const files = [...project.get(projectFiles).values()]
    .filter(({ role }) => role === "product" || role === "script")
    .map(({ path }) => path)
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
        const words = `${contextOf(node)} ${wordsOf(text)} export`;
        return format && !NO_RECORDS.test(words)
          ? [{ ...writtenAt(project, node, `a .${format} download`), words }]
          : [];
      }),
  }).hits;
}

const writtenAt = (project: Project, node: Node, name: string): Candidate => ({
  name,
  words: wordsOf(name),
  cite: () => project.cite(node),
  path: codeOf(node).path,
  handlers: () => [],
});

const candidates: Model<Candidate[]> = (project) => {
  const endpoints = (project.get(server)?.routes ?? []).flatMap((route) =>
    purposesOf(route).map((words) => ({
      name: `${route.method === "ANY" ? "" : `${route.method} `}${route.path}`,
      words,
      method: route.method,
      returnsJson: route.audience === "programs" && /\bexport(?: data)?$/.test(words),
      cite: () => project.cite(route.node),
      path: codeOf(route.node).path,
      handlers: () => handlersOf(project, route).filter(({ kind }) => kind !== "block"),
    })),
  );
  const commands = project.get(clis).flatMap((cli) =>
    cli.commands
      .filter(({ hidden }) => !hidden)
      .flatMap(({ path, options, node, handlers }) => [
        { name: path.join(" "), node, handlers },
        ...options
          .filter(({ long }) =>
            /^--(?:export|import|backup|restore|dump)(?:-(?:data|db|all|json|csv))?$/.test(long ?? ""),
          )
          .map((option) => ({ name: option.long ?? "", node: option.node, handlers })),
      ])
      .map(({ name, node, handlers }) => ({
        name,
        words: wordsOf(name),
        cite: () => project.cite(node),
        path: codeOf(node).path,
        handlers: () => handlers,
      })),
  );
  // Where routes can't be resolved, a controller's name says what it offers.
  const isUnrouted = project.get(server)?.routes.every(({ framework }) => framework === "route table");
  // A desktop app's `commands` answer its windows.
  const isOfCli = (path: string) => project.surface("cli") && (!project.surface("desktop") || /\bcli\//i.test(path));
  const declaring = new Set(commands.map(({ path }) => path));
  const isUnlistedCommand = (path: string) => COMMAND_FILE.test(path) && isOfCli(path) && !declaring.has(path);
  const isHandler = (path: string) =>
    TASK_FILE.test(path) || isUnlistedCommand(path) || (isUnrouted && /controller\.\w{1,4}$/i.test(path));
  const tasks = [...project.get(projectFiles).values()]
    .filter(({ path, role }) => isHandler(path) && (role === "product" || role === "script"))
    .map(({ path }) => {
      const name = fileNameOf(path).replace(/\.\w+$/, "");
      return {
        name,
        words: wordsOf(name),
        cite: () => project.citeLine(path, /^\s{0,9}(?:class|task|func|def|pub) /),
        path,
        handlers: () => [],
      };
    });
  const written = [namedTasks, writtenPaths, unlistedCommands, protocolRequests, libraryExports, downloads].flatMap(
    (find) => find(project),
  );
  return [...endpoints, ...commands, ...tasks, ...written].filter(({ words }) => !OTHER_THINGS.test(words));
};

/** It lists backups, or exports one record, so another says more. */
const isListing = ({ name }: Candidate) => /^GET \S{0,200}backups?$|[:{<]|attachment/.test(name);

function transfers(project: Project, keep: (candidate: Candidate) => boolean): Transfer[] {
  return project
    .get(candidates)
    .filter(keep)
    .sort((a, b) => Number(isListing(a)) - Number(isListing(b)))
    .map(({ name, cite, path, handlers, returnsJson }) => ({ name, evidence: cite(), path, handlers, returnsJson }));
}

export const dataExports: Model<Transfer[]> = (project) =>
  transfers(
    project,
    ({ words, method }) =>
      EXPORTS.test(words) && (!IMPORTS.test(words) || words.includes("import export")) && method !== "DELETE",
  );

export const dataImports: Model<Transfer[]> = (project) =>
  transfers(project, ({ words, method }) => {
    const isUndelete = method !== undefined && UNDELETE.test(words) && !BULK.test(words);
    return IMPORTS.test(words) && !isUndelete && method !== "GET" && method !== "DELETE";
  });
