import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { ScanOptions } from "../options.ts";
import { isUrl } from "./address.ts";

let passingRoot: string | undefined;

/** The folder to scan: the target itself, or for a URL its freshly fetched copy. */
export async function localFolder(target: string, { cache, onProgress }: ScanOptions): Promise<string> {
  if (!isUrl(target)) return target;
  onProgress?.("fetching the repository");
  const { syncMirror } = await import("./mirror.ts");
  return syncMirror(target, cache === false ? rootUntilExit() : undefined);
}

function rootUntilExit(): string {
  if (passingRoot) return passingRoot;
  const root = mkdtempSync(join(tmpdir(), "ladderscan-"));
  process.once("exit", () => rmSync(root, { recursive: true, force: true }));
  passingRoot = root;
  return root;
}
