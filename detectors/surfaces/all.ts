import { productSources } from "../files/roles.ts";
import { type FactDetector, present, type SurfaceDetector } from "../kit/index.ts";

export const wholeProduct: SurfaceDetector = {
  kind: "all",
  detect: (project) => ({
    kind: "all",
    name: project.name,
    root: "",
    language: "",
    files: project.get(productSources),
    evidence: [],
  }),
};

/** Unknown when most product code is in a language without a grammar. */
export const productReadable: FactDetector = { id: "product.readable", detect: () => present([]) };
