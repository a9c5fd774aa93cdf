import { repositoryName } from "../files/repository-name.ts";
import { enclosing, familyOf, type Node, nameOf, type Project, parentOf, wordsOf } from "../kit/index.ts";
import { contextOf, textUnder } from "../signs/positions.ts";
import { callTo, library, type Sign } from "../signs/signs.ts";

const STREAM_EVENT =
  /^(?:error|data|end|close|finish|drain|ready|listening|exit|warning|log|debug|progress|request|connection|upgrade|ping|pong|init|next|timeout|abort|open|start|stop|reload)$|fail|error|invalid/;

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

const LIFECYCLE =
  /\b(?:initialize|setup event|startup|shutdown|(?:application|server|app) (?:started|ready|stopped))\b/;

/** `ServerStartedEvent`, or the same under the product's name. */
function isAboutOwnLife(call: Node, project: Project): boolean {
  const words = call.kind === "call" ? wordsOf(textUnder(call.args)) : "";
  const name = wordsOf(repositoryName(project));
  return LIFECYCLE.test(words) || ["started", "stopped", "dispose"].some((step) => words.includes(`${name} ${step}`));
}

const CRASH_REPORTING = /\b(?:airbrake|bugsnag|honeybadger|rollbar|sentry|(?:error|crash) ?report\w{0,3})\b/;

