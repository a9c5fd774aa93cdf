import { conventions } from "../files/conventions.ts";
import { hasGrammar, languageOf, languageSizes, mainLanguageOf } from "../files/languages.ts";
import { productSources } from "../files/roles.ts";
import {
  type FactDetector,
  type Project,
  present,
  type SurfaceDetector,
  unknown,
  unreadFile,
  withoutEnding,
} from "../kit/index.ts";
import { packages } from "../packages/packages.ts";
import { programs } from "../packages/programs.ts";

export const wholeProduct: SurfaceDetector = {
  kind: "all",
  detect(project) {
    const files = project.get(productSources);
    return { kind: "all", name: project.name, root: "", language: mainLanguageOf(project, files), files, evidence: [] };
  },
};

/** Unknown when most product code is in a language without a grammar. */
export const productReadable: FactDetector = {
  id: "product.readable",
  detect(project) {
    const files = project.get(productSources);
    const sizes = languageSizes(project, files);
    const unreadable = sizes.filter(([language]) => !hasGrammar(language));
    const bytes = (some: typeof sizes) => some.reduce((sum, [, size]) => sum + size, 0);
    const [language] = unreadable[0] ?? [];
    const sample = files.find((path) => languageOf(project, path) === language);
    if (!sample || bytes(unreadable) * 2 <= bytes(sizes)) return present([]);
    return unknown(
      `most of the product is in ${language}, which the scanner can't read`,
      "check this by reading the code",
      [project.citeLine(sample)],
    );
  },
};

/** Without git to name its files, a folder that may not be listed is one missing entry. */
function closedFolder(project: Project): string | undefined {
  if (project.history) return undefined;
  const { ofFolder } = project.get(conventions);
  return project.paths.find(
    (path) => project.entry(path)?.kind === "missing" && withoutEnding(path) === path && ofFolder(path) === "product",
  );
}

/** Unknown when a surface may have been missed, so that its absence proves nothing. */
export const surfacesCertain: FactDetector = {
  id: "surfaces.certain",
  detect(project) {
    const readable = project.fact("product.readable");
    if (readable.state === "unknown") return readable;
    for (const kind of ["desktop", "service", "cli", "library"] as const) project.surface(kind);
    const entries = project.get(programs).map(({ entry }) => entry.path);
    const wentUnread = (path: string) => !project.code(path) && project.whyUnread(path) !== undefined;
    const unread = project.get(packages)[0]?.unread ?? entries.find(wentUnread) ?? closedFolder(project);
    return project.surfaceFailure ?? (unread ? unreadFile(project, unread) : present([]));
  },
};
