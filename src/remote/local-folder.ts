import { messageOf } from "../errors.ts";
import type { ScanOptions } from "../options.ts";
import { isUrl } from "./address.ts";
import { passingFolder } from "./passing-folder.ts";

const CANNOT_WRITE =
  /\bE(?:ACCES|ROFS|NOSPC|NOTDIR|EXIST|PERM)\b|Permission denied|Read-only file|No space left|insufficient permission/;

/** The folder to scan: the target itself, or for a URL its freshly fetched copy. */
export async function localFolder(target: string, { cache, onProgress }: ScanOptions): Promise<string> {
  if (!isUrl(target)) return target;
  onProgress?.("fetching the repository");
  const { syncMirror } = await import("./mirror.ts");
  if (cache === false) return syncMirror(target, passingFolder());
  return syncMirror(target).catch((error) => {
    // A full or read-only cache only costs time.
    if (!CANNOT_WRITE.test(messageOf(error))) throw error;
    return syncMirror(target, passingFolder());
  });
}
