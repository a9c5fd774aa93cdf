import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { onTestFinished, test } from "vitest";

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

export const needChromium = () => needTool("chromium", "chromium-browser", "google-chrome");

/** A page in a browser that is closed when the test ends. */
export async function openPage({ path }, options) {
  const { chromium } = await import("playwright-core");
  const browser = await chromium.launch({ executablePath: path });
  onTestFinished(() => browser.close());
  return browser.newPage(options);
}
