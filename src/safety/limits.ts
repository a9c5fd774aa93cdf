/** `docs/safety.md` states each of these, and what happens past it. */
export const limits = {
  fileBytes: 2 * 1024 * 1024,
  /** Contracts and lockfiles are legitimately larger than source files. */
  dataFileBytes: 16 * 1024 * 1024,
  lineLength: 100_000,
  /** A longer run of letters or of marks is cut before its tokens are counted. */
  wordLength: 1_000,
  files: 250_000,
  nesting: 1_000,
  /** In following one name to what it stands for. An alias takes two. */
  nameSteps: 10_000,
  yamlAliases: 10_000,
  parseMilliseconds: 20_000,
  tags: 50_000,
  /** Of one JSON, YAML, TOML or XML file, with its aliases written out. */
  dataValues: 2_000_000,
  /** Line breaks, commas and brackets. The YAML parser needs about a kilobyte for each. */
  yamlMarks: 400_000,
  /** Runs of `*` in a pattern of `.gitattributes`. */
  wildcards: 4,
  gitOpeningSeconds: 5,
  gitSeconds: 30,
  gitOutputBytes: 128 * 1024 * 1024,
} as const;
