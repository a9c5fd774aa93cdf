import { clis } from "../commands/clis.ts";
import { type Model, type Node, nameOf, type Project, stemOf, within, wordsOf } from "../kit/index.ts";
import { handlersOf } from "../routes/audience.ts";
import type { Route } from "../routes/route.ts";
import { isProductOrScript } from "../service/packaging.ts";
import { server } from "../service/server.ts";
import { type Candidate, candidateAt, type Transfer } from "./candidate.ts";
import { TASK_FILE, writtenTransfers } from "./written.ts";

const EXPORTS =
  /\b(?:export(?:s|er)?|backups?|dump(?:s|data)?|takeout)\b|\b(?:snapshot save|(?:admin|tsdb|db|database) snapshot)$/;
const IMPORTS = /\b(?:import(?:s|er)?|restore|loaddata)\b|^ingest$|\bbackups? upload\b/;
/** Settings, keys and printable documents are not the users' records. */
const OTHER_THINGS =
  /\b(?:settings?|config\w{0,7}|keys?|certs?|codes?|pdf|png|svg|html|plaintext|themes?|logs?(?! backup)|schema|openapi|heap|threads?|debug|metrics|prometheus|env|completions?|i18n|i 18 n|translations?|locales?|import ?lists?|mfa|2fa|totp)\b/;
