import { projectFiles } from "../files/roles.ts";
import { asText, type Evidence, entriesOf, type Model, type Project } from "../kit/index.ts";

/** One entry of a framework's configuration file. */
export interface Setting {
  /** `key=value`, with nested keys joined by dots. For XML, the line itself. */
  text: string;
  cite(): Evidence;
}

const SETTINGS_FILE =
  /(?:^|\/)(?:(?:application|bootstrap)(?:-(?!test)\w{1,30})?\.(?:properties|ya?ml)|(?:appsettings|logging)[\w.]{0,30}\.json|(?:logback|log4j2|NLog)(?:-(?!test)\w{1,30})?\.(?:xml|config)|config\/packages\/(?:prod\/)?\w{1,40}\.ya?ml)$/;
const XML_COMMENT = /<!--(?:(?!<!--)[\s\S]){0,5000}?-->/g;
const MAX_DEPTH = 12;

/** What Spring, Quarkus, Micronaut, ASP.NET, Symfony and their loggers are told in the product's own files. */
export const settings: Model<Setting[]> = (project) =>
  [...project.get(projectFiles).values()]
    .filter(({ path, role }) => role === "product" && SETTINGS_FILE.test(path))
    .flatMap(({ path }) => {
      if (/\.(?:properties|xml|config)$/.test(path)) return settingsByLine(project, path);
      const documents = path.endsWith(".json") ? [project.data(path)] : project.documents(path);
      return documents.flatMap((document) => flatten(project, path, document, []));
    });

function settingsByLine(project: Project, path: string): Setting[] {
  const text = (project.text(path) ?? "").replace(XML_COMMENT, (comment) => comment.replace(/.+/g, ""));
  return text.split("\n").flatMap((line, index) => {
    const entry = line.trim().replace(/^([\w.-]{1,200}) {0,9}[=:] {0,9}/, "$1=");
    return /^[#!]|^$/.test(entry) ? [] : [{ text: entry, cite: () => project.citeLine(path, index + 1) }];
  });
}

function flatten(project: Project, path: string, value: unknown, keys: string[]): Setting[] {
  if (keys.length > MAX_DEPTH) return [];
  if (Array.isArray(value)) return value.flatMap((item) => flatten(project, path, item, keys));
  const text = asText(value);
  if (text !== undefined) return [{ text: `${keys.join(".")}=${text}`, cite: () => project.citeLine(path, ...keys) }];
  return entriesOf(value).flatMap(([key, inner]) => flatten(project, path, inner, [...keys, key]));
}
