import { z } from "zod";
import { messageOf } from "../errors.ts";
import type { Detectors, FactDetector, Project, SurfaceDetector } from "../project/api.ts";
import { type Fact, unknown } from "../project/fact.ts";
import { evidenceSchema } from "../report/evidence.ts";
import type { Report } from "../report/schema.ts";
import { excerptOf } from "../safety/text.ts";
import type { Plugin } from "./api.ts";

const citedSchema = z.array(evidenceSchema.transform((item) => ({ ...item, excerpt: excerptOf(item.excerpt) })));
const detail = z.string().optional();

const factSchema = z.discriminatedUnion("state", [
  z.object({ state: z.literal("present"), evidence: citedSchema.min(1, "a present fact must cite a line"), detail }),
  z.object({ state: z.literal("absent"), evidence: citedSchema, detail }),
  z.object({
    state: z.literal("measured"),
    value: z.number(),
    evidence: citedSchema,
    offenders: citedSchema,
    detail: z.string(),
  }),
  z.object({ state: z.literal("unknown"), evidence: citedSchema, why: z.string(), remedy: z.string() }),
]);

const surfaceSchema = z
  .object({
    name: z.string(),
    root: z.string(),
    language: z.string(),
    files: z.array(z.string()),
    evidence: citedSchema,
  })
  .optional();

/** Runs plugins for one scan, so that whatever one does wrong costs only what it would have found. */
export class PluginHost {
  readonly detectors: Required<Detectors>;
  readonly #plugins: Plugin[];
  /** Why a plugin didn't start. Its detectors are not called after that. */
  readonly #failures = new Map<Plugin, string>();

  constructor(plugins: Plugin[], builtIn: Required<Detectors>) {
    this.#plugins = plugins;
    const facts = new Map(builtIn.facts.map((detector) => [detector.id, detector]));
    const surfaces = [...builtIn.surfaces];
    const parsers = [...builtIn.parsers];
    for (const plugin of plugins) {
      for (const detector of plugin.facts ?? []) {
        facts.set(detector.id, chained(facts.get(detector.id), this.#guardFact(plugin, detector)));
      }
      surfaces.push(...(plugin.surfaces ?? []).map((detector) => this.#guardSurface(plugin, detector)));
      parsers.push(...(plugin.parsers ?? []));
    }
    this.detectors = { facts: [...facts.values()], surfaces, parsers };
  }

  async beforeScan(project: Project): Promise<void> {
    for (const plugin of this.#plugins) {
      try {
        await plugin.beforeScan?.(project);
      } catch (error) {
        this.#failures.set(plugin, messageOf(error));
        project.notice(".", failureOf(plugin, "beforeScan", error));
      }
    }
  }

  /** The report with the plugins named in it. */
  async afterScan(scanned: Report): Promise<Report> {
    const report = { ...scanned, plugins: this.#plugins.map(({ name, version }) => ({ name, version })) };
    for (const plugin of this.#plugins.filter((started) => !this.#failures.has(started))) {
      try {
        await plugin.afterScan?.(structuredClone(report));
      } catch (error) {
        report.notices = [...report.notices, { path: ".", message: failureOf(plugin, "afterScan", error) }];
      }
    }
    return report;
  }

  #guardFact(plugin: Plugin, detector: FactDetector): FactDetector {
    return {
      id: detector.id,
      detect: (project, surface) => {
        try {
          return this.#call(plugin, factSchema, () => detector.detect(project, surface));
        } catch (error) {
          return unknown(failureOf(plugin, detector.id, error), `repair the plugin ${plugin.name}`);
        }
      },
    };
  }

  #guardSurface(plugin: Plugin, detector: SurfaceDetector): SurfaceDetector {
    const { kind } = detector;
    return {
      kind,
      detect: (project) => {
        try {
          const surface = this.#call(plugin, surfaceSchema, () => detector.detect(project));
          return surface && { ...surface, kind };
        } catch (error) {
          project.notice(".", failureOf(plugin, `the ${kind} surface`, error));
          return undefined;
        }
      },
    };
  }

  #call<Value>(plugin: Plugin, schema: z.ZodType<Value>, detect: () => unknown): Value {
    if (this.#failures.has(plugin)) throw new Error(`it did not start (${this.#failures.get(plugin)})`);
    const answer = detect();
    if (answer instanceof Promise) {
      // Left alone, its rejection would end the process.
      answer.catch(() => {});
      throw new Error("detect must not be async; await in beforeScan instead");
    }
    const result = schema.safeParse(answer);
    if (result.success) return result.data;
    throw new Error(`its answer is not valid (${result.error.issues[0]?.message})`);
  }
}

function failureOf(plugin: Plugin, step: string, error: unknown): string {
  return excerptOf(`the plugin ${plugin.name} failed on ${step}: ${messageOf(error)}`, 300);
}

/** A second detector of a fact can find what the first missed, but never takes a finding away. */
function chained(first: FactDetector | undefined, second: FactDetector): FactDetector {
  if (!first) return second;
  return {
    id: first.id,
    detect(project, surface): Fact {
      const known = first.detect(project, surface);
      if (known.state === "present" || known.state === "measured") return known;
      const added = second.detect(project, surface);
      return added.state === "absent" ? known : added;
    },
  };
}
