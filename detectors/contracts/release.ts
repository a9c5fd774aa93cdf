import type { Removal } from "../../src/report/schema.ts";
import type { Tag } from "../../src/repository/history.ts";
import { excerptOf } from "../../src/safety/text.ts";
import { memo, type Project, type ProjectHistory } from "../kit/index.ts";
import { type ContractKind, citeItem, type Item, identityOf } from "./contract.ts";
import { isCalledDeprecated } from "./deprecation.ts";

/** A release whose files are listed only when something must be read from them. */
export class Release {
  readonly #items = new Map<ContractKind, Item[]>();
  #project: Project | undefined;

  constructor(
    private readonly history: ProjectHistory,
    readonly tag: Tag,
  ) {}

  get project(): Project {
    this.#project ??= this.history.at(this.tag);
    return this.#project;
  }

  items(kind: ContractKind): Item[] {
    const read = () =>
      this.history.remember(`items ${identityOf(kind)} ${this.tag.commit}`, () => kind.read(this.project));
    return memo(this.#items, kind, read);
  }

  /** One of its items as a removal, unless the later project turns out to have it after all. */
  removal(kind: ContractKind, item: Item, later: Project, droppedIn: string | null): Removal | undefined {
    if (!kind.isGone(item, this.project, later)) return undefined;
    return {
      kind: item.kind,
      item: excerptOf(item.name),
      lastRelease: this.tag.name,
      droppedIn,
      deprecated: Boolean(
        item.deprecated || kind.wasDeprecated?.(item, this.project) || isCalledDeprecated(this.project, item),
      ),
      evidence: [citeItem(this.project, item)],
    };
  }
}

export const keyOf = ({ key }: Item): string => key.join("\0");

export function missingFrom(later: Item[], earlier: Item[]): Item[] {
  const keys = new Set(later.map(keyOf));
  return [...new Map(earlier.map((item) => [keyOf(item), item])).values()].filter((item) => !keys.has(keyOf(item)));
}
