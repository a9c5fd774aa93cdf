import { languageOf } from "../files/languages.ts";
import { productSources } from "../files/roles.ts";
import { absent, counted, type FactDetector, present } from "../kit/index.ts";
import { fileGraph } from "./file-graph.ts";
import { findCycle } from "./graph.ts";
import { packageGraph } from "./package-graph.ts";
import { NO_PRODUCT } from "./tokens.ts";

const NAMED_STEPS = 5;
const IMPORT_LINE = /^(?:import|from|use|using|require|#include)\b/m;

export const importCycle: FactDetector = {
  id: "size.import-cycle",
  detect(project) {
    const sources = project.get(productSources);
    const cycle = findCycle(packageGraph(project)) ?? findCycle(fileGraph(project));
    if (cycle) {
      const names = [cycle.at(-1), ...cycle].map((edge) => edge?.to);
      const shown =
        names.length > NAMED_STEPS
          ? [...names.slice(0, NAMED_STEPS - 1), `${names.length - NAMED_STEPS} more`, names[0]]
          : names;
      return present(
        cycle.map(({ path, line }) => project.citeLine(path, line)),
        shown.join(" → "),
      );
    }
    const readable = project.fact("product.readable");
    if (readable.state === "unknown") return readable;
    const [first] = sources;
    if (!first) return NO_PRODUCT;
    // Go's packages and Swift's modules can't form a cycle: their compilers refuse it.
    const { language } = project.surface("all");
    const imports = (path: string) => languageOf(project, path) === language && project.matches(path, IMPORT_LINE);
    const sample = project.citeLine(sources.find(imports) ?? first, IMPORT_LINE);
    return absent(`among ${counted(sources.length, "file")}`, [sample]);
  },
};
