import { hash } from "node:crypto";
import { setTimeout as pause } from "node:timers/promises";
import { buildInfo } from "../build-info.ts";
import { messageOf } from "../errors.ts";
import { listRemote } from "../remote/git.ts";
import { builtInRubric } from "../rubric/rubric.ts";
import type { Job } from "./job.ts";

const PAUSES_MILLISECONDS = [1_000, 4_000];
const PASSING_FAULT =
  /resolve host|timed? ?out|connect|reset|hung up|early EOF|RPC failed|empty reply|recv failure|unexpected disconnect|TLS packet|error: (?:408|429|5\d\d)/i;
const ANY_URL = /\w{1,10}:\/\/\S*/g;

export async function withRetries<Value>(attempt: () => Promise<Value>): Promise<Value> {
  for (const milliseconds of PAUSES_MILLISECONDS) {
    try {
      return await attempt();
    } catch (error) {
      // The message starts with the URL, whose words say nothing of the fault.
      if (!PASSING_FAULT.test(messageOf(error).replace(ANY_URL, ""))) throw error;
      await pause(milliseconds);
    }
  }
  return attempt();
}

/** Of everything that a report depends on. It needs no clone, so an unchanged project costs one request. */
export async function fingerprintOf(url: string, { usesSettings }: Job): Promise<string> {
  const refs = await withRetries(() => listRemote(url));
  const inputs = [refs, builtInRubric.hash, buildInfo.scannerHash, usesSettings];
  return hash("sha256", JSON.stringify(inputs)).slice(0, 32);
}
