import {
  absent,
  codeOf,
  type Fact,
  type Model,
  type Node,
  nameOf,
  originOf,
  parentOf,
  receiverOf,
} from "../kit/index.ts";
import { introduction } from "../service/pitch.ts";
import { server } from "../service/server.ts";
import { contextOf, isCompared, textUnder } from "../signs/positions.ts";
import { callTo, library, type Sign, searchSigns } from "../signs/signs.ts";
import { sentWebhooks } from "./webhooks.ts";

/** Streaming a model's answer or a shell's output, or reloading a page in development, reports no change of state. */
const NOT_CHANGES =
  /\b(?:live ?reload|hot ?reload|hmr|mcp|completions?|chat stream\w{0,3}|openai|llm|proxy|compress\w{0,4}|gzip|mime|commands? handler|terminal|console|[tp]ty)\b/;
const isOwnStream = (node: Node) => !NOT_CHANGES.test(contextOf(node));

/** A constant that its file only tests responses against. */
function isOnlyCompared(constant: string, value: Node): boolean {
  const uses = codeOf(value)
    .all("name")
    .filter(({ name }) => name === constant);
  return uses.some(isCompared) && uses.every((use) => isCompared(use) || nameOf(parentOf(use)) === "len");
}

function isContentTypeSent(node: Node): boolean {
  const holder = parentOf(node);
  const around = holder?.kind === "call" ? holder.args : holder ? [holder] : [];
  if (holder?.kind === "binding" && isOnlyCompared(holder.name, node)) return false;
  const isAsked = /\baccept\b/i.test(textUnder(around)) || /\bclient\b/.test(contextOf(node));
  // Go keeps a header's one value in a list.
  const isInList = holder?.kind === "array" && (holder.items.length > 1 || !/content type/.test(contextOf(node)));
  return !isCompared(node) && !isInList && !isAsked && isOwnStream(node);
}

