import type { FactDetector } from "../kit/index.ts";

/** The fact is as unknown as the trait: without a credential in sight, nothing is met by keeping or not logging one. */
export function whenCredentialsUsed({ id, detect }: FactDetector): FactDetector {
  return {
    id,
    detect(project, surface) {
      const trait = project.fact("trait.usesCredentials");
      return trait.state === "unknown" ? trait : detect(project, surface);
    },
  };
}
