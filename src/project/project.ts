import { buildInfo } from "../build-info.ts";
import type { FileAnswers } from "../cache/answers.ts";
import { type Caches, noCache } from "../cache/cache.ts";
import type { Repository } from "../repository/open.ts";
import type { Detectors, FactDetector, Model, Project, ProjectHistory, ProjectSettings, Surface } from "./api.ts";
import { failedFact } from "./attempt.ts";
import { type Fact, unknown } from "./fact.ts";
import { type FileSource, Files } from "./files.ts";
import { globMatcher } from "./globs.ts";
import { memo } from "./memo.ts";

interface ProjectSetup {
  repository: Repository;
  detectors: Required<Detectors>;
  grammarFor: FileSource["grammarFor"];
  caches: Caches;
  answers: FileAnswers;
  settings: ProjectSettings;
}

/** Runs detectors on demand over one snapshot. */
export class ScannedProject extends Files implements Project {
  readonly name: string;
  readonly parsers: readonly unknown[];
  readonly settings: ProjectSettings;
  readonly history: ProjectHistory | undefined;
  readonly settingEffects: Set<string>;
  surfaceFailure: Fact | undefined;
  readonly #detectors: Required<Detectors>;
  readonly #factDetectors: Map<string, FactDetector>;
  readonly #models = new Map<Model<unknown>, unknown>();
  readonly #surfaces = new Map<string, Surface | undefined>();
  readonly #facts = new Map<Surface, Map<string, Fact>>();

  constructor(setup: ProjectSetup, earlier?: FileSource) {
    const { repository, caches, answers, grammarFor, settings, detectors } = setup;
    const source = earlier ?? { snapshot: repository.snapshot, caches, answers, grammarFor, contents: new Map() };
    const effects = new Set<string>();
    super(source, ignoring(settings.ignore ?? [], effects));
    if (!earlier) for (const { path, message } of repository.notices) this.notice(path, message);
    this.name = repository.name;
    this.parsers = detectors.parsers;
    this.settings = settings;
    this.settingEffects = effects;
    this.history = earlier ? undefined : historyOf(setup, source);
    this.#detectors = detectors;
    this.#factDetectors = new Map(detectors.facts.map((detector) => [detector.id, detector]));
  }

  noteSetting(effect: string): void {
    this.settingEffects.add(effect);
  }

  get<Value>(model: Model<Value>): Value {
    return memo(this.#models, model, () => model(this)) as Value;
  }

  surface(kind: "all"): Surface;
  surface(kind: Surface["kind"]): Surface | undefined;
  surface(kind: Surface["kind"]): Surface | undefined {
    return memo(this.#surfaces, kind, () => {
      const found = this.#detectSurface(kind);
      const corrected = kind === "all" ? undefined : this.settings.surfaces?.[kind];
      if (corrected === undefined || corrected === Boolean(found)) return found;
      this.noteSetting(`surfaces: ${kind} was ${corrected ? "added" : "removed"}`);
      return corrected ? { ...this.surface("all"), kind, evidence: [] } : undefined;
    });
  }

  fact(id: string, surface: Surface = this.surface("all")): Fact {
    const facts = memo(this.#facts, surface, () => new Map<string, Fact>());
    return memo(facts, id, () => {
      const detector = this.#factDetectors.get(id);
      if (!detector) return unknown(`no detector gives the fact ${id}`, "add the plugin that detects it");
      try {
        return detector.detect(this, surface);
      } catch (error) {
        return failedFact(id, error);
      }
    });
  }

  #detectSurface(kind: Surface["kind"]): Surface | undefined {
    for (const detector of this.#detectors.surfaces.filter((one) => one.kind === kind)) {
      try {
        const surface = detector.detect(this);
        if (surface) return surface;
      } catch (error) {
        const failure = failedFact(`the ${kind} surface`, error);
        this.notice(".", failure.why);
        this.surfaceFailure ??= failure;
      }
    }
    return kind === "all" ? { kind, name: this.name, root: "", language: "", files: [], evidence: [] } : undefined;
  }
}

function ignoring(globs: string[], effects: Set<string>): (path: string) => boolean {
  const matchers = globs.map((glob) => ({ glob, matches: globMatcher([glob]) }));
  return (path) => {
    const matcher = matchers.find(({ matches }) => matches(path));
    if (matcher) effects.add(`ignore: ${matcher.glob}`);
    return matcher !== undefined;
  };
}

function historyOf(setup: ProjectSetup, source: FileSource): ProjectHistory | undefined {
  const { history, prefix } = setup.repository;
  if (!history) return undefined;
  // A plugin's adapter can change what a release offers, and its code is not part of the key.
  const cache = setup.detectors.parsers.length === 0 ? setup.caches.releases : noCache;
  let lastOpened: FileSource["contents"] = new Map();
  return {
    isShallow: history.isShallow,
    prefix,
    tags: () => history.tags(),
    tagFailure: () => history.tagFailure(),
    expect: (tags) => history.expect(tags),
    isAncestor: (tag) => history.isAncestor(tag),
    at(tag) {
      const contents = new Map();
      const neighbours = [source.contents, lastOpened];
      lastOpened = contents;
      return new ScannedProject(setup, {
        ...source,
        snapshot: history.release(tag),
        ref: tag.name,
        contents,
        neighbours,
      });
    },
    remember<Value>(key: string, compute: () => Value): Value {
      const fullKey = JSON.stringify([buildInfo.scannerHash, setup.repository.name, prefix, setup.settings, key]);
      const kept = cache.get<Value>(fullKey);
      if (kept !== undefined) return kept;
      const value = compute();
      history.refuseDamaged();
      if (value !== undefined) cache.set(fullKey, value);
      return value;
    },
  };
}