const STREAMS: Sign[] = [
  {
    label: "server-sent events",
    triggers: ["text/event-stream"],
    text: /^text\/event-stream/,
    where: isContentTypeSent,
  },
  callTo(
    "server-sent events",
    "SseEmitter EventSourceResponse streamSSE SSEvent Sse.new ServerSentEvent.builder SSE.new ServerSentEvents createEventStream sse.reply",
    { where: isOwnStream },
  ),
  library(
    "server-sent events",
    "Symfony\\Component\\Mercure github.com/r3labs/sse github.com/tmaxmax/go-sse github.com/alexandrevicenzi/go-sse github.com/gin-contrib/sse django_eventstream flask_sse aiohttp_sse better-sse fastify-sse-v2 actix_web_lab::sse io.ktor.server.sse",
  ),
  { label: "server-sent events", triggers: ["EventStream!"], calls: /^EventStream$/, where: isOwnStream },
  {
    label: "subscriptions",
    triggers: ["@Subscription", "strawberry.subscription"],
    beside: ["graphql", "strawberry"],
    calls: /^(?:Subscription(?:Mapping)?|strawberry\.subscription)$/,
  },
  { label: "server-sent events", triggers: ["@Sse("], calls: /^Sse$/ },
  {
    label: "server-sent events",
    triggers: ["TEXT_EVENT_STREAM", "SERVER_SENT_EVENTS"],
    reads: /\.(?:TEXT_EVENT_STREAM(?:_VALUE)?|SERVER_SENT_EVENTS)$/,
    where: isOwnStream,
  },
  callTo("WebSocket", "Upgrade websocket.Accept websocket.New websocket.Handler ws.UpgradeHTTP", {
    triggers: ["websocket", "gobwas/ws"],
    languages: ["go"],
    where: isOwnStream,
  }),
  callTo(
    "WebSocket",
    `WebSocketServer WebSocket.Server WebSocketGateway upgradeWebSocket SocketIO socketio.AsyncServer socketio.Server web.WebSocketResponse websockets.serve MapHub
     AcceptWebSocketAsync EnableWebSocket EnableWebSocketMessageBroker ServerEndpoint on_upgrade actix_ws.handle ws.start warp.ws
     broadcast_to broadcasts_to broadcast_replace_to broadcast_append_to stream_from`,
    { where: isOwnStream },
  ),
  callTo(
    "WebSocket",
    `wslay_event_context_server_init mg_ws_upgrade mg_set_websocket_handler QWebSocketServer CROW_WEBSOCKET_ROUTE WebSocketServerProtocolHandler
     tokio_tungstenite.accept_async tokio_tungstenite.accept_hdr_async sockjs.createServer sockjs.NewHandler SockJSRouter defineWebSocketHandler Faye.WebSocket.websocket?
     Faye.WebSocket Deno.upgradeWebSocket WebSocketRoute ProtocolTypeRouter broadcasts_refreshes broadcast_prepend_to broadcast_update_to broadcast_replace_later_to hyper_tungstenite.upgrade`,
    { where: isOwnStream },
  ),
  library(
    "WebSocket",
    "flask_sock ws4py.server github.com/googollee/go-socket.io github.com/zishang520/socket.io socketioxide com.corundumstudio.socketio",
  ),
  {
    label: "WebSocket",
    triggers: [".ws("],
    calls: /(?:^|\.)(?:app|router|routes|server|javalin)\.ws$/i,
    where: isOwnStream,
  },
  {
    label: "WebSocket",
    triggers: ["pusher"],
    calls: /pusher(?:_?client)?\.trigger$/i,
    pattern: /pusher\w{0,7}(?:\.|->)trigger/i,
  },
  { label: "subscriptions", triggers: [".subscription("], calls: /[pP]rocedure\b.{0,80}\.subscription$/ },
  { label: "subscriptions", triggers: ["graphql-subscriptions"], calls: /\.publish$/ },
  callTo("WebSocket", "ws", { triggers: ["io.javalin.apibuilder"], where: isOwnStream }),
  callTo("server-sent events", "sse", { triggers: ["io.javalin"], where: isOwnStream }),
  callTo("WebSocket", "sails.sockets.broadcast sails.sockets.blast", { where: isOwnStream }),
  callTo("subscriptions", "subscriptions.trigger", {
    languages: ["ruby"],
    calls: /\bsubscriptions(?:\(\))?\.trigger$/,
  }),
  library("WebSocket", "socket.io", { uses: /^socket\.io$/ }),
  {
    label: "WebSocket",
    triggers: ["101 Switching Protocols"],
    beside: ["Sec-WebSocket-Accept"],
    text: /^HTTP\/1\.1 101 Switching Protocols\r\n/,
    where: isOwnStream,
  },
  {
    label: "WebSocket",
    triggers: ["server.upgrade("],
    beside: ["Bun.serve"],
    calls: /^server\.upgrade$/,
    where: isOwnStream,
  },
  { label: "WebSocket", triggers: ["ws.Server("], calls: /^ws\.Server$/, where: isOwnStream },
  {
    label: "WebSocket",
    triggers: ["websocket.accept("],
    languages: ["python"],
    calls: /^websocket\.accept$/,
    where: isOwnStream,
  },
  { label: "WebSocket", triggers: ["quarkus.websockets"], calls: /^WebSocket$/ },
  { label: "WebSocket", triggers: ["Meteor.publish("], calls: /^Meteor\.publish$/ },
  library(
    "WebSocket",
    "@fastify/websocket express-ws graphql-ws/lib/use graphql-ws/use rocket_ws io.ktor.server.websocket github.com/olahol/melody github.com/centrifugal/centrifuge",
  ),
  {
    label: "WebSocket",
    triggers: [
      "WebsocketConsumer",
      "WebSocketHandler",
      "WebSocketServlet",
      "ShouldBroadcast",
      "WebSocketEndpoint",
      "MessageComponentInterface",
    ],
    extends:
      /WebsocketConsumer$|WebSocket(?:Handler|Servlet)$|^MessageComponentInterface$|ShouldBroadcast(?:Now)?$|WebSocketEndpoint$/,
    where: (node, project) => !project.mentions(codeOf(node).path, ["StandardWebSocketClient"]),
  },
  {
    label: "WebSocket",
    triggers: [".websocket(", ".webSocket("],
    calls: /\.web[sS]ocket$/,
    where: (node) =>
      node.kind === "call" &&
      (node.flavor === "annotation" || node.args.at(-1)?.kind === "function") &&
      !/client$/i.test(nameOf(receiverOf(node))),
  },
  {
    label: "subscriptions",
    triggers: ["subscribeCommand"],
    languages: ["c", "cpp"],
    definesFunction: /^subscribe command$/,
  },
  {
    label: "a streaming method",
    triggers: ["Server) error", "]) error"],
    pattern: /(?:Server|(?:StreamingServer|ServerStream)\[[\w.]{1,80}\])\) error/,
    languages: ["go"],
    definesFunction: /^(?:watch|subscribe|(?:stream )?events)\b/,
    where: (node) => node.kind === "function" && node.parameters.some(({ type }) => /Server/.test(type ?? "")),
  },
  {
    label: "WebSocket",
    triggers: ["ActionCable.server.broadcast"],
    calls: /^ActionCable\.server\(\)\.broadcast$/,
    where: isOwnStream,
  },
];

