import { languageOf } from "../files/languages.ts";
import { familyOf, type Project, type Surface } from "../kit/index.ts";

/** A desktop app's files, without those of a server in another language that shares its repository. */
export function withoutServer(project: Project, { kind, files, language }: Surface): string[] {
  const server = kind === "desktop" ? project.surface("service") : undefined;
  if (!server || familyOf(server.language) === familyOf(language)) return files;
  return files.filter((path) => languageOf(project, path) !== server.language);
}
