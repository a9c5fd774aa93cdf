import type { Model, Project } from "../kit/index.ts";
import type { Program } from "../packages/package.ts";
import { programs } from "../packages/programs.ts";
import type { Cli } from "./inventory.ts";

/** A program's command tree, or nothing when it parses no arguments. */
export function inventoryOf(_project: Project, _program: Program): Cli | undefined {
  return undefined;
}

/** The commands shipped for users that parse arguments, the main one first. */
export const clis: Model<Cli[]> = (project) =>
  project.get(programs).flatMap((program) => inventoryOf(project, program) ?? []);
