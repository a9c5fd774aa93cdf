import { type Evidence, type Fact, type Model, memo, type Project, unreadFile } from "../kit/index.ts";
import type { RunCommand } from "../tasks/script.ts";
import { readWorkflow } from "./github.ts";
import { readJenkinsfile, readYamlPipeline } from "./other-systems.ts";
import { Pipeline } from "./pipeline.ts";

const WORKFLOW = /^\.(?:github|gitea|forgejo)\/workflows\/[^/]+\.ya?ml$/;
const JENKINSFILE = /^(?:\.?(?:ci|jenkins)\/)?Jenkinsfile[\w.-]{0,40}$/;
const OTHER_FILE =
  /^\.?(?:gitlab-ci|travis|appveyor|drone|woodpecker|cirrus|bitbucket-pipelines|azure-pipelines[\w.-]{0,40}|vsts-ci|buildkite|buildspec|codemagic)\.ya?ml$/;
/** Parts that `.gitlab-ci.yml` includes. */
const GITLAB_PART = /^(?:\.?ci|\.gitlab)\/[\w./-]+gitlab-ci\.ya?ml$/;
const OTHER_FOLDER =
  /^(?:\.(?:circleci|buildkite|woodpecker|semaphore|gitlab-ci|gitlab\/ci|azure|pipelines|azure-devops)|(?:\.|build\/|ci\/|\.ci\/)?azure-pipelines|eng\/pipelines)\/.{1,200}\.ya?ml$/;

export const ciFiles: Model<string[]> = (project) =>
  project.paths.filter((path) =>
    [WORKFLOW, JENKINSFILE, OTHER_FILE, GITLAB_PART, OTHER_FOLDER].some((form) => form.test(path)),
  );

const pipelines: Model<Map<string, Pipeline>> = () => new Map();

export function pipelineOf(project: Project, path: string): Pipeline {
  return memo(project.get(pipelines), path, () => {
    const pipeline = new Pipeline(project, path);
    if (WORKFLOW.test(path)) readWorkflow(pipeline);
    else if (JENKINSFILE.test(path)) readJenkinsfile(pipeline);
    else readYamlPipeline(pipeline);
    return pipeline;
  });
}

/** Every CI file. Those whose path matches an earlier of `likely` come first. */
export function ciFilesByName(project: Project, likely: RegExp[]): Set<string> {
  const files = project.get(ciFiles);
  return new Set([...likely.flatMap((name) => files.filter((file) => name.test(file))), ...files]);
}

/** The first thing found, reading one CI file at a time. */
export function findInCi<Found>(
  project: Project,
  likely: RegExp[],
  find: (pipeline: Pipeline) => Found | undefined,
): Found | undefined {
  for (const path of ciFilesByName(project, likely)) {
    const found = find(pipelineOf(project, path));
    if (found !== undefined) return found;
  }
  return undefined;
}

/** Every command that CI runs, directly or through task runners, scripts and local actions. */
export const ciCommands: Model<RunCommand[]> = (project) =>
  project.get(ciFiles).flatMap((path) => pipelineOf(project, path).commands);

/** A report shows few lines for each fact, so a long chain gives up its middle. */
export function shortened(chain: Evidence[]): Evidence[] {
  return chain.length > 5 ? [...chain.slice(0, 2), ...chain.slice(-3)] : chain;
}

export function unreadCi(project: Project): Fact | undefined {
  const path = project.get(ciFiles).find((file) => project.whyUnread(file));
  return path === undefined ? undefined : unreadFile(project, path);
}
