import {
  actix,
  aspnet,
  axum,
  chi,
  django,
  expectRung,
  express,
  fastapi,
  fastify,
  flask,
  gin,
  hono,
  ktor,
  laravel,
  met,
  nest,
  php,
  rails,
  spring,
  symfony,
  unmet,
  vapor,
} from "../support-service.mjs";

const signalsOfApp = (app) =>
  django({
    [`${app}/signals.py`]:
      "from django.dispatch import Signal\nsaved = Signal()\ndef save(dish):\n    saved.send(sender=None, dish=dish)",
    [`${app}/apps.py`]: "",
    "manage.py": "",
  });

expectRung("events.service.1", [
  met("a Bull queue", express('import Queue from "bull";\n---\nconst visits = new Queue("visit");')),
  met("an RQ queue", flask("from rq import Queue\n---\njobs = Queue(connection=redis)")),
  met(
    "SQLAlchemy's insert listener",
    flask(
      'from sqlalchemy import event\n---\n@event.listens_for(Order, "after_insert")\ndef placed(mapper, connection, order):\n    pass',
    ),
  ),
  met(
    "hooks run on a save",
    symfony("public function save($order) { $this->executePageHooks('save_order', $order); }"),
  ),
  unmet(
    "hooks run to draw a page",
    symfony("public function show($page) { $this->executePageHooks('render_footer', $page); }"),
  ),
  met("listeners of its own", spring("void place(Order order) { notifyListeners(order); }")),
  unmet("a usage event", gin({ "analytics.go": 'package main\nfunc report() { publishEventAsync("started") }' })),
  unmet("the browser's dispatchEvent", express('window.dispatchEvent(new Event("resize"));')),
  met("a notifier type", gin({ "orders.go": "package main\ntype Notifier struct { urls []string }" })),
  unmet("a notifier of errors", gin({ "orders.go": "package main\ntype ErrorNotifier struct { dsn string }" })),
  met(
    "a C# event",
    aspnet({
      "Shop/Orders.cs": "public class Orders { public void Add(Order order) { OrderAdded?.Invoke(this, order); } }",
    }),
  ),
  unmet(
    "a view model's property",
    aspnet({
      "Shop/Form.cs": "public class Form { public void Set(string name) { PropertyChanged?.Invoke(this, name); } }",
    }),
  ),
  met("a Django app with the name of an examples folder", signalsOfApp("cookbook")),
  unmet("a Django app that is a demo", signalsOfApp("demo")),
  met(
    "a Django signal of its own",
    django({
      "shop/signals.py":
        "from django.dispatch import Signal\norder_paid = Signal()\ndef pay(order):\n    order_paid.send(sender=None, order=order)",
    }),
  ),
  met(
    "a Celery task",
    flask(
      {
        "shop/tasks.py":
          "from celery import shared_task\n@shared_task\ndef ship(id):\n    pass\ndef pay(order):\n    ship.delay(order.id)",
      },
      "celery",
    ),
  ),
  met(
    "Active Job",
    rails({ "app/models/order.rb": "class Order < ApplicationRecord\ndef pay\nShipJob.perform_later(self)\nend\nend" }),
  ),
  met("Laravel's event()", laravel("Route::post('/pay', function () { event(new OrderPaid(1)); });")),
  met(
    "Symfony's dispatcher",
    symfony(String.raw`use Symfony\Contracts\EventDispatcher\EventDispatcherInterface;
---
public function pay(EventDispatcherInterface $dispatcher) { $dispatcher->dispatch(new OrderPaid()); }`),
  ),
  met(
    "Spring's publisher",
    spring(
      "import org.springframework.context.ApplicationEventPublisher;\n---\nApplicationEventPublisher events;\nvoid pay() { events.publishEvent(new OrderPaid()); }",
    ),
  ),
  met("MediatR", aspnet('app.MapPost("/pay", (IMediator mediator) => mediator.Publish(new OrderPaid(1)));', "MediatR")),
  met(
    "Nest's emitter",
    nest({
      "src/pay.ts": `import { EventEmitter2 } from "@nestjs/event-emitter";
export class Pay { constructor(private events: EventEmitter2) {} run() { this.events.emit("order.paid"); } }`,
    }),
  ),
  met(
    "a tokio broadcast channel",
    axum("let (tx, _) = tokio::sync::broadcast::channel::<OrderEvent>(16);\ntx.send(OrderEvent::Paid);"),
  ),
  met(
    "a Vapor queue",
    vapor('import Queues\n---\napp.post("pay") { req in try await req.queue.dispatch(ShipJob.self, 1) }'),
  ),
  unmet("listening for process signals", express('process.on("SIGTERM", () => process.exit(0));')),
  unmet("os/signal", gin('import "os/signal"\n---\nsignal.Notify(quit, os.Interrupt)')),
  unmet(
    "a view's dispatch method",
    django({
      "shop/views.py":
        "from django.views import View\nclass Page(View):\n    def dispatch(self, request):\n        return super().dispatch(request)",
    }),
  ),
  unmet(
    "calendar events as records",
    fastapi('@app.post("/events")\ndef create_event(event: Event):\n    db.add(event)'),
  ),
  unmet(
    "re-emitting a stream's error",
    express(
      'import { createReadStream } from "node:fs";\n---\nconst file = createReadStream(path);\nfile.on("error", (e) => out.emit("error", e));',
    ),
  ),
  unmet("a Kotlin coroutine's delay", ktor("launch { delay(1000) }")),
  unmet(
    "Symfony's kernel listener",
    symfony({
      "src/Locale.php": php`class Locale { public function onKernelRequest(RequestEvent $event) { $event->getRequest()->setLocale('en'); } }`,
    }),
  ),
]);

