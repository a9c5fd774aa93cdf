import type { Model } from "../kit/index.ts";
import type { Package } from "./package.ts";

/** The product's packages, the main one first. Those of tests, examples, docs and vendored code are left out. */
export const packages: Model<Package[]> = () => [];
