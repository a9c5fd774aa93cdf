import { createHash } from "node:crypto";
import { buildInfo } from "../build-info.ts";
import type { ScanOptions } from "../options.ts";
import type { Repository } from "../repository/open.ts";
import { limits } from "../safety/limits.ts";

/** Everything that a report depends on. It is of content, never of file times, so no edit can slip past it. */
export function reportKey(
  { snapshot, history, ...identity }: Repository,
  { only, primary, settings }: ScanOptions,
): string {
  const hash = createHash("sha256");
  hash.update(JSON.stringify([buildInfo.scannerHash, identity, only, primary, settings !== false]));
  hash.update(JSON.stringify([history?.isShallow, history?.tags()]));
  for (const { path, kind, size } of snapshot.entries.values()) {
    const isReadable = (kind === "file" || kind === "link") && size <= limits.dataFileBytes;
    hash.update(`${path}\0${kind}\0${isReadable ? snapshot.contentId(path) : ""}\0`);
  }
  return `report ${hash.digest("hex")}`;
}
