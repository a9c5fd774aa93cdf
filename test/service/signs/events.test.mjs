import { axum, django, nest, plus, spring } from "../../idioms/support-service.mjs";
import { csharp, expectFact, go, inC, inPhp, java, js, py, ruby } from "./support.mjs";

const [QUEUE, SSE] = ["a job queue", "server-sent events"];

expectFact("events.internal", [
  ["a model's signal", "signals", py("<<post_save~setting_changed>>.connect(index)")],
  [
    "a model's callback",
    "hooks",
    ruby("class Order\n<<after_commit~before_validation>> :index\nend", "app/models/order.rb"),
  ],
  ["a hook that is triggered", "hooks", go("func save() { app.<<OnOrderSave~Alarm>>().Trigger(order) }")],
  ["an outbox", "an outbox", csharp("class Outbox<<Message~View>> {}")],
  ["a queued payload", QUEUE, js("export async function save(id) { mailQueue.add(<<{ id }~id>>); }")],
  ["an action", "hooks", inPhp("<<do_action~log_action>>('order_saved', $order);")],
  ["Dramatiq", QUEUE, py("from <<dramatiq~functools>> import actor\n@actor\ndef send():\n    pass")],
  ["a Laravel job", QUEUE, inPhp("class SendMail implements <<ShouldQueue~Stringable>> {}")],
  ["BullMQ", QUEUE, js('import { Queue } from "<<bullmq~./lists.js>>";\nnew Queue("mail");')],
  ["Resque", QUEUE, ruby("Resque.<<enqueue~size>>(Mail)")],
  [
    "Nest's listener",
    "application events",
    nest({ "src/mail.ts": 'class Mail { @<<OnEvent~Cron>>("order") send() {} }' }),
  ],
  [
    "a Qt signal",
    "signals",
    inC("void Shop::save() {\nemit order<<Added~Clicked>>(id);\n}", undefined, "src/shop.cpp"),
  ],
]);

expectFact("events.mechanism", [
  ["Rocket's stream", SSE, axum("fn <<changes~live_reload>>() { EventStream! { next() } }\n---\n")],
  ["Spring's media type", SSE, spring("Object <<changes~completions>>() { return MediaType.TEXT_EVENT_STREAM; }")],
  [
    "Javalin's stream",
    SSE,
    java('import io.javalin.Javalin;\nclass Extra { void add() { app.<<sse~after>>("/a", b); } }'),
  ],
  [
    "a GraphQL subscription",
    "subscriptions",
    py("import strawberry\n@strawberry.<<subscription~mutation>>\ndef orders():\n    pass"),
  ],
  [
    "a GraphQL publisher",
    "subscriptions",
    js('import { PubSub } from "<<graphql-subscriptions~./bus.js>>";\nbus.publish("a");'),
  ],
  ["GraphQL in Ruby", "subscriptions", ruby("Schema.subscriptions.<<trigger~clear>>(:order)")],
  ["a protocol's command", "subscriptions", inC("void <<subscribe~get>>Command(client *c) {}")],
  [
    "a handshake by hand",
    "WebSocket",
    js('socket.write("HTTP/1.1 101 Switching Protocols\\r\\n");\nsocket.write("<<Sec-WebSocket-Accept~Upgrade>>: ");'),
  ],
  ["Bun's upgrade", "WebSocket", js("Bun.serve({ fetch: (request, server) => server.<<upgrade~timeout>>(request) });")],
  [
    "Quarkus",
    "WebSocket",
    java('import io.quarkus.websockets.next.*;\n@WebSocket<<~Client>>(path = "/a") class Extra {}'),
  ],
  ["Action Cable", "WebSocket", ruby("ActionCable.server.<<broadcast~restart>>(name, order)")],
  ["Meteor", "WebSocket", js('Meteor.<<publish~subscribe>>("orders", find);')],
  ["a sender", "webhooks", js("export function <<deliver~verify>>Webhook(order) {}")],
  ["a Django app", "webhooks", django('INSTALLED_APPS = ["django_<<webhook~filters>>"]')],
  ["Apprise", "webhooks", py("import apprise\nsender = apprise.<<Apprise~URLBase>>()")],
  ["a broker's module", "a broker", js("link.publish(order);", "src/<<mqtt~blog>>.js")],
  ["AMQP", "a broker", py("channel.basic_<<publish~consume>>(queue, body)")],
  ["Kafka in Ruby", "a broker", ruby("kafka.<<deliver~each>>_message(order)")],
]);

const SENDER = { "src/hooks.js": "export function deliverWebhook(order) {}" };

expectFact("events.contract", [
  ["a document in code", "AsyncAPI", plus(js('export const contract = { asyncapi: <<"3.0.0"~false>> };'), SENDER)],
  ["a generator", "AsyncAPI", plus(js('import { Pub } from "nestjs-<<asyncapi~config>>";\nPub();'), SENDER)],
  ["an envelope", "CloudEvents", plus(js('export const sent = { specversion: <<"1.0"~other>> };'), SENDER)],
]);

expectFact("events.signed-webhooks", [
  [
    "Standard Webhooks",
    "Standard Webhooks",
    plus(js('import { Webhook } from "standardwebhooks";\nnew Webhook(secret).<<sign~verify>>(id, body);'), SENDER),
  ],
]);
