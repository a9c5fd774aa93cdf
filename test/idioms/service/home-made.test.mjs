import {
  aspnet,
  chi,
  expectRung,
  express,
  flask,
  laravel,
  met,
  notApplicable,
  php,
  plus,
  unmet,
} from "../support-service.mjs";

const csharpHelper = (body) =>
  aspnet({
    "Shop/Failures.cs": `using System.Text.Json;
public class Failures {
  static async Task HandleExceptionAsync(HttpContext context, Exception failure) {
    context.Response.StatusCode = 500;
    await context.Response.WriteAsync(${body});
  }
}`,
  });
const baseController = (answer) =>
  laravel({
    "app/Support/Base.php": php`class Base {
  protected function ApiResponse($response, $data) { return $response->write(json_encode($data)); }
  protected function GenericErrorResponse($response, $text, $status = 400) { return ${answer}; }
}`,
  });

expectRung("ergonomics.service.1", [
  met("a C# helper that writes JSON", csharpHelper("JsonSerializer.Serialize(Describe(failure))")),
  unmet("a C# helper that writes text", csharpHelper("failure.Message")),
  met(
    "a helper that hands on an error record",
    baseController("$this->ApiResponse($response, ['error_message' => $text])"),
  ),
  unmet("a helper that only logs one", baseController("$this->logger->error('failed', ['error' => $text])")),
  unmet("a helper that fills an error page", baseController("view('failure', ['error_message' => $text])")),
]);

const problem = (details) =>
  express({
    "src/validation-error.js": `export const describe = (faults) => (${details});`,
    "src/api/orders.js": "export const list = (req) => orders.slice(req.query.offset, req.query.limit);",
  });

expectRung(
  "ergonomics.service.2",
  [
    met("a problem that lists the faulty fields", problem("{ status: 400, invalidParams: Object.keys(faults) }")),
    unmet("a table of error numbers", problem("{ invalidParams: -32602 }"), "names the faulty field"),
    unmet("a table of messages", problem('{ invalidParams: "Try again" }'), "names the faulty field"),
  ],
  { hasParts: true },
);

const logger = (line) => express({ "src/logger.js": `export function log(level, message) { console.log(${line}); }` });

expectRung("observability.service.2", [
  met("a logger that encodes each record", logger("JSON.stringify({ level, message })")),
  unmet("a logger that encodes only the message", logger("level, JSON.stringify({ message })")),
  met(
    "the same in Python",
    flask({
      "shop/log.py": 'import json\ndef log(level, text):\n    print(json.dumps({"level": level, "msg": text}))',
    }),
  ),
]);

const guard = (setting) =>
  express(`function tokenMiddleware(req, res, next) {
  if (known.includes(req.header(config.${setting}))) next(); else res.sendStatus(401);
}`);

expectRung("credentials.service.1", [
  met("a key in a header whose name is a setting", guard("clientKeysHeaderName")),
  unmet("a user's name from a proxy in front", guard("proxyAuthHeaderName")),
]);

const notifying = (folder) =>
  chi({ [`${folder}/send.go`]: `package ${folder}\nfunc (r *Relay) Pass(n Notice) { r.notifier.SendNotice(n) }` });

expectRung("events.service.1", [
  met("a notifier of orders", notifying("orders")),
  unmet("a crash reporter's notifier", notifying("airbrake")),
]);

const HOOK = chi({
  "hooks/http.go": `package hooks\nimport "net/http"\ntype HttpHook struct { Endpoint string }
func (h HttpHook) Invoke(body io.Reader) {
  request, _ := http.NewRequest("POST", h.Endpoint, body)
  h.client.Do(request)
}`,
});

const apprise = (call) =>
  express(
    { "src/notices.js": `import axios from "axios";\nexport function tell(payload) { axios.${call}; }` },
    "axios",
  );

expectRung("events.service.2", [
  met("a hook over HTTP", HOOK),
  met("a post to the user's Apprise server", apprise("post(settings.appriseApiUrl, payload)")),
  unmet("a look at that server", apprise("get(settings.appriseApiUrl)")),
]);

const BOT = {
  subject: "schema.prisma",
  files: {
    "README.md": "# Jukebox\n\nA chat bot that plays music.\n",
    "package.json": '{ "name": "jukebox", "private": true, "type": "module" }',
    "src/bot.js": 'import { Client } from "discord.js";\nawait new Client().login(process.env.TOKEN);',
    "schema.prisma": "model Favorite {\n  id Int @id\n  query String\n}\n",
  },
};

expectRung("portability.all.1", [
  met("the tables of a bot that is deployed", plus(BOT, { Dockerfile: 'FROM node\nCMD ["node", "src/bot.js"]' })),
  notApplicable("tables beside code that nothing runs", BOT),
]);
