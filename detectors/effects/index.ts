// What a piece of code does, in every language. Each effect has `triggers`, `of(project, node)` and `in(project, scope)`.
export { type Callees, callList, callTable, familyOf, originHas } from "./call-table.ts";
export { collectEffect, type Effect, functionIn, passedFor, type Site, searchEffect } from "./effect.ts";
export { type EnvironmentRead, environmentReads } from "./environment.ts";
export { type Exit, exits, statusOf } from "./exits.ts";
export { type FileChange, fileChanges } from "./file-changes.ts";
export { type Level, type LogStatement, logs } from "./logs.ts";
export { httpMethodOf, type NetworkCall, networkCalls } from "./network.ts";
export { type Print, prints, type Stream, streamOf } from "./prints.ts";
export { type CommandRun, commandRuns } from "./processes.ts";
export { type Prompt, prompts } from "./prompts.ts";
export { type TerminalCheck, terminalChecks } from "./terminal-checks.ts";
