import { declaredTable, type TableTest } from "../data/schema.ts";
import { absent, type Fact, type FactDetector, firstOf, type Model, type Node, nameOf, wordsOf } from "../kit/index.ts";
import { type Sign, searchSigns } from "../signs/signs.ts";

export const STORED = /\b(?:models?|entity|entities|schema|domain|orm|db|database|dao|store|repository)\b/;

/** These facts are about the credentials that programs sign in with, so they need some. */
export function ofProgramCredentials(id: string, signs: Sign[], isTable: TableTest, more?: Model<Fact>): FactDetector {
  return {
    id,
    detect(project, surface) {
      const signIn = project.fact("auth.for-programs", surface);
      if (signIn.state === "absent") return absent();
      return firstOf(
        () => searchSigns(project, surface, signs),
        () => declaredTable(project, isTable),
        () => (more ? project.get(more) : absent()),
      );
    },
  };
}

/** The fields of what another service's token endpoint answers. */
export function isProvidersAnswer(type: Node | undefined): boolean {
  const fields = type?.kind === "class" ? type.members.map((member) => wordsOf(nameOf(member))) : [];
  return fields.includes("expires in") || fields.includes("token type") || fields.includes("refresh token");
}
