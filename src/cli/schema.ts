import { Argument, type Command } from "commander";
import { printJson } from "./output.ts";

const SCHEMAS = {
  report: async () => (await import("../report/schema.ts")).reportSchema,
  diff: async () => (await import("../diff/schema.ts")).diffSchema,
  settings: async () => (await import("../settings/schema.ts")).settingsSchema,
};

export function addSchemaCommand(program: Command): void {
  program
    .command("schema")
    .description("Print the JSON Schema of the report, or of another format")
    .addArgument(new Argument("[name]", "Whose schema").choices(Object.keys(SCHEMAS)).default("report"))
    .addHelpText("after", "\nExample:\n  $ scan schema settings > ladderscan.schema.json")
    .action(async (name: keyof typeof SCHEMAS) => {
      const [{ z }, schema] = await Promise.all([import("zod"), SCHEMAS[name]()]);
      // As input, objects stay open: later releases add fields.
      printJson(z.toJSONSchema(schema, { io: "input" }));
    });
}
