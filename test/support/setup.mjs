import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Builds the package, and keeps everything that the tests write in one folder that is removed afterwards. */
export default function setup() {
  execFileSync(process.execPath, ["scripts/build.mjs"], { stdio: "inherit" });
  const scratch = mkdtempSync(join(tmpdir(), "ladderscan-test-"));
  process.env.LADDERSCAN_TEST_SCRATCH = scratch;
  process.env.XDG_CACHE_HOME = join(scratch, "cache");
  return () => rmSync(scratch, { recursive: true, force: true });
}
