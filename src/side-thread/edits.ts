// A script of its own, without the detectors, so that it starts while the main thread is still loading those.
import { grammarFor } from "../../grammars/index.ts";
import { cacheFor, noCache } from "../cache/cache.ts";
import { Content } from "../project/content.ts";
import { Channel, type Line } from "./channel.ts";

export interface EditAssignment {
  files: { path: string; id: string; bytes: Uint8Array }[];
  line: Line;
}

/** Parses the files that were saved since the last scan, and then counts their tokens. */
export function workAhead({ files, line }: EditAssignment): void {
  const channel = new Channel(line);
  try {
    const caches = { files: channel.sending(cacheFor({})), tokens: channel.sending(noCache) };
    const contents = files.map(({ path, id, bytes }) => new Content(path, bytes, id, caches));
    for (const content of contents) {
      const grammar = grammarFor(content.path, () => content.text);
      if (grammar) content.code(grammar);
    }
    for (const content of contents) content.tokens();
  } finally {
    channel.finish();
  }
}
