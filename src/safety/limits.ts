/** Past one of these a file or tag is skipped with a notice, and what depended on it is unknown. */
export const limits = {
  fileBytes: 2 * 1024 * 1024,
  /** Contracts and lockfiles are legitimately larger than source files. */
  dataFileBytes: 16 * 1024 * 1024,
  lineLength: 100_000,
  files: 250_000,
  nesting: 1_000,
  yamlAliases: 10_000,
  parseMilliseconds: 20_000,
  tags: 50_000,
} as const;
