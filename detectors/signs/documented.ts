import { searchDocs } from "../docs/search.ts";
import { absent, type Fact, type Project, present, type Surface } from "../kit/index.ts";
import { type Sign, searchSigns } from "./signs.ts";

/** A feature as the docs name it, and signs of it in code that would be too weak alone. */
export interface Claim {
  triggers: string[];
  says: RegExp;
  signs: Sign[];
}

const NOT_OFFERED =
  /\b(?:not|no|never|cannot|without|planned|roadmap|todo|future|soon|enterprise|premium|proxy)\b|n't\b|\[ \]/i;
const LONGEST_LINE = 600;

/** Present when the docs offer the feature and the code shows it. Either half alone is absent. */
export function searchClaim(project: Project, surface: Surface, { triggers, says, signs }: Claim): Fact {
  const isClaim = (line: string) => line.length < LONGEST_LINE && says.test(line) && !NOT_OFFERED.test(line);
  const documented = searchDocs(project, {
    triggers,
    limit: 1,
    find: (doc) => doc.lines.flatMap((line, index) => (isClaim(line) ? [index + 1] : [])),
  });
  if (documented.state !== "present") return absent();
  const shown = searchSigns(project, surface, signs);
  return shown.state === "present" ? present([...shown.evidence, ...documented.evidence], shown.detail) : absent();
}
