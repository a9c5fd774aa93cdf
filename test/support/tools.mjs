import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "vitest";

/**
 * Finds a program on the PATH by any of its names, and gives `{ path, test }`. Without the program that `test` skips
 * with a message, or fails when LADDERSCAN_REQUIRE_TOOLS=1.
 */
export function needTool(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const path = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (path) return { path, test };
  const missing = `${names[0]} is not on the PATH`;
  const withoutTool = (title) =>
    test(title, ({ skip }) => {
      if (process.env.LADDERSCAN_REQUIRE_TOOLS === "1") throw new Error(missing);
      process.stderr.write(`skipped, because ${missing}: ${title}\n`);
      skip(missing);
    });
  return { path, test: withoutTool };
}

export const CHROMIUM_NAMES = ["chromium", "chromium-browser", "google-chrome"];

export async function launchChromium(path) {
  const { chromium } = await import("playwright-core");
  return chromium.launch({ executablePath: path });
}
