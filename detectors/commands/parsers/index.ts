import type { ParserAdapter } from "../adapter.ts";
import { cobra } from "./go/cobra.ts";
import { flagSets } from "./go/flag-sets.ts";

export const builtInParsers: ParserAdapter[] = [
  // One entry per parser.
  cobra,
  flagSets,
];
