// Everything a detector is written with. Outside plugins get the same from `ladderscan/plugin`.
export type * from "../../src/project/api.ts";
export * from "../../src/project/fact.ts";
export { memo } from "../../src/project/memo.ts";
export { counted } from "../../src/report/reading.ts";
export type { Evidence, SurfaceKind } from "../../src/report/schema.ts";
export { eachChild } from "../../src/syntax/children.ts";
export { type Code, codeOf, parentOf } from "../../src/syntax/code.ts";
export * from "../../src/syntax/nodes.ts";
export type * from "../../src/syntax/shape.ts";
export * from "./cite.ts";
export * from "./data.ts";
export { constantOf, textOf, valueOf } from "./names/constants.ts";
export { filesOfImport, importsAny, isWithinModule, locateModule } from "./names/imports.ts";
export { membersOf } from "./names/members.ts";
export * from "./names/origins.ts";
export * from "./paths.ts";
export { literally } from "./pattern.ts";
export * from "./search.ts";
