import { createHash } from "node:crypto";
import { buildInfo } from "../build-info.ts";
import type { ScanOptions } from "../options.ts";
import type { Report } from "../report/schema.ts";
import type { Repository } from "../repository/open.ts";
import type { Cache } from "./cache.ts";

interface KeptReport {
  /** Each work-tree file that the scan read, and its blob id then. One that could not be read has none. */
  read: [path: string, id: string | null][];
  report: Report;
}

/** Everything that a scan knows before it reads a file. It holds no file times, so no edit can hide behind one. */
function keyOf({ snapshot, history, ...identity }: Repository, { only, primary, settings }: ScanOptions): string {
  const isWorkTree = snapshot.contentIds !== undefined;
  const about = [buildInfo.scannerHash, identity, isWorkTree, only, primary, settings !== false];
  const files = [...snapshot.entries.values()].map(({ path, kind, size }) => [path, kind, size]);
  const known = JSON.stringify([about, history?.isShallow, history?.tags(), history?.tagFailure(), files]);
  return `report ${createHash("sha256").update(known).digest("hex")}`;
}

/** The report of an earlier scan that would read the same today, or else a new one. */
export async function cachedReport(
  cache: Cache,
  repository: Repository,
  options: ScanOptions,
  scanAfresh: () => Promise<Report>,
): Promise<Report> {
  const { snapshot, history } = repository;
  const key = keyOf(repository, options);
  const kept = cache.get<KeptReport>(key);
  if (kept?.read.every(([path, id]) => (snapshot.contentId(path) ?? null) === id)) return kept.report;
  const report = await scanAfresh();
  const read = [...(snapshot.contentIds ?? [])];
  // One sweep a report stops the cache from growing, at no felt cost.
  if (!snapshot.hasChanged && !history?.hasGaps) cache.set(key, { read, report }, { sweeps: true });
  return report;
}
