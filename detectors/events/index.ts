import {
  absent,
  type Detectors,
  enclosing,
  type Fact,
  type FactDetector,
  firstOf,
  type Node,
  nameOf,
  type Project,
  present,
  presentIf,
} from "../kit/index.ts";
import { ownOpenApiDocuments } from "../routes/openapi.ts";
import { asyncApiDocuments } from "../service/contract.ts";
import { textUnder } from "../signs/positions.ts";
import { callTo, library, type Sign, searchSigns } from "../signs/signs.ts";
import { mechanisms } from "./mechanisms.ts";
import { signedWebhooks } from "./webhooks.ts";

function offers(project: Project, least: number): Fact {
  const all = project.get(mechanisms);
  const found = all.filter(({ fact }) => fact.state === "present");
  const [evidence, names] = [found.flatMap(({ fact }) => fact.evidence), found.map(({ name }) => name).join(" and ")];
  if (found.length >= least) return present(evidence, names);
  const unread = all.filter(({ fact }) => fact.state === "unknown");
  if (unread[0] && found.length + unread.length >= least) return unread[0].fact;
  return absent(names ? `only ${names}` : undefined, evidence);
}

const STREAM_EVENT =
  /^(?:error|data|end|close|finish|drain|ready|listening|exit|warning|log|debug|progress|request|connection|upgrade|ping|pong|init)$|fail|error|invalid/;

function namesOwnEvent(node: Node): boolean {
  const [first] = node.kind === "call" ? node.args : [];
  return first?.kind === "string"
    ? !STREAM_EVENT.test(first.value)
    : first?.kind === "member" || nameOf(first).endsWith("Event");
}

/** A job is a payload handed over by asynchronous code. Any other queue is only a data structure. */
function isInJobQueue(node: Node): boolean {
  return (
    enclosing(node, "function")?.modifiers?.includes("async") === true &&
    node.kind === "call" &&
    node.args.some(({ kind }) => kind === "object")
  );
}

const RAISED_INSIDE: Sign[] = [
  callTo(
    "application events",
    "publishEvent AddDomainEvent RaiseDomainEvent Event.dispatch ActiveSupport.Notifications.instrument send_robust",
  ),
  { label: "application events", triggers: ["event(new "], calls: /^event$/ },
  {
    label: "application events",
    triggers: ["Event("],
    pattern: /(?:dispatch|publish|emit|raise|fire)\w{0,9}\((?:new )?\w{1,60}Event\b/i,
    calls: /\.(?:dispatch|publish|emit|raise|fire)(?:Async|Event|_event)?$/i,
    given: /\wEvent\b/,
  },
  callTo("signals", "receiver post_save.connect post_delete.connect", {
    triggers: ["post_save", "post_delete"],
    where: (node) =>
      nameOf(node) === "connect" || (node.kind === "call" && /post_(?:save|delete)/.test(textUnder(node.args))),
  }),
  callTo("signals", "Signal Namespace", { triggers: ["django.dispatch", "blinker"] }),
  callTo("hooks", "after_commit after_create_commit after_update_commit after_destroy_commit after_save_commit"),
  {
    label: "an emitter",
    triggers: [".emit(", ".emitAsync("],
    languages: ["javascript", "typescript"],
    calls: /\.emit(?:Async)?$/,
    where: namesOwnEvent,
  },
  { label: "hooks", triggers: [".Trigger("], calls: /\.On\w{1,60}\(\)\.Trigger$/ },
  {
    label: "an event bus",
    triggers: ["eventbus", "event_bus", "EventDispatcher", "EventPublisher", "eventHub", "eventManager.", "mediator"],
    calls:
      /(?:event_?(?:bus|dispatcher|publisher|hub|manager)|mediator)(?:\(\))?\.(?:publish|post|dispatch|emit|send_?event|fire)\w{0,9}$/i,
  },
  {
    label: "a notifier",
    triggers: ["notifier"],
    calls: /notifier(?:\(\))?\.(?:notify|send|publish|broadcast)\w{0,30}$/i,
  },
  { label: "a broadcast channel", triggers: ["broadcast::channel"], calls: /broadcast\.channel$/ },
  { label: "an outbox", triggers: ["Outbox"], definesType: /^outbox(?: (?:message|event|entry))?$/ },
  callTo("a job queue", "perform_later perform_async apply_async BackgroundJob.Enqueue"),
  {
    label: "a job queue",
    triggers: [".enqueue(", "Queue.add("],
    calls: /[qQ]ueue(?:\(\))?\.enqueue$|[a-z]Queue\.add$/,
    where: isInJobQueue,
  },
  callTo("a job queue", "queue.dispatch", { languages: ["swift"] }),
  callTo("hooks", "do_action callHook aCallAll hooks.callAll"),
  {
    label: "application events",
    triggers: ["dispatcher->dispatch(", "dispatch(new ", "::dispatch("],
    languages: ["php"],
    calls: /[dD]ispatcher\.dispatch$|^dispatch$|(?:Job|Event|ed)\.dispatch$/,
  },
  library("a job queue", "huey django_q django_rq dramatiq background_task", { languages: ["python"] }),
  { label: "a job queue", triggers: [".delay("], languages: ["python"], calls: /\.delay$/ },
  { label: "a job queue", triggers: ["ShouldQueue"], extends: /ShouldQueue$/ },
  library(
    "a job queue",
    "bullmq pg-boss @nestjs/bull github.com/hibiken/asynq github.com/riverqueue/river github.com/ThreeDotsLabs/watermill",
  ),
];

const internal: FactDetector = {
  id: "events.internal",
  detect: (project, surface) =>
    firstOf(
      () => searchSigns(project, surface, RAISED_INSIDE),
      () => offers(project, 1),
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
