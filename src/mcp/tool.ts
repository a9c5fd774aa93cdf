import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import { z } from "zod";
import { messageOf } from "../errors.ts";
import { excerptOf, withoutHighControls } from "../safety/text.ts";

const ERROR_LENGTH = 600;

export const targetInput = {
  target: z.string().default(".").describe("The repository's folder or git URL."),
  ref: z.string().optional().describe("A revision to read instead of the work tree."),
};
export const onlyInput = z.array(z.string()).min(1).optional().describe("Judge only these ladders, which is quicker.");

/** Nothing is changed, but a URL is fetched. */
export const READS_REPOSITORY = { readOnlyHint: true, openWorldHint: true };

/** Makes a tool's handler of a function that gives data. A failure becomes one line that the agent can act on. */
export function answering<Input>(work: (input: Input) => Promise<object>): (input: Input) => Promise<CallToolResult> {
  return async (input) => {
    try {
      const text = withoutHighControls(JSON.stringify(await work(input)));
      return { content: [{ type: "text", text }], structuredContent: JSON.parse(text) };
    } catch (error) {
      return { isError: true, content: [{ type: "text", text: excerptOf(messageOf(error), ERROR_LENGTH) }] };
    }
  };
}
