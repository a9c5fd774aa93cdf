import type { Model } from "../kit/index.ts";
import type { Program } from "./package.ts";

/** Every executable that the product ships, the main one first, whether or not it parses arguments. */
export const programs: Model<Program[]> = () => [];
