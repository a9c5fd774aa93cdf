import { absent, type Detectors, type FactDetector, present, unreadFile } from "../kit/index.ts";
import { distinctFailureStatuses, exitStatuses } from "./exit-statuses.ts";
import { readme } from "./files.ts";
import { forAgents } from "./for-agents.ts";
import { runCommands } from "./run-commands.ts";

const hasReadme: FactDetector = {
  id: "docs.readme",
  detect(project) {
    const path = project.get(readme);
    if (!path) return absent();
    const text = project.text(path);
    if (text === undefined) return unreadFile(project, path);
    return text.trim() ? present([project.citeLine(path)]) : absent(`${path} is empty`);
  },
};

export const docs: Detectors = { facts: [hasReadme, forAgents, runCommands, exitStatuses, distinctFailureStatuses] };
