import { expect, test } from "vitest";
import { readme, scanFiles } from "../support-cli.mjs";
import { GO_MAIN, npm, PYTHON_MAIN, surfaceKinds } from "./support.mjs";

const IMAGE = { Dockerfile: "FROM scratch\nCOPY . /app\nEXPOSE 8080\n" };
const GO_MODULE = { "go.mod": "module example.com/acme/shop\n\ngo 1.22\n" };
const THINGS = ["users", "orders", "carts", "items", "prices", "stores"];

const goServer = (imports, start) => ({
  ...GO_MODULE,
  ...IMAGE,
  "main.go": `package main
import (
  "net/http"
  ${imports}
)
func main() {
  ${start}
  ${THINGS.map((thing) => `http.HandleFunc("/api/${thing}", list)`).join("\n  ")}
  http.ListenAndServe(":8080", nil)
}`,
});
const goCommand = (sentence) => ({
  ...GO_MODULE,
  ...readme(sentence),
  "shop.go": "package shop\nfunc Total(prices []int) int { return len(prices) }\n",
  "cmd/shop/main.go": GO_MAIN,
});
const bundled = (more) => ({
  "package.json": npm("web", { private: true, devDependencies: { preact: "10", rollup: "4", ...more } }),
  "src/client/index.tsx": 'import { render } from "preact";\nrender(<p>Hi</p>, document.body);',
});
const installedInto = (folder, names) =>
  Object.fromEntries(
    names.flatMap((name) => [
      [`${folder}/${name}/__init__.py`, "VERSION = 1\n"],
      [`${folder}/${name}/__main__.py`, "print(1)\n"],
    ]),
  );
const monitor = (text) => ({
  ...readme(`Shows the load in your terminal.\n\n${text}`),
  "pyproject.toml": '[project]\nname = "load"\nversion = "1.0"\n[project.scripts]\nload = "load.cli:main"\n',
  "load/__init__.py": "",
  "load/cli.py": `import curses\n${PYTHON_MAIN}`,
  "load/web.py": `import uvicorn
from fastapi import FastAPI
app = FastAPI()
${THINGS.map((thing) => `@app.get("/api/${thing}")\ndef ${thing}():\n    return []`).join("\n")}
def serve():
    uvicorn.run(app)
`,
});

const menuBar = {
  "requirements.txt": "rumps\n",
  "main.py": `import rumps\n${PYTHON_MAIN}\nicon = rumps.App("Shop")\nicon.run()\n`,
};

test.each([
  ["a menu bar app", "desktop", menuBar],
  ["a server with a tray icon", "cli service", { ...menuBar, ...IMAGE, ...readme("A self-hosted shop server.") }],
  [
    "a server with a parser that is named for the job",
    "cli service",
    goServer('"example.org/kit/cli"', "cli.Run(root)"),
  ],
  ["a server with a package of its own named cli", "service", goServer('"example.com/acme/shop/cli"', "cli.Banner()")],
  [
    "a server that compares its arguments with options",
    "cli service",
    goServer('"os"', 'for _, one := range os.Args { if one == "--version" || one == "--quiet" { note(one) } }'),
  ],
  ["a server that only takes a path", "service", goServer('"os"', "load(os.Args[1])")],
  ["a command that also provides a package", "cli library", goCommand("This repo also provides a library package.")],
  ["a command that also ships a Go library", "cli library", goCommand("It also ships a Go library for your tools.")],
  ["a command with a collection", "cli", goCommand("It also includes a reusable library of themes.")],
  ["bundled views without a start page", "frontend", bundled({})],
  ["the views of a browser extension", "", bundled({ "@types/chrome": "1" })],
  [
    "a start script beside installed dependencies",
    "cli",
    {
      "requirements.txt": "requests==2.0\n",
      "main.py": PYTHON_MAIN,
      ...installedInto("lib", ["certifi", "idna", "urllib3"]),
    },
  ],
  [
    "a start script beside a package that can be run",
    "cli",
    { "requirements.txt": "requests==2.0\n", "main.py": PYTHON_MAIN, ...installedInto("src", ["migrate"]) },
  ],
  [
    "a terminal app whose API is hosted",
    "cli service",
    { ...monitor("Start the server and open http://localhost:8080 for the web interface."), ...IMAGE },
  ],
  ["a terminal app with a port on the side", "cli", monitor("Press q to quit.")],
])("%s has the surfaces [%s]", async (_name, expected, files) => {
  expect(await surfaceKinds([files])).toBe(expected);
});

const sails = (key) => ({
  "package.json": npm("shop", { private: true, dependencies: { sails: "1" } }),
  "app.js": 'require("http").createServer(handle).listen(8080);',
  "config/routes.js": `module.exports.routes = {\n${THINGS.map((one) => `  '${key}${one}': '${one}/index',`).join("\n")}\n};`,
});
const cherrypy = (mark) => ({
  "requirements.txt": "cherrypy\n",
  "app.py": `import cherrypy
class Root:
${THINGS.map((one) => `    @cherrypy.expose\n    ${mark}\n    def ${one}(self):\n        return render("${one}")`).join("\n")}
cherrypy.quickstart(Root())
`,
});

test.each([
  ["keys that are request lines", true, sails("GET /api/")],
  ["keys that are only names", false, sails("get ")],
  ["CherryPy methods that answer in JSON", true, cherrypy("@cherrypy.tools.json_out()")],
  ["CherryPy methods that render pages", false, cherrypy("@signed_in")],
])("%s are routes for programs: %s", async (_name, expected, files) => {
  const report = await scanFiles({ ...files, ...IMAGE, ...readme("A self-hosted shop server.") }, "automation");
  const rungs = report.ladders.flatMap(({ surfaces }) => surfaces ?? []).flatMap(({ rungs }) => rungs);
  expect(rungs.find(({ id }) => id === "automation.service.1")?.verdict === "met").toBe(expected);
});
