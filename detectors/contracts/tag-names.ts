export interface TagName {
  /** The package that the tag is for, in lower case; empty for a plain version. */
  series: string;
  version: number[];
  isStable: boolean;
}

const LONGEST_TAG = 200;
// The version is the first run of numbers that starts the tag or follows a separator, a `v` or a word.
const DOTTED = /(?:^|[-_/@ ]|(?<=[a-z]))v?\.?(\d{1,9}(?:\.\d{1,9}){1,3})(?!\d)/i;
const OTHERWISE = /(?:^|[-_/@ ])v?(\d{1,9}(?:_\d{1,9}){1,3}|\d{4}-\d\d-\d\d|(?<=v)\d{1,9})(?!\d)/i;
const STABLE_SUFFIX = /^(?:|[.-](?:release|final|stable|ga|lts)|\.?post\d{1,9}|\+.*)$/i;
const SAYS_RELEASE = /(?:^|[-_/@ ])(?:v|ver|version|rel|releases?|r|stable)$/;
const SAYS_PREVIEW = /(?:^|[-_/@ ])(?:nightly|canary|alpha|beta|rc|dev|snapshot|preview|pre|test)$/;

/** Reads `pkg@1.2.3`, `ignore-0.4.33`, `api/v1.2.0`, `8.1`, `curl-8_5_0` or `2.0.0rc1`. Nothing for `nightly`. */
export function readTagName(name: string): TagName | undefined {
  const match = name.length > LONGEST_TAG ? undefined : (DOTTED.exec(name) ?? OTHERWISE.exec(name));
  if (!match?.[1]) return undefined;
  const prefix = name.slice(0, match.index).toLowerCase();
  return {
    series: prefix.replace(SAYS_RELEASE, ""),
    version: match[1].split(/[._-]/).map(Number),
    isStable: STABLE_SUFFIX.test(name.slice(match.index + match[0].length)) && !SAYS_PREVIEW.test(prefix),
  };
}

export function compareVersions(a: number[], b: number[]): number {
  for (let index = 0; index < Math.max(a.length, b.length); index++) {
    const difference = (a[index] ?? 0) - (b[index] ?? 0);
    if (difference !== 0) return difference;
  }
  return 0;
}
