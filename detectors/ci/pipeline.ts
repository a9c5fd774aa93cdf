import type { Evidence, Project } from "../kit/index.ts";
import type { RunCommand } from "../tasks/script.ts";
import { Walk } from "../tasks/walk.ts";

/** A step that someone else wrote: a GitHub action, a CircleCI orb's command, an Azure task, a plugin or a deploy provider. */
export interface CiAction {
  /** In lower case, without its version. */
  name: string;
  inputs: Map<string, string>;
  readonly chain: Evidence[];
}

/** What one CI file runs. */
export class Pipeline {
  readonly walk: Walk;
  readonly actions: CiAction[] = [];
  /** Where it hands work to configuration outside the repository. */
  readonly remote: Evidence[] = [];

  constructor(
    readonly project: Project,
    readonly path: string,
  ) {
    this.walk = new Walk(project);
  }

  get commands(): RunCommand[] {
    return this.walk.commands;
  }

  addAction(reference: string, inputs: Map<string, string>, chain: () => Evidence[]): CiAction {
    const action = {
      name: (reference.split(/[@#]/)[0] ?? "").toLowerCase(),
      inputs,
      get chain() {
        return chain();
      },
    };
    this.actions.push(action);
    return action;
  }
}
