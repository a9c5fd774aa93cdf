const NO_CHILDREN: TreeNode[] = [];

/** A tree-sitter node copied out of WebAssembly once, so that lowering it costs no further calls. */
export class TreeNode {
  /** Named and anonymous children, comments included. */
  children: TreeNode[] = NO_CHILDREN;

  constructor(
    readonly type: string,
    readonly isNamed: boolean,
    /** The field under which its parent holds it. */
    readonly role: string | null,
    readonly start: number,
    readonly end: number,
    readonly parent: TreeNode | undefined,
    private readonly source: SourceText,
  ) {}

  get text(): string {
    return this.source.text.slice(this.start, this.end);
  }

  get line(): number {
    return this.source.lineAt(this.start);
  }

  get endLine(): number {
    return this.source.lineAt(Math.max(this.start, this.end - 1));
  }

  /** Named children, without comments. */
  get named(): TreeNode[] {
    return this.children.filter((child) => child.isNamed && !child.type.endsWith("comment"));
  }

  field(role: string): TreeNode | undefined {
    return this.children.find((child) => child.role === role);
  }

  fields(role: string): TreeNode[] {
    return this.children.filter((child) => child.role === role && child.isNamed);
  }

  /** The first child of any of these types. Keywords and punctuation are types too. */
  child(...types: string[]): TreeNode | undefined {
    return this.children.find((child) => types.includes(child.type));
  }

  childrenOf(...types: string[]): TreeNode[] {
    return this.children.filter((child) => types.includes(child.type));
  }
}

export class SourceText {
  readonly #lineStarts = [0];

  constructor(readonly text: string) {
    for (let at = text.indexOf("\n"); at !== -1; at = text.indexOf("\n", at + 1)) this.#lineStarts.push(at + 1);
  }

  lineAt(offset: number): number {
    let low = 0;
    let high = this.#lineStarts.length;
    while (high - low > 1) {
      const middle = (low + high) >>> 1;
      if ((this.#lineStarts[middle] as number) <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  }
}