const webhookClient = (folder) =>
  gin({
    [`${folder}/client.go`]: `package webhook\nimport "net/http"\ntype client struct { url string }
func (c client) send(body io.Reader) { http.Post(c.url, "application/json", body) }`,
  });

expectRung("events.service.2", [
  met("Flask-Sock", flask("from flask_sock import Sock\n---\nsock = Sock(app)")),
  met("a router's ws method", express('app.ws("/orders", (socket) => feed.add(socket));')),
  met("Pusher", express('pusher.trigger("orders", "placed", order);')),
  met("a tRPC subscription", express("const onOrder = publicProcedure.input(filter).subscription(() => feed);")),
  unmet("a customer's subscription", express("const plan = billing.subscription(customer);")),
  met("tungstenite's server side", axum("let socket = tokio_tungstenite::accept_async(stream).await;")),
  unmet("tungstenite's client side", axum("let socket = tokio_tungstenite::connect_async(url).await;")),
  met(
    "a gRPC stream of events",
    gin({
      "feed.go":
        "package main\nfunc (s *feed) Events(in *pb.Filter, out grpc.ServerStreamingServer[pb.Event]) error { return nil }",
    }),
  ),
  unmet(
    "a newsletter's subscribe handler",
    gin({ "news.go": "package main\nfunc handleSubscribe(c *gin.Context) {}" }),
  ),
  met("the client of a webhook package sends", webhookClient("internal/webhook")),
  unmet("the webhook part of an API client", webhookClient("client/webhook")),
  met("gin's SSEvent", gin('r.GET("/feed", func(c *gin.Context) { c.SSEvent("order", <-updates) })')),
  met(
    "NATS",
    chi('import "github.com/nats-io/nats.go"\n---\nnc, _ := nats.Connect(url)\nnc.Publish("orders.paid", data)'),
  ),
  met(
    "Hono's streamSSE",
    hono(
      'import { streamSSE } from "hono/streaming";\n---\napp.get("/feed", (c) => streamSSE(c, (s) => s.writeSSE({ data: "paid" })));',
    ),
  ),
  met(
    "a Fastify WebSocket route",
    fastify(
      'import websocket from "@fastify/websocket";\n---\nawait app.register(websocket);\napp.get("/feed", { websocket: true }, (socket) => bus.on("paid", (o) => socket.send(o)));',
      "@fastify/websocket",
    ),
  ),
  met(
    "Nest's @Sse",
    nest({
      "src/feed.ts":
        'import { Controller, Sse } from "@nestjs/common";\n@Controller() export class Feed { @Sse("feed") feed() { return this.orders$; } }',
    }),
  ),
  met(
    "a Channels consumer",
    django({
      "shop/consumers.py":
        "from channels.generic.websocket import JsonWebsocketConsumer\nclass Feed(JsonWebsocketConsumer):\n    def order_paid(self, event):\n        self.send_json(event)",
    }),
  ),
  met(
    "SNS through boto3",
    flask('import boto3\n---\ndef paid(order):\n    boto3.client("sns").publish(TopicArn=TOPIC, Message=order)'),
  ),
  met(
    "an Action Cable channel",
    rails({
      "app/channels/orders_channel.rb":
        'class OrdersChannel < ApplicationCable::Channel\ndef subscribed\nstream_from "orders"\nend\nend',
    }),
  ),
  met(
    "a Laravel broadcast event",
    laravel({
      "app/Events/OrderPaid.php": php`use Illuminate\Contracts\Broadcasting\ShouldBroadcast;
class OrderPaid implements ShouldBroadcast { public function broadcastOn() { return ['orders']; } }`,
    }),
  ),
  met(
    "Mercure",
    symfony(String.raw`use Symfony\Component\Mercure\HubInterface;
use Symfony\Component\Mercure\Update;
---
public function pay(HubInterface $hub) { $hub->publish(new Update('orders', '{}')); }`),
  ),
  met(
    "KafkaTemplate",
    spring(
      'import org.springframework.kafka.core.KafkaTemplate;\n---\nKafkaTemplate<String, Order> kafka;\nvoid pay(Order o) { kafka.send("orders", o); }',
    ),
  ),
  met(
    "a Ktor WebSocket",
    ktor('import io.ktor.server.websocket.*\n---\nrouting { webSocket("/feed") { updates.collect { send(it) } } }'),
  ),
  met("a SignalR hub", aspnet('app.MapHub<OrdersHub>("/feed");')),
  met(
    "axum's Sse",
    axum("use axum::response::sse::Sse;\nasync fn feed() -> impl IntoResponse { Sse::new(updates()) }\n---\n"),
  ),
  met("a Vapor WebSocket", vapor('app.webSocket("feed") { req, ws in ws.send("paid") }')),
  met(
    "posting to subscribers' URLs",
    fastapi("import httpx\n---\ndef deliver(webhook, event):\n    httpx.post(webhook.url, json=event)"),
  ),
  unmet(
    "receiving Stripe's webhooks",
    express(
      'app.post("/webhooks/stripe", (req, res) => res.json(stripe.webhooks.constructEvent(req.body, req.headers["stripe-signature"], secret)));',
    ),
  ),
  unmet(
    "only consuming Kafka",
    spring(
      'import org.springframework.kafka.annotation.KafkaListener;\n---\n@KafkaListener(topics = "stock") void on(String message) {}',
    ),
  ),
  unmet(
    "dialling another server's WebSocket",
    gin('import "github.com/gorilla/websocket"\n---\nwebsocket.DefaultDialer.Dial(prices, nil)'),
  ),
  unmet(
    "reading another server's event stream",
    flask(
      'import requests\n---\ndef prices():\n    return requests.get(URL, headers={"Accept": "text/event-stream"}, stream=True)',
    ),
  ),
  unmet(
    "Rails' empty generated channel",
    rails({
      "app/channels/application_cable/channel.rb":
        "module ApplicationCable\nclass Channel < ActionCable::Channel::Base\nend\nend",
    }),
  ),
  unmet("Redis as a cache", express('import Redis from "ioredis";\n---\nnew Redis().set("orders", "[]");', "ioredis")),
  met(
    "a Slack incoming webhook",
    gin('func notify(webhookURL string, body io.Reader) { http.Post(webhookURL, "application/json", body) }\n---\n'),
  ),
  met(
    "reqwest to a webhook",
    axum(
      "async fn deliver(client: &reqwest::Client, webhook: &Webhook, event: &Event) { client.post(&webhook.url).json(event).send().await; }\n---\n",
      "reqwest",
    ),
  ),
  met(
    "Ktor's client to a webhook",
    ktor(
      "import io.ktor.client.*\nimport io.ktor.client.request.*\nsuspend fun deliver(client: HttpClient, webhook: Webhook, event: Event) { client.post(webhook.url) { setBody(event) } }\n---\n",
    ),
  ),
  met(
    "Vapor's client to a webhook",
    vapor({
      "Sources/App/Delivery.swift":
        "import Vapor\nfunc deliver(_ webhook: Webhook, _ event: Event, on req: Request) async throws { _ = try await req.client.post(URI(string: webhook.url), content: event) }",
    }),
  ),
  met(
    "Symfony's client to a webhook",
    symfony({
      "src/WebhookSender.php": php`use Symfony\Contracts\HttpClient\HttpClientInterface;
class WebhookSender { public function __construct(private HttpClientInterface $client) {}
public function send($webhook, $event) { $this->client->request('POST', $webhook->getUrl(), ['json' => $event]); } }`,
    }),
  ),
  met(
    "rdkafka",
    actix(
      'use rdkafka::producer::{FutureProducer, FutureRecord};\nasync fn paid(producer: &FutureProducer) { producer.send(FutureRecord::to("orders"), timeout).await; }\n---\n',
      "rdkafka",
    ),
  ),
  met(
    "MassTransit",
    aspnet(
      {
        "Shop/Pay.cs":
          "using MassTransit;\nclass Pay(IPublishEndpoint bus) { Task Run() => bus.Publish(new OrderPaid(1)); }",
      },
      "MassTransit",
    ),
  ),
  unmet(
    "registering its own webhook with GitHub",
    flask(
      'import requests\n---\ndef register_webhook(repo):\n    requests.post(f"https://api.github.com/repos/{repo}/hooks", json={"config": {"url": OUR_URL}})',
    ),
  ),
  unmet(
    "a receiver that calls another API",
    express({
      "src/webhooks.js":
        'export async function handleStripeWebhook(req, res) { await fetch("https://api.stripe.com/v1/refunds", { method: "POST", body: req.body.id }); res.end(); }',
    }),
  ),
  unmet(
    "a Socket.IO client",
    express('import { io } from "socket.io-client";\n---\nio(prices).on("tick", save);', "socket.io-client"),
  ),
  unmet(
    "Java's WebSocket client",
    spring({
      "src/main/java/shop/Prices.java":
        "import org.springframework.web.socket.client.standard.StandardWebSocketClient;\nimport org.springframework.web.socket.handler.TextWebSocketHandler;\nclass Prices extends TextWebSocketHandler { void start() { new StandardWebSocketClient().execute(this, url); } }",
    }),
  ),
  unmet(
    "a Ktor client's WebSocket",
    ktor(
      "import io.ktor.client.plugins.websocket.*\n---\nlaunch { client.webSocket(prices) { save(incoming.receive()) } }",
    ),
  ),
]);

