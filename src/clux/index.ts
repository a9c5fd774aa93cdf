import { asPrinted } from "../json.ts";
import type { EvidenceBundle } from "./bundle/bundle.ts";
import type { EvidenceOptions, Review, ReviewOptions } from "./options.ts";

/**
 * The CLUX review of the command-line programs in a folder or at a URL.
 * Rejects with a `ScanError` when there is no such program, or when an input is wrong.
 */
export async function review(target = ".", options: ReviewOptions = {}): Promise<Review> {
  const [opened, { reviewProject }] = await Promise.all([open(target, options), import("./review.ts")]);
  return asPrinted(reviewProject(opened, options));
}

/** The evidence from which a person or a model rates the signals that are still open. */
export async function reviewEvidence(target = ".", options: EvidenceOptions = {}): Promise<EvidenceBundle> {
  const [opened, { bundleProject }] = await Promise.all([open(target, options), import("./review.ts")]);
  return asPrinted(bundleProject(opened, options));
}

async function open(target: string, options: ReviewOptions) {
  return (await import("../open-project.ts")).openProject(target, options);
}
