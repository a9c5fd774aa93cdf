import { absent, citeEach, type Detectors, type Fact, firstOf, type Project, present } from "../kit/index.ts";
import { discovery } from "./discovery/index.ts";
import { settingsAsCode } from "./discovery/preloads.ts";
import { documented } from "./docs/guides.ts";
import { example, lifecycle, versioned } from "./maturity.ts";
import { seams } from "./seams/index.ts";
import { PLUGINS } from "./vocabulary.ts";

const CITED = 3;

function seam(project: Project): Fact {
  const { hits: all, gap } = project.get(seams);
  // Seams of a lesser kind would only dilute the evidence.
  const hits = all.filter(({ parts }) => parts[0] === all[0]?.parts[0]);
  const registered = hits.length > 0 ? present(citeEach(project, hits, CITED)) : (gap ?? absent());
  // What loads outside code is a seam too, and says more than a registry of something else.
  const loader = () => project.get(discovery);
  return hits[0]?.parts.some((part) => PLUGINS.include(part)) ? registered : firstOf(loader, () => registered);
}

function discovered(project: Project): Fact {
  const found = project.get(discovery);
  if (found.state === "present" || project.fact("extensions.documented").state !== "present") return found;
  // Settings that run as code can give a documented seam a part from anywhere.
  const settings = settingsAsCode(project);
  return settings.state === "present" ? settings : found;
}

export const extensions: Detectors = {
  facts: [
    { id: "extensions.seam", detect: seam },
    { id: "extensions.documented", detect: documented },
    { id: "extensions.discovered", detect: discovered },
    { id: "extensions.versioned", detect: versioned },
    { id: "extensions.lifecycle", detect: lifecycle },
    { id: "extensions.example", detect: example },
  ],
};
