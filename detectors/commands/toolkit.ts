// Everything a parser adapter is written with. Outside plugins get it as `adapters` from `ladderscan/plugin`.
export { CommandDraft, dashed } from "./drafts.ts";
export * from "./resolver/reading.ts";
export { force, is, list, parserObject } from "./resolver/values.ts";
