import { expectRung, express, met, unmet } from "../support-service.mjs";

const README = "# Shop\n\nShop is a self-hosted server for taking orders.\n";
const project = (files) => ({ files: { ...files, "README.md": README }, subject: Object.keys(files)[0] });
const document = (...paths) =>
  `openapi: 3.0.0\ninfo: { title: Shop, version: "1" }\npaths:\n${paths.map((path) => `  ${path}:\n    get: { responses: {} }\n`).join("")}`;
const python = (source, more) =>
  project({
    ...more,
    "shop/main.py": source,
    "shop/__init__.py": "",
    "pyproject.toml": '[project]\nname = "shop"\nversion = "1"\n[project.scripts]\nshop = "shop.main:main"\n',
  });
const tornado = (rules, more) =>
  python(`import tornado.web\nhandlers = [${rules}]\ndef main():\n    tornado.web.Application(handlers)\n`, more);
const storing = (type) =>
  project({
    "lib/note_handler.js": `exports.save = (response) => response.writeHead(200, { "content-type": "${type}" });`,
    "server.js": `const app = require("express")();
app.post("/notes", (request, response) => registry.notes.save(response));\napp.listen(80);`,
    "package.json": '{ "name": "shop", "private": true, "dependencies": { "express": "5" } }',
  });
const answering = (body) => python(`import xmlrpclib\ndef main():\n    HTTPServer(address, answer)\n${body}\n`);

expectRung("automation.service.1", [
  met("Tornado's classes, whatever their names", tornado('(r"/api/orders", views.ListOrders)'), "shop/main.py"),
  met("JSON set by a handler that can't be followed", storing("application/json")),
  unmet("a page set by such a handler", storing("text/html")),
  met("XML-RPC faults", answering("def answer():\n    return xmlrpclib.Fault(1, text)"), "shop/main.py"),
]);

const mounted = (exporting, more = "") => {
  return project({
    "spec/openapi.yaml": document("/api/orders", "/api/carts", "/api/prices"),
    ...express().files,
    "src/mounts.js": `import express from "express";\nimport carts from "./carts.js";\nimport prices from "./prices.js";
const app = express();\napp.use("/api/carts", carts);\napp.use("/api/prices", prices);\n${more}`,
    ...Object.fromEntries(
      ["carts", "prices"].map((name) => [
        `src/${name}.js`,
        `import express from "express";\nconst router = express.Router();
router.route("/").all(signedIn).get((req, res) => res.json([]));\n${exporting}`,
      ]),
    ),
  });
};
const also = (path) => `app.get("${path}", (req, res) => res.json({}));`;

expectRung(
  "automation.service.3",
  [
    met("routers exported by default", mounted("export default router;")),
    met("routers exported by CommonJS", mounted("module.exports = router;")),
    met("a health probe that is left out", mounted("export default router;", also("/api/health"))),
    unmet("another route that is left out", mounted("export default router;", also("/api/refunds")), "3 of 4"),
    met(
      "patterns with unnamed groups",
      tornado('(r"/api/orders/([^/]+)/items", ItemsHandler)', { "openapi.yaml": document("/api/orders/{id}/items") }),
    ),
  ],
  { hasParts: true },
);

const goServer = (body) =>
  project({
    "main.go": `package main\nimport "net/http"\nimport "path"\nfunc main() { http.ListenAndServe(":80", nil) }
func answer(w http.ResponseWriter, r *http.Request) {\n${body}\n}\n`,
    "go.mod": "module github.com/acme/shop\n\ngo 1.22\n",
  });
const GREETING = 'http.HandleFunc("/hello", greet)\n';

expectRung("automation.service.1", [
  met("a joined path", goServer(`${GREETING}http.HandleFunc(path.Join(prefix, "/api/orders"), list)`)),
  met(
    "arms by prefix",
    goServer(`${GREETING}switch {\ncase strings.HasPrefix(r.URL.Path, "/api/orders"):\nlist(w)\n}`),
  ),
  unmet("a filter by prefix", goServer(`${GREETING}if strings.HasPrefix(r.URL.Path, "/api/orders") {\nreturn\n}`)),
]);
