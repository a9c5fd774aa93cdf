import type { Removal } from "../../src/report/schema.ts";
import type { Evidence, Project } from "../kit/index.ts";

/** Something that integrators rely on. It is plain data, so that a release's items can be cached. */
export interface Item {
  kind: Removal["kind"];
  /** The same in every release that offers the item, wherever it is declared. */
  key: string[];
  /** As the report shows it. */
  name: string;
  deprecated?: boolean;
  /** Where it is declared. It is cited only when needed. */
  path: string;
  /** A number, or landmarks as for `citeLine`. */
  line: number | string[];
}

/** One kind of contract. */
export interface ContractKind {
  /** In the plural, for the report. */
  name: string;
  /** What `read` takes from the scanned revision, for the key under which its result is cached. */
  dependsOn?(): unknown;
  /** Decided on the scanned revision. */
  applies(project: Project): boolean;
  /** The visible items of one release. */
  read(release: Project): Item[];
  /** For a release without items: whether it has some that could not be resolved. */
  isUnread?(release: Project): boolean;
  /** For an item that `after` doesn't list: false when it moved, became an alias or hidden, or can't be resolved. */
  isGone(item: Item, before: Project, after: Project): boolean;
  /** A deprecation that is too dear to look up for every item. */
  wasDeprecated?(item: Item, before: Project): boolean;
}

export function identityOf(kind: ContractKind): string {
  return JSON.stringify([kind.name, kind.dependsOn?.()]);
}

export function citeItem(release: Project, { path, line }: Item): Evidence {
  return typeof line === "number" ? release.citeLine(path, line) : release.citeLine(path, ...line);
}
