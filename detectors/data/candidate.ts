import { codeOf, type Evidence, type Node, type Project, wordsOf } from "../kit/index.ts";

/** An endpoint or command that moves data out or in. */
export interface Transfer {
  name: string;
  evidence: Evidence;
  /** Its framework turns what it returns into JSON. */
  returnsJson?: boolean;
  /** Where it is declared. */
  path: string;
  /** The functions or classes that carry it out. */
  handlers(): Node[];
}

/** Something that may be a transfer. Its words decide which way, if any. */
export interface Candidate extends Omit<Transfer, "evidence"> {
  words: string;
  method?: string;
  cite(): Evidence;
}

export const candidateAt = (project: Project, node: Node, name: string): Candidate => ({
  name,
  words: wordsOf(name),
  cite: () => project.cite(node),
  path: codeOf(node).path,
  handlers: () => [],
});
