import { existsSync, lstatSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { limits } from "../safety/limits.ts";
import { type GitPlace, runGit } from "./git.ts";

/** A git repository that answers. */
export interface Checkout extends GitPlace {
  isBare: boolean;
  isShallow: boolean;
  /** Where the scanned folder lies in it: empty, or ending in a slash. */
  prefix: string;
}

/** The git repository that a folder is in, or why git can't read it. Neither for a plain folder. */
export function findCheckout(folder: string): { checkout?: Checkout; failure?: string } {
  const place = placeOf(folder);
  if (!place) return {};
  const probe = runGit(place, ["rev-parse", "--is-shallow-repository", "--show-prefix"], {
    seconds: limits.gitOpeningSeconds,
  });
  if (!probe.ok) return { failure: probe.complaint };
  const [isShallow, ...prefixLines] = probe.output.toString().split("\n").slice(0, -1);
  const isBare = place.gitFolder === folder;
  return { checkout: { ...place, isBare, isShallow: isShallow === "true", prefix: prefixLines.join("\n") } };
}

function placeOf(folder: string): GitPlace | undefined {
  const ceilings = process.env.GIT_CEILING_DIRECTORIES?.split(delimiter) ?? [];
  for (let top = folder; ; top = dirname(top)) {
    const gitFolder = join(top, ".git");
    if (isThere(gitFolder)) return { folder, top, gitFolder, timeouts: 0 };
    if (top === folder && looksBare(folder)) return { folder, top, gitFolder: folder, timeouts: 0 };
    if (dirname(top) === top || ceilings.includes(dirname(top))) return undefined;
  }
}

export function looksBare(folder: string): boolean {
  return ["HEAD", "objects", "refs"].every((name) => existsSync(join(folder, name)));
}

/** A link to nothing and a name that can't be looked at are there too, so that git says what is wrong. */
function isThere(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch {
    return true;
  }
}