const MESSAGING = /\b(?:broker|pub.?sub|messaging|message (?:queue|bus)|communications? system)\b/i;

/** A broker streams what is published to those who subscribed through its protocol. */
const PROTOCOL_SUBSCRIPTIONS: Sign = {
  label: "subscriptions",
  triggers: ["subscribe", "processSub"],
  pattern: /(?:handle|process|on)_{0,2}sub(?:scribe)?\(/i,
  definesFunction: /^(?:handle|process|on) sub(?:scribe)?$/,
  where: (node) => !/\b(?:lib|bridge)\b/.test(contextOf(node)),
};

const BROKER_WORDS = [
  "kafka",
  "sarama",
  "amqp",
  "rabbit",
  "pika",
  "Bunny",
  "mqtt",
  "nats.",
  'nats"',
  "nats'",
  "pulsar",
  "pubsub",
  "client-sns",
  "service/sns",
  "EventBridge",
  "ServiceBus",
  "MassTransit",
  "JmsTemplate",
  "StreamBridge",
];
const PUBLISHES =
  /(?:^|\.)(?:[pP]ublish(?:Async|WithContext|Msg|Message)?|basic_?[pP]ublish|BasicPublish(?:Async)?|[pP]roduce(?:Async|Sync)?|WriteMessages|sendToQueue|convertAndSend|PublishCommand|PutEventsCommand)$|(?:[pP]roducer|[kK]afkaTemplate|streamBridge|[sS]ender)(?:\(\))?\.(?:send|Send|sendBatch|SendMessages?(?:Async)?)$/;

const BROKERS: Sign[] = [
  {
    label: "a broker",
    triggers: BROKER_WORDS,
    pattern: /publish|produce|WriteMessages|sendToQueue|send/i,
    from: /kafka|sarama|amqp|rabbit|pika|bunny|mqtt|\bnats\b|pulsar|google.{1,20}pubsub|\bsns\b|eventbridge|servicebus|masstransit|\bjms\b|cloud\.stream/i,
    calls: PUBLISHES,
    // Work that it queues for itself tells no one of a change.
    where: (node) => !/\b(?:import|enqueue|job queue|task queue)\b/.test(contextOf(node)),
  },
  {
    label: "a broker",
    triggers: ["publish"],
    path: /rabbit_?mq|amqp|kafka|mqtt/i,
    calls: /\.publish\w{0,20}$/i,
  },
  {
    label: "a broker",
    triggers: ["publish", "produce"],
    path: /rabbit_?mq|amqp|kafka|mqtt/i,
    definesType:
      /^(?:notify|publish) .{1,40} to (?:rabbit ?mq|amqp|kafka|mqtt)$|^(?:rabbit ?mq|amqp|kafka|mqtt) (?:event publisher|notifier)$/,
    where: (node) => node.kind === "class" && node.members.some(({ kind }) => kind === "function"),
  },
  callTo("a broker", "publish", { triggers: ["TopicArn"], given: /\bTopicArn\b/ }),
  callTo("a broker", "send sendDefault", {
    triggers: ["KafkaTemplate"],
    where: (node, project) => originOf(project, node).includes("KafkaTemplate"),
  }),
  callTo("a broker", "publish.single publish.multiple", { triggers: ["paho.mqtt"] }),
  callTo("a broker", "BasicPublish BasicPublishAsync basic_publish"),
  callTo("a broker", "Kafka.new deliver_message produce_async produce_sync", { languages: ["ruby"] }),
];

/** A PHP library that is copied in brings adapters which the product never uses. */
const COPIED_LIBRARY = /^libs\/[^/]{1,60}\/.{1,200}\.php$/;

interface Mechanism {
  name: string;
  fact: Fact;
}

/** The three ways out, each with whether the service has it. */
export const mechanisms: Model<Mechanism[]> = (project) => {
  const surface = project.surface("service");
  const files = surface?.files.filter((path) => !COPIED_LIBRARY.test(path)) ?? [];
  const search = (signs: Sign[]) => (surface ? searchSigns(project, { kind: "service", files }, signs) : absent());
  const isBroker = project.get(server)?.hasWireProtocol || MESSAGING.test(project.get(introduction));
  const streams = search(isBroker ? [...STREAMS, PROTOCOL_SUBSCRIPTIONS] : STREAMS);
  return [
    { name: "webhooks", fact: project.get(sentWebhooks) },
    { name: (streams.state === "present" && streams.detail) || "streams", fact: streams },
    { name: "a broker", fact: search(BROKERS) },
  ];
};
