import { clis } from "../commands/clis.ts";
import { projectFiles } from "../files/roles.ts";
import { codeOf, type Evidence, fileNameOf, type Model, type Project, wordsOf } from "../kit/index.ts";
import { handlersOf } from "../routes/audience.ts";
import { server } from "../service/server.ts";

/** An endpoint or command that moves data out or in. */
export interface Transfer {
  name: string;
  evidence: Evidence;
  /** Its framework turns what it returns into JSON. */
  returnsJson?: boolean;
  /** The files that declare and handle it. */
  files(): string[];
}

const EXPORTS = /\b(?:export(?:s|er)?|backups?|dump(?:data)?|takeout)\b/;
const IMPORTS = /\b(?:import(?:s|er)?|restore|loaddata)\b|\bbackups? upload\b/;
/** Settings, keys and printable documents are not the users' records. */
const OTHER_THINGS =
  /\b(?:settings?|config\w{0,7}|keys?|certs?|codes?|pdf|png|svg|html|plaintext|themes?|logs?|schema|openapi|heap|threads?|debug|metrics|prometheus|env|completions?|mfa|2fa|totp)\b/;
/** Restoring one record takes it out of the bin. */
const UNDELETE = /\brestore\b/;
const BULK = /\b(?:backups?|snapshots?|database|db|dump|archive|system|admin)\b|^(?:api )?(?:v\d )?restore$/;
const TASK_FILE =
  /(?:^|\/)(?:management\/commands\/\w{1,80}\.py|lib\/tasks\/\w{1,80}\.rake|Console\/Commands\/\w{1,80}\.php|Command\/\w{1,80}Command\.php)$/;

interface Candidate extends Omit<Transfer, "evidence"> {
  words: string;
  method?: string;
  cite(): Evidence;
}

const candidates: Model<Candidate[]> = (project) => {
  const endpoints = (project.get(server)?.routes ?? []).map((route) => ({
    name: `${route.method === "ANY" ? "" : `${route.method} `}${route.path}`,
    // A settings page is where many products keep their export.
    words: wordsOf(route.path.replace(/[:{<][^/]{0,80}/g, "").replace(/^\/settings\//, "")),
    method: route.method,
    returnsJson: route.audience === "programs" && /\/export$/.test(route.path),
    cite: () => project.cite(route.node),
    files: () =>
      [route.node, ...handlersOf(project, route).filter(({ kind }) => kind !== "block")].map(
        (node) => codeOf(node).path,
      ),
  }));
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
        files: () => [node, ...handlers].map((one) => codeOf(one).path),
      })),
  );
  // Where routes can't be resolved, a controller's name says what it offers.
  const isHandler = (path: string) =>
    TASK_FILE.test(path) || (project.get(server)?.routes.length === 0 && /controller\.\w{1,4}$/i.test(path));
  const tasks = [...project.get(projectFiles).values()]
    .filter(({ path, role }) => isHandler(path) && (role === "product" || role === "script"))
    .map(({ path }) => {
      const name = fileNameOf(path).replace(/\.\w+$/, "");
      return {
        name,
        words: wordsOf(name),
        cite: () => project.citeLine(path, /^\s{0,9}(?:class|task) /),
        files: () => [path],
      };
    });
  return [...endpoints, ...commands, ...tasks].filter(({ words }) => !OTHER_THINGS.test(words));
};

function transfers(project: Project, keep: (candidate: Candidate) => boolean): Transfer[] {
  return project
    .get(candidates)
    .filter(keep)
    .map(({ name, cite, files, returnsJson }) => ({ name, evidence: cite(), files, returnsJson }));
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