export const RAISED_INSIDE: Sign[] = [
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
    where: (node, project) => !isAboutOwnLife(node, project),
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
    where: (node) => !CRASH_REPORTING.test(contextOf(node)),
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
  callTo("hooks", "do_action callHook hooks.callAll"),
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
    `bullmq pg-boss @nestjs/bull bee-queue graphile-worker github.com/hibiken/asynq github.com/riverqueue/river github.com/ThreeDotsLabs/watermill
     github.com/gocraft/work github.com/RichardKnop/machinery github.com/asaskevich/EventBus github.com/leandro-lugaresi/hub org.jobrunr apalis procrastinate taskiq`,
  ),
  library("a job queue", "bull kue", { languages: ["javascript", "typescript"], pattern: /["'](?:bull|kue)["']/ }),
  library("a job queue", "rq arq", { languages: ["python"], triggers: ["from rq ", "from arq "] }),
  callTo("a job queue", "Resque.enqueue Delayed.Job.enqueue Jobs.enqueue send_task"),
  callTo("hooks", "listens_for event.listen", {
    triggers: ["after_insert", "after_update"],
    given: /after_(?:insert|update)/,
  }),
  callTo("application events", "TransactionalEventListener OnEvent", {
    triggers: ["@TransactionalEventListener", "@OnEvent("],
  }),
];

/** Starting up, drawing a page and reporting usage change no record. */
const NO_CHANGE =
  /\b(?:analytics|telemetry|sentry|track\w{0,3}|render\w{0,3}|shutdown|startup|init|lexer|parser|log(?:ger)?|errors?|exceptions?|systemd)\b/;
const isAboutChange = (node: Node) =>
  !NO_CHANGE.test(
    `${contextOf(node)} ${node.kind === "call" ? wordsOf(`${nameOf(node)} ${textUnder(node.args.slice(0, 1))}`) : ""}`,
  );
const RAISES =
  /^_?(?:(?:emit|fire|raise|trigger|dispatch|publish|broadcast|notify)\w{0,20}?(?:events?|hooks?|listeners|observers|subscribers)|(?:run|exec|execute|call|invoke)\w{0,12}?hooks?)(?:_?async)?$/i;
const isInBrowser = (call: Node) => nameOf(call) === "dispatchEvent" && familyOf(call) === "javascript";
const SENDS_TO_CHANNEL = /events?(?:Ch(?:an)?)? <- /i;
const FRAMEWORK_EVENT = /Application|Context|WebServer|Startup|Shutdown|Authentication|Session|Availability/;

/** Spring's listener takes an event of the product's, not one about the framework's life. */
function hearsOwnEvent(annotation: Node): boolean {
  const listener = parentOf(annotation);
  const type = listener?.kind === "function" ? listener.parameters[0]?.type : undefined;
  return type !== undefined && !FRAMEWORK_EVENT.test(type);
}

const BUSES = ["bus", "hub", "broker", "pubsub", "events", "hook", "hooks", "emitter"];
const CHANGED = /(?:^|\.)\w{2,40}(?:Added|Removed|Changed|Created|Deleted|Updated|Saved|Finished|Completed)/;

/** What a product's own event system is called, whichever way it is built. */
export const RAISED_BY_NAME: Sign[] = [
  {
    label: "events or hooks",
    triggers: ["event", "hook", "listeners", "observers", "subscribers"],
    pattern:
      /(?:emit|fire|raise|trigger|dispatch|publish|broadcast|notify)\w{0,20}(?:event|hook|listener|observer|subscriber)\w{0,7}\(|(?:run|exec|call|invoke)\w{0,15}hook\w{0,7}\(/i,
    calls: /./,
    where: (node) => node.kind === "call" && RAISES.test(nameOf(node)) && !isInBrowser(node) && isAboutChange(node),
  },
  {
    label: "an event bus",
    triggers: BUSES.flatMap((bus) => [`${bus}.`, `${bus}->`, `${bus}::`]),
    pattern:
      /(?:bus|hub|broker|pubsub|events|hooks?|emitter)(?:\.|->|::)(?:publish|push|emit|broadcast|fire|trigger|notify|dispatch|run)/i,
    calls:
      /(?:^|\.)_?(?:(?:message_?)?bus|hub|broker|pub_?sub|emitter)\.(?:publish|push|emit|broadcast|notify)\w{0,12}$|(?:^|\.)_?(?:events|hooks?)\.(?:publish|emit|fire|trigger|notify|dispatch|run)$/i,
    where: (node) => isAboutChange(node) && (familyOf(node) !== "javascript" || namesOwnEvent(node)),
  },
  {
    label: "hooks",
    triggers: ["_do_action(", "run_hook", "trigger_event("],
    calls: /_(?:do_action|run_hooks?|trigger_event)$/,
    where: isAboutChange,
  },
  {
    label: "hooks",
    triggers: ["pm.hook.", "manager.hook."],
    languages: ["python"],
    calls: /\.hook\.\w{0,40}(?:_event|_created|_updated|_deleted|_saved)$/,
  },
  {
    label: "signals",
    triggers: ['signal("', "signal('"],
    calls: /(?:^|\.)(?:(?:send|emit|fire)_?)?signal$/i,
    given: /^[\w.:-]{0,60}(?:save|create|update|delete|edit)/,
    where: isAboutChange,
  },
  { label: "observers", triggers: ["::observe(", "ObservedBy("], languages: ["php"], calls: /\.observe$|^ObservedBy$/ },
  {
    label: "application events",
    triggers: ["@EventListener"],
    calls: /^EventListener$/,
    where: hearsOwnEvent,
  },
  {
    label: "a flow of events",
    triggers: ["MutableSharedFlow<"],
    calls: /^MutableSharedFlow$/,
    where: (node) => /\bevents?\b/.test(contextOf(node)) && isAboutChange(node),
  },
  {
    label: "a channel of events",
    triggers: ["vents <- ", "ventCh <- ", "ventChan <- ", "ventsCh <- "],
    languages: ["go"],
    reads: /(?:^|\.)events?(?:Ch(?:an)?)?$/i,
    where: (node, project) =>
      SENDS_TO_CHANNEL.test(project.cite(node).excerpt) && isAboutChange(node) && !/\bwatch/.test(contextOf(node)),
  },
  callTo("a job queue", "shared_task", { from: /^celery/ }),
  {
    label: "a notifier",
    triggers: ["sendnotification", "send_notification"],
    calls: /(?:^|\.)send_?notifications?(?:Async)?$/i,
    where: (node) => isAboutChange(node) && !/\b(?:test|mcp|lsp|rpc|client)\b/.test(contextOf(node)),
  },
  {
    label: "an event bus or notifier",
    triggers: ["Notifier", "EventBus", "EventBroker", "EventDispatcher", "EventHub", "Broadcaster", "PubSub"],
    pattern: /(?:class|struct|type) \w{0,30}(?:Notifier|Event(?:Bus|Broker|Dispatcher|Hub)|Broadcaster|PubSub)\b/,
    definesType: /\b(?:notifier|event (?:bus|broker|dispatcher|hub)|broadcaster|pub sub)$/,
    where: (node) => isAboutChange(node) && !NO_CHANGE.test(wordsOf(nameOf(node))),
  },
  {
    label: "signals",
    triggers: ["emit ", "Q_EMIT"],
    languages: ["cpp"],
    pattern: /(?:\bemit|Q_EMIT) \w{2,40}(?:Added|Removed|Changed|Finished)\(/,
    calls: new RegExp(`${CHANGED.source}$`),
  },
  {
    label: "events",
    triggers: ["?.Invoke("],
    languages: ["csharp"],
    calls: new RegExp(`${CHANGED.source}(?<!PropertyChanged)\\.Invoke$`),
  },
];
