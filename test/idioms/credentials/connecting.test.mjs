import { expect, test } from "vitest";
import { scanFiles } from "../support-cli.mjs";
import { lib } from "../support-service.mjs";

const keyPair = (side) =>
  lib.go(
    `import "crypto/tls"\nfunc Load(${side}Cert, ${side}Key string) { tls.LoadX509KeyPair(${side}Cert, ${side}Key) }`,
  );
const certificateChain = (side) =>
  lib.python(`def secure(context, ${side}_cert):\n    context.load_cert_chain(${side}_cert)\n`);

test.each([
  [
    true,
    "a password from a connection's options",
    lib.js(
      'export function connect(socket, options) { if (options.password) socket.send(["AUTH", options.password]); }',
    ),
  ],
  [
    true,
    "a password from a table of parameters",
    lib.python(
      'def connect(link, params):\n    if params["password"]:\n        link.send("AUTH", params["password"])\n',
    ),
  ],
  [
    false,
    "an address whose password is removed",
    lib.js('export function connectionLabel(url) { url.password = ""; return url.password + url.host; }'),
  ],
  [
    false,
    "a password that is only measured",
    lib.js("export function strength(options) { return options.password ? options.password.length : 0; }"),
  ],
  [true, "a client's key pair", keyPair("client")],
  [false, "a server's key pair", keyPair("server")],
  [true, "a client's certificate chain", certificateChain("client")],
  [false, "a server's certificate chain", certificateChain("server")],
  [
    true,
    "the cookies of a signed-in session",
    lib.csharp("public class Session { public List<Cookie> LastAuthCookies { get; set; } }"),
  ],
  [
    false,
    "a switch about such cookies",
    lib.csharp("public class Session { public bool KeepAuthCookies { get; set; } }"),
  ],
  [
    true,
    "signing in to a mail server",
    lib.go('import "net/smtp"\nfunc Mail(a, b, host string) smtp.Auth { return smtp.PlainAuth("", a, b, host) }'),
  ],
])("usesCredentials is %s for %s", async (expected, _name, project) => {
  const report = await scanFiles(project.files ?? project, "portability");
  expect(report.traits.usesCredentials).toBe(expected);
});
