import { ScanError } from "../errors.ts";
import type { Snapshot } from "../repository/snapshot.ts";
import { excerptOf } from "../safety/text.ts";
import type { Settings } from "./schema.ts";

const FILE_NAMES = [".ladderscan.yaml", ".ladderscan.yml"];
const MOST_KILOBYTES = 64;

export interface SettingsFile {
  path: string;
  values: Settings;
}

/** The settings at the root of a snapshot. A file that is wrong is refused, never half applied. */
export async function readSettings(snapshot: Snapshot): Promise<SettingsFile | undefined> {
  const [entry, second] = FILE_NAMES.flatMap((name) => snapshot.entries.get(name) ?? []);
  if (!entry) return undefined;
  const refuse = (why: string, line?: number) => {
    const place = line ? `${entry.path}:${line}` : entry.path;
    return new ScanError("unreadable", `${place}: ${excerptOf(why, 300)}; correct it, or pass --no-settings`);
  };
  if (second) throw refuse(`${second.path} exists too, and only one may`);
  if (entry.size > MOST_KILOBYTES * 1024) throw refuse(`it is over ${MOST_KILOBYTES} KB`);
  const bytes = entry.kind === "file" ? snapshot.read(entry.path) : undefined;
  if (!bytes) throw refuse("it is not a readable, regular file");
  const text = new TextDecoder().decode(bytes);
  if (/[\0\ufffd]/.test(text)) throw refuse("it is not UTF-8 text");
  const { parseSettings } = await import("./parse.ts");
  return { path: entry.path, values: parseSettings(text, refuse) };
}
