import { productSources, projectFiles } from "../files/roles.ts";
import { familyOf, type Project } from "../kit/index.ts";
import type { Package } from "../packages/package.ts";
import { packageOf } from "../packages/packages.ts";
import { programs } from "../packages/programs.ts";

export interface ServerCode {
  package?: Package;
  language: string;
  /** Those that declare its routes or listen come first. */
  files: string[];
}

const BROWSER_FILE =
  /\.(?:vue|svelte|[jt]sx)$|(?:^|\/)(?:client|frontend|webapp|ui|static|public|assets|components|templates)\/.{0,300}\.[jt]s$/;
/** Searched last, as they show what was rather than what is. */
const MIGRATION = /migrat|alembic/i;
const TRANSLATION = /(?:^|\/)(?:lang|locales?|i18n|translations)\//;
const CLIENT_FOLDER = /(?:^|\/)(?:sdks?|api-?client|client-?sdk)\//i;

export const familyAt = (project: Project, path: string) =>
  familyOf(project.get(projectFiles).get(path)?.language ?? "");

/** The sources in the server's language, less the browser's and the client SDK's. */
export function serverAround(project: Project, core: string[]): ServerCode {
  const middle = core[Math.floor(core.length / 2)] ?? "";
  const family = familyAt(project, middle);
  const all = project.get(programs).filter(({ kind, language }) => kind !== "helper" && familyOf(language) === family);
  const serving = all.length > 1 ? all.filter(({ files }) => core.some((path) => files.includes(path))) : [];
  const others = (serving.length > 0 ? serving.flatMap(({ files }) => files) : project.get(productSources)).filter(
    (path) =>
      familyAt(project, path) === family &&
      !BROWSER_FILE.test(path) &&
      !CLIENT_FOLDER.test(path) &&
      !TRANSLATION.test(path),
  );
  return {
    package: packageOf(project, middle),
    language: project.get(projectFiles).get(middle)?.language ?? "",
    files: [...new Set([...core, ...others.filter((path) => !MIGRATION.test(path)), ...others])],
  };
}
