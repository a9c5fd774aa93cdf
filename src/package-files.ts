import { fileURLToPath } from "node:url";

/** A file that the build put in `dist`. Both this source file and its bundle sit one folder below the package root. */
export function builtFile(name: string): string {
  return fileURLToPath(new URL(`../dist/${name}`, import.meta.url));
}
