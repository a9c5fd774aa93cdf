// What a piece of code does, in every language. Each effect has `triggers`, `of(project, node)` and `in(project, scope)`.
export { callList, callTable } from "./call-table.ts";
export { collectEffect, functionIn, type Site, searchEffect } from "./effect.ts";
export { environmentReads } from "./environment.ts";
export { type Exit, exits, statusOf } from "./exits.ts";
export { type FileChange, fileChanges } from "./file-changes.ts";
export { type LogStatement, logs } from "./logs.ts";
export { httpMethodOf, networkCalls } from "./network.ts";
export { prints, type Stream } from "./prints.ts";
export { commandRuns } from "./processes.ts";
export { type Prompt, prompts } from "./prompts.ts";
export { terminalChecks } from "./terminal-checks.ts";
