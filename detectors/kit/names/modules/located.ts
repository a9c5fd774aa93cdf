/** Where a module name leads inside the project. */
export interface LocatedModule {
  files: string[];
  /** The last parts of the name, which are items in those files rather than files. */
  items?: string[];
}