expectRung("events.service.3", [
  met(
    "a request builder in a webhook client",
    chi(
      'client := web.NewRequestBuilder(hook.webhookURL).WithMethod("POST").WithHeader("X-Shop-Signature", sign(body)).Do()',
    ),
  ),
  unmet(
    "a request builder that only reads",
    chi('web.NewRequestBuilder(webhookURL).WithMethod("GET").WithHeader("X-Shop-Signature", sign(body)).Do()'),
  ),
  met(
    "an HMAC in Ruby",
    rails({
      "app/jobs/webhook_job.rb": `class WebhookJob < ApplicationJob
def perform(hook, body)
Faraday.post(hook.url, body, "X-Shop-Signature" => OpenSSL::HMAC.hexdigest("SHA256", hook.secret, body))
end
end`,
    }),
  ),
  met(
    "hash_hmac with Laravel's client",
    laravel({
      "app/Jobs/SendWebhook.php": php`use Illuminate\Support\Facades\Http;
class SendWebhook { public function handle() {
Http::withHeaders(['Signature' => hash_hmac('sha256', $this->body, $this->hook->secret)])->post($this->hook->url, $this->body); } }`,
    }),
  ),
  met(
    "Spatie's webhook server",
    laravel({
      "app/Listeners/Notify.php": php`use Spatie\WebhookServer\WebhookCall;
class Notify { public function handle($e) { WebhookCall::create()->url($e->url)->payload($e->data)->useSecret($e->secret)->dispatch(); } }`,
    }),
  ),
  met(
    "Go's crypto/hmac",
    chi({
      "webhook.go": `package main
import ("crypto/hmac"; "crypto/sha256"; "net/http")
func deliver(hook Webhook, body []byte) {
mac := hmac.New(sha256.New, hook.Secret)
req, _ := http.NewRequest(http.MethodPost, hook.URL, bytes.NewReader(body))
req.Header.Set("X-Signature", hex.EncodeToString(mac.Sum(body)))
http.DefaultClient.Do(req)
}`,
    }),
  ),
  met(
    "HMACSHA256 in C#",
    aspnet({
      "Shop/WebhookSender.cs": `class WebhookSender(HttpClient http) { async Task Send(Webhook hook, ByteArrayContent content, byte[] body) {
content.Headers.Add("X-Signature", Convert.ToHexString(HMACSHA256.HashData(hook.Secret, body)));
await http.PostAsync(hook.Url, content); } }`,
    }),
  ),
  met(
    "javax.crypto.Mac",
    spring({
      "src/main/java/shop/WebhookSender.java": `import javax.crypto.Mac;
import org.springframework.web.client.RestTemplate;
class WebhookSender { RestTemplate rest; void send(Webhook hook, byte[] body) {
headers.set("X-Signature", hex(Mac.getInstance("HmacSHA256").doFinal(body)));
rest.postForEntity(hook.getUrl(), new HttpEntity<>(body, headers), Void.class); } }`,
    }),
  ),
  met(
    "Svix",
    express(
      'import { Svix } from "svix";\n---\nconst svix = new Svix(key);\nexport const paid = (o) => svix.message.create(o.shop, { eventType: "order.paid", payload: o });',
      "svix",
    ),
  ),
  met(
    "a WebSocket and a broker",
    fastapi(`from kafka import KafkaProducer
---
@app.websocket("/feed")
async def feed(ws):
    await ws.send_json(await updates.get())
def paid(order):
    KafkaProducer().send("orders", order)`),
  ),
  unmet(
    "two kinds of stream",
    nest({
      "src/feed.ts": `import { Sse } from "@nestjs/common";
import { WebSocketGateway } from "@nestjs/websockets";
@WebSocketGateway() export class Gateway {}
export class Feed { @Sse("feed") feed() { return this.orders$; } }`,
    }),
  ),
  unmet(
    "checking GitHub's signature beside unsigned sending",
    flask({
      "shop/webhooks.py": `import hmac, requests
def send_webhook(hook, event):
    requests.post(hook.url, json=event)
def verify_github(request):
    return hmac.compare_digest(hmac.new(KEY, request.data, "sha256").hexdigest(), request.headers["X-Hub-Signature-256"])`,
    }),
  ),
  unmet(
    "a shared token in a header",
    express({
      "src/webhooks.js":
        'export const sendWebhook = (hook, body) => fetch(hook.url, { method: "POST", body, headers: { "X-Token": hook.secret } });',
    }),
  ),
]);

