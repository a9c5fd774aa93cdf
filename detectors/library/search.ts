import { absent, counted, type Fact, type Project } from "../kit/index.ts";

/** The paths that match come first, the shortest of them ahead. */
export function likeliestFirst(paths: string[], likely: RegExp): string[] {
  return [...new Set([...paths.filter((path) => likely.test(path)).sort((a, b) => a.length - b.length), ...paths])];
}

/** An absence can meet a rung, and then cites what was searched. */
export function withFilesRead(project: Project, files: string[], found: Fact): Fact {
  if (found.state !== "absent") return found;
  const cited = files.slice(0, 1).map((path) => project.citeLine(path));
  return absent(`${counted(files.length, "file")} read`, cited);
}
