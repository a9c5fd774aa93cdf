import { declaredTable, type TableTest } from "../data/schema-files.ts";
import { absent, type FactDetector, firstOf, type Node, nameOf, wordsOf } from "../kit/index.ts";
import { type Sign, searchSigns } from "../signs/signs.ts";

/** The words around a type that is kept in a database. */
export const STORED = /\b(?:models?|entity|entities|schema|domain|orm|db|database|dao|store|repository)\b/;

/** These facts are about the credentials that programs sign in with, so they need some. */
export function ofProgramCredentials(
  id: string,
  signs: Sign[],
  isTable: TableTest,
  lastResort: FactDetector["detect"],
): FactDetector {
  return {
    id,
    detect(project, surface) {
      if (project.fact("auth.for-programs", surface).state === "absent") return absent();
      return firstOf(
        () => searchSigns(project, surface, signs),
        () => declaredTable(project, isTable),
        () => lastResort(project, surface),
      );
    },
  };
}

/** The words of each member's name. */
export const fieldsOf = (type: Node | undefined) =>
  type?.kind === "class" ? type.members.map((member) => wordsOf(nameOf(member))) : [];

/** The fields of what another service's token endpoint answers. */
export function isProvidersAnswer(type: Node | undefined): boolean {
  const fields = fieldsOf(type);
  return fields.includes("expires in") || fields.includes("token type") || fields.includes("refresh token");
}
