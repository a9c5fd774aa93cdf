import { builtInDetectors } from "../detectors/index.ts";
import { grammarFor } from "../grammars/index.ts";
import { FileAnswers } from "./cache/answers.ts";
import { type Caches, cacheFor, noCache } from "./cache/cache.ts";
import type { ScanOptions } from "./options.ts";
import type { Plugin } from "./plugins/api.ts";
import type { PluginHost } from "./plugins/host.ts";
import { resolvePlugins } from "./plugins/rubric.ts";
import { ScannedProject } from "./project/project.ts";
import { localFolder } from "./remote/local-folder.ts";
import { openRepository, type Repository } from "./repository/open.ts";
import type { Rubric } from "./rubric/schema.ts";
import { readSettings, type SettingsFile } from "./settings/read.ts";

export interface OpenedProject {
  repository: Repository;
  project: ScannedProject;
  answers: FileAnswers;
  rubric: Rubric;
  settings: SettingsFile | undefined;
  /** Nothing without plugins. */
  host: PluginHost | undefined;
}

/** Wires a folder or URL to the detectors and the rubric. Nothing is judged yet. */
export async function openProject(
  target: string,
  options: ScanOptions,
  opened: { repository?: Repository; caches?: Partial<Caches> } = {},
): Promise<OpenedProject> {
  const { plugins, rubric } = await resolvePlugins(options.plugins);
  const host = plugins.length > 0 ? await hostOf(plugins) : undefined;
  const repository = opened.repository ?? openRepository(await localFolder(target, options), options.ref);
  const settings = options.settings === false ? undefined : await readSettings(repository.snapshot);
  const { ignore, roles, surfaces } = settings?.values ?? {};
  const cache = cacheFor(options);
  // A plugin's code is part of no key.
  const answers = new FileAnswers(host ? noCache : cache, `${repository.name}/${repository.prefix}`);
  const project = new ScannedProject({
    repository,
    detectors: host?.detectors ?? builtInDetectors,
    grammarFor,
    caches: { files: cache, tokens: noCache, releases: cache, ...opened.caches },
    answers,
    settings: { ignore, roles, surfaces },
  });
  await host?.beforeScan(project);
  return { repository, project, answers, rubric, settings, host };
}

async function hostOf(plugins: Plugin[]): Promise<PluginHost> {
  const hosting = await import("./plugins/host.ts");
  return new hosting.PluginHost(plugins, builtInDetectors);
}
