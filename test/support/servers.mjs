import { once } from "node:events";
import { createReadStream, existsSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { git } from "./repository.mjs";

/** Listens on loopback until the test ends, and gives the port. */
async function listen(server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return server.address().port;
}

export async function freePort() {
  const server = createServer();
  const port = await listen(server);
  await once(server.close(), "close");
  return port;
}

/** Serves a repository over git's plain HTTP protocol, as `/team/` and any name. `intercept` may answer instead. */
export async function serveRepository(folder, intercept) {
  git(folder, "update-server-info");
  const server = createServer((request, response) => {
    if (intercept(request, response)) return;
    const file = join(folder, ".git", request.url.replace(/^\/team\/[\w.]+|\?.*/g, ""));
    if (existsSync(file)) createReadStream(file).pipe(response);
    else response.writeHead(404).end();
  });
  return { server, host: `127.0.0.1:${await listen(server)}` };
}

export const askForLogin = (response) => response.writeHead(401, { "WWW-Authenticate": 'Basic realm="git"' }).end();
