import { inventoryOf } from "../commands/clis.ts";
import type { Option } from "../commands/inventory.ts";
import type { Model, Project } from "../kit/index.ts";
import { desktopApp } from "./app.ts";

const appOptions: Model<Option[]> = (project) => {
  const app = project.get(desktopApp);
  const commands = (app && inventoryOf(project, app.program)?.commands) ?? [];
  return commands.flatMap(({ options }) => options);
};

/** The options of the app's own executable whose long name, without its dashes, matches. */
export function optionsNamed(project: Project, name: RegExp): Option[] {
  return project.get(appOptions).filter(({ long }) => long !== undefined && name.test(long.replace(/^-{1,2}/, "")));
}
