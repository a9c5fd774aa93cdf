export { clis } from "../detectors/commands/clis.ts";
export type * from "../detectors/commands/inventory.ts";
export { exampleSources, productSources, projectFiles, testSources } from "../detectors/files/roles.ts";
export * from "../detectors/kit/index.ts";
export { definePlugin, PLUGIN_API_VERSION, type Plugin } from "./plugins/api.ts";
export type { Report } from "./report/schema.ts";
export type { Ladder, Need, Wording } from "./rubric/schema.ts";