const DISCARDS = /\b(?:remove|delete|prune|purge|cancel)\b/;
/** Restoring one record takes it out of the bin. */
const UNDELETE = /\brestore\b/;
const BULK = /\b(?:backups?|snapshots?|database|db|dump|archive|system|admin)\b|^(?:api )?(?:v\d )?restore$/;
const ONE_RECORD = /[:{<]\w|trash|\bbin\b/;
const MOVES_DATA = /^(?:ex|im)port_?(?:(?:user_?|all_?)?data$|from_?\w|to_?(?:csv|json))/i;
/** A command's own file, for when the inventory doesn't reach it. */
const COMMAND_FILE =
  /(?:^|\/)(?:cmd|cli|commands?)\/(?:[a-z]{1,20}[_-])?(?:export|import|backup|restore|dump)(?:_?command)?\.(?:go|rs|py|rb|[jt]s|cpp|java|kt|cs|swift)$/i;

const DJANGO_COMMAND = /^class Command\b/;
const FIRST_DEFINITION = /^\s{0,9}(?:class|task|func|def|pub) /;

/** As in `/opmlexport` and `/dbbackup`. */
const RUN_TOGETHER =
  /(?<=\b(?:opml|csv|json|xml|data|db|bulk|user))(?:export|import|backup)\b|\b(?:export|import|backup)(?=(?:opml|csv|json|xml|data|db|all)\b)/g;

const FILE_OF_RECORDS = /\.(?:csv|ndjson|jsonl|sqlite|parquet)$/;
const BLANK_FORM = /\b(?:template|sample|example)\b/;
const UPLOADS_RECORDS =
  /\b(?:upload (?:csv|bulk)|(?:csv|bulk) upload|(?:bulk|batch) (?:create|add|insert)|(?:db|database) (?:load|upload))$/;
const DOWNLOADS_RECORDS = /\bdownload (?:csv|json|data|db|database)$|\b(?:csv|data|db|database) download$/;
const TRANSFER_OPTION = /^--(?:export|import|backup|restore|dump)(?:-(?:data|db|database|all|json|csv|opml))?$/;

/** What a route is for, as words: those of its path or, where they don't tell, of the code that it hands over to. */
function purposesOf({ method, path, handler }: Route): string[] {
  // A settings page is where many products keep their export.
  const own = wordsOf(path.replace(/[:{<][^/]{0,80}/g, "").replace(/^\/settings\//, ""))
    .replace(RUN_TOGETHER, " $& ")
    .replace(/ {2}/g, " ")
    .trim();
  if (EXPORTS.test(own) || IMPORTS.test(own)) return [own];
  if (method === "GET" && FILE_OF_RECORDS.test(path) && !BLANK_FORM.test(own)) return [`${own} export`];
  if (/\bopml$/.test(own)) return [`${own} ${method === "POST" || method === "PUT" ? "import" : "export"}`];
  if (method === "POST" && UPLOADS_RECORDS.test(own)) return [`${own} import`];
  if (DOWNLOADS_RECORDS.test(own)) return [`${own} export`];
  const called = handler?.kind === "function" ? within(handler.body, "call").map(nameOf) : [];
  const names = [nameOf(handler), ...called.filter((name) => MOVES_DATA.test(name))].map(wordsOf);
  return [...new Set(names)].filter((words) => /\b(?:export|import)\b/.test(words)).map((words) => `${own} ${words}`);
}

function endpoints(project: Project): Candidate[] {
  return (project.get(server)?.routes ?? []).flatMap((route) =>
    purposesOf(route).map((words) => ({
      ...candidateAt(project, route.node, route.method === "ANY" ? route.path : `${route.method} ${route.path}`),
      words,
      method: route.method,
      returnsJson: route.audience === "programs" && /\bexport(?: data)?$/.test(words),
      handlers: () => handlersOf(project, route).filter(({ kind }) => kind !== "block"),
    })),
  );
}

function commandsAndOptions(project: Project): Candidate[] {
  return project
    .get(clis)
    .flatMap(({ commands }) => commands.filter(({ hidden }) => !hidden))
    .flatMap(({ path, options, node, handlers }) => {
      const named = (at: Node, name: string) => ({ ...candidateAt(project, at, name), handlers: () => handlers });
      return [
        named(node, path.join(" ")),
        ...options.flatMap(({ long = "", node: at }) => (TRANSFER_OPTION.test(long) ? [named(at, long)] : [])),
      ];
    });
}

/** Tasks, controllers and commands that only their file's name tells of. */
function namedFiles(project: Project, commands: Candidate[]): Candidate[] {
  // Where routes can't be resolved, a controller's name says what it offers.
  const isUnrouted = project.get(server)?.routes.every(({ framework }) => framework === "route table");
  // A desktop app's `commands` answer its windows.
  const isOfCli = (path: string) => project.surface("cli") && (!project.surface("desktop") || /\bcli\//i.test(path));
  const declaring = new Set(commands.map(({ path }) => path));
  const isUnlistedCommand = (path: string) => COMMAND_FILE.test(path) && isOfCli(path) && !declaring.has(path);
  const isHandler = (path: string) =>
    TASK_FILE.test(path) || isUnlistedCommand(path) || (isUnrouted && /controller\.\w{1,4}$/i.test(path));
  return project.paths
    .filter((path) => isProductOrScript(project, path) && isHandler(path))
    .map((path) => {
      const name = stemOf(path);
      const landmark = path.includes("management/commands/") ? DJANGO_COMMAND : FIRST_DEFINITION;
      return { name, words: wordsOf(name), cite: () => project.citeLine(path, landmark), path, handlers: () => [] };
    });
}

const candidates: Model<Candidate[]> = (project) => {
  const commands = commandsAndOptions(project);
  return [...endpoints(project), ...commands, ...namedFiles(project, commands), ...writtenTransfers(project)].filter(
    ({ words }) => !OTHER_THINGS.test(words),
  );
};

/** It lists backups, or exports one record, so another says more. */
const isListing = ({ name }: Candidate) =>
  /^GET \S{0,200}backups?$|[:{<]\w|attachment| \/$|delete|status|cancel|parameters|rule|template|filter/i.test(name);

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
      EXPORTS.test(words) &&
      (!IMPORTS.test(words) || words.includes("import export")) &&
      method !== "DELETE" &&
      method !== "PATCH" &&
      !DISCARDS.test(words),
  );

export const dataImports: Model<Transfer[]> = (project) =>
  transfers(project, ({ name, words, method }) => {
    // Beside a backup, a restore that names no record takes that backup in.
    const takesBackup = () =>
      !ONE_RECORD.test(name) && project.get(dataExports).some((one) => /backup/i.test(one.name));
    const isUndelete = method !== undefined && UNDELETE.test(words) && !BULK.test(words) && !takesBackup();
    return IMPORTS.test(words) && !isUndelete && method !== "GET" && method !== "DELETE";
  });
