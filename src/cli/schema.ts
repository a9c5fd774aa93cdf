import type { Command } from "commander";
import { printJson } from "./output.ts";

export function addSchemaCommand(program: Command): void {
  program
    .command("schema")
    .description("Print the report's JSON Schema")
    .action(async () => {
      const [{ z }, { reportSchema }] = await Promise.all([import("zod"), import("../report/schema.ts")]);
      // As input, objects stay open: later releases add fields.
      printJson(z.toJSONSchema(reportSchema, { io: "input" }));
    });
}