const OPENAPI = "openapi: 3.1.0\ninfo: { title: Shop, version: '1' }\n";
expectRung("events.service.4", [
  met(
    "AsyncAPI as JSON",
    gin({ "docs/events.json": '{ "asyncapi": "3.0.0", "info": { "title": "Shop" }, "channels": { "orders": {} } }' }),
  ),
  met(
    "OpenAPI webhooks",
    rails({
      "openapi.yaml": `${OPENAPI}paths:\n  /api/orders:\n    get: {}\nwebhooks:\n  orderPaid:\n    post: { responses: {} }`,
    }),
  ),
  met(
    "OpenAPI callbacks",
    express({
      "openapi.yaml": `${OPENAPI}paths:\n  /api/orders:\n    get: {}\n    post:\n      callbacks:\n        paid:\n          '{$request.body#/url}': { post: {} }`,
    }),
  ),
  met(
    "FastAPI's documented webhooks",
    fastapi(
      'import httpx\n---\n@app.webhooks.post("order-paid")\ndef order_paid(body: Order):\n    pass\ndef deliver(webhook, order):\n    httpx.post(webhook.url, json=order)',
    ),
  ),
  met(
    "the CloudEvents builder",
    spring(
      'import io.cloudevents.core.builder.CloudEventBuilder;\nimport org.springframework.kafka.core.KafkaTemplate;\n---\nKafkaTemplate<String, CloudEvent> sink;\nvoid pay() { sink.send("orders", CloudEventBuilder.v1().withType("order.paid").build()); }',
    ),
  ),
  unmet(
    "a path named /webhooks",
    express({ "openapi.yaml": `${OPENAPI}paths:\n  /webhooks:\n    get: { tags: [webhooks] }` }),
  ),
  unmet(
    "an empty webhooks section",
    express({ "openapi.yaml": `${OPENAPI}paths:\n  /api/orders:\n    get: {}\nwebhooks: {}` }),
  ),
  unmet("AsyncAPI as a test's input", gin({ "testdata/asyncapi.yaml": "asyncapi: 2.6.0\nchannels: { orders: {} }" })),
]);
