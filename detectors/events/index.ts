import {
  absent,
  type Detectors,
  type Fact,
  type FactDetector,
  firstOf,
  type Project,
  present,
  presentIf,
} from "../kit/index.ts";
import { ownOpenApiDocuments } from "../routes/openapi.ts";
import { asyncApiDocuments } from "../service/contract.ts";
import { callTo, library, type Sign, searchSigns } from "../signs/signs.ts";
import { RAISED_BY_NAME, RAISED_INSIDE } from "./inside.ts";
import { mechanisms } from "./mechanisms.ts";
import { signedWebhooks } from "./signatures.ts";

function offers(project: Project, least: number): Fact {
  const all = project.get(mechanisms);
  const found = all.filter(({ fact }) => fact.state === "present");
  const [evidence, names] = [found.flatMap(({ fact }) => fact.evidence), found.map(({ name }) => name).join(" and ")];
  if (found.length >= least) return present(evidence, names);
  const unread = all.filter(({ fact }) => fact.state === "unknown");
  if (unread[0] && found.length + unread.length >= least) return unread[0].fact;
  return absent(names ? `only ${names}` : undefined, evidence);
}

const internal: FactDetector = {
  id: "events.internal",
  detect: (project, surface) =>
    firstOf(
      () => searchSigns(project, surface, RAISED_INSIDE),
      () => offers(project, 1),
      () => searchSigns(project, surface, RAISED_BY_NAME),
    ),
};

const CONTRACTS: Sign[] = [
  { label: "AsyncAPI", triggers: ["asyncapi"], key: /^asyncapi$/, given: /^[23]\.\d/ },
  library("AsyncAPI", "nestjs-asyncapi io.github.springwolf Saunter faststream"),
  callTo("CloudEvents", "CloudEvent cloudevents.NewEvent CloudEventBuilder.v1 EventBuilderV10.new", {
    triggers: ["cloudevents"],
  }),
  { label: "CloudEvents", triggers: ["specversion"], key: /^specversion$/, given: /^1\.0$/ },
  { label: "OpenAPI webhooks", triggers: [".webhooks."], languages: ["python"], calls: /^\w{1,20}\.webhooks\.post$/ },
];

const contract: FactDetector = {
  id: "events.contract",
  detect(project, surface) {
    const described = firstOf(
      () => asyncApiDocuments(project),
      () =>
        presentIf(
          project.get(ownOpenApiDocuments).flatMap(({ events }) => events ?? []),
          "OpenAPI webhooks",
        ),
    );
    if (described.state === "present") return described;
    // Code that only reads CloudEvents offers none.
    return offers(project, 1).state === "absent" ? absent() : searchSigns(project, surface, CONTRACTS);
  },
};

export const events: Detectors = {
  facts: [
    internal,
    { id: "events.mechanism", detect: (project) => offers(project, 1) },
    { id: "events.second-mechanism", detect: (project) => offers(project, 2) },
    signedWebhooks,
    contract,
  ],
};
