import { cargo, csproj, npmPackage, pom } from "../../idioms/support-service.mjs";
import { expectFact, expectService, inC, SERVER_README } from "./support.mjs";

// Programs that call themselves servers and have no routes, so that only what they call can show one.
const program = (files) => ({ files: { "README.md": "# Shop\n\nShop is a server for orders.\n", ...files } });
const go = (body, top = "") =>
  program({ "go.mod": "module acme.dev/shop\n", "main.go": `package main\n${top}\nfunc main() {\n${body}\n}\n` });
const rust = (body) => program({ "Cargo.toml": cargo("shop"), "src/main.rs": `fn main() {\n${body}\n}\n` });
const python = (code) =>
  program({
    "pyproject.toml": '[project]\nname = "shop"\nversion = "1"\n[project.scripts]\nshop = "shop.main:main"\n',
    "shop/__init__.py": "",
    "shop/main.py": `${code}\ndef main():\n    pass\n`,
  });
const java = (body, heading = "") =>
  program({
    "pom.xml": pom("shop", [], "<properties><mainClass>shop.Shop</mainClass></properties>"),
    "src/main/java/shop/Shop.java": `package shop;\n${heading || "public class Shop"} {
public static void main(String[] args) { ${body} } }`,
  });
const csharp = (code) =>
  program({ "Shop.csproj": csproj("Microsoft.NET.Sdk", [], "<OutputType>Exe</OutputType>"), "Program.cs": code });
const node = (code) => program({ "package.json": npmPackage({ name: "shop", bin: "shop.js" }), "shop.js": code });
const c = (body, code = "", path = undefined) => program({ ...inC(code, body, path).files, ...program({}).files });

expectService([
  ["Go's server type", go("s := &http.Server{}\ns.<<Serve~Close>>(l)")],
  ["Beego", go("beego.<<Run~Info>>()")],
  ["an SSH server", go("ssh.Handle(answer)", 'import "<<github.com/gliderlabs~golang.org/x/crypto>>/ssh"')],
  ["Undertow", java("<<Undertow~Request>>.builder();")],
  ["Netty", java("new <<Server~>>Bootstrap();")],
  ["Dropwizard", java("", "import io.dropwizard.core.*;\npublic class Shop extends <<Application~Command>><Settings>")],
  ["a subclass of Python's server", python("class Shop(<<HTTPServer~HTTPConnection>>):\n    pass")],
  ["Python's socket", python("s = socket(AF_INET)\ns.<<accept~connect>>()")],
  ["hyper", rust("hyper::Builder::new().<<serve_connection~handshake>>(io);")],
  ["Rust's listener", rust("let l = TcpListener::from(fd);\nl.<<incoming~local_addr>>();")],
  [".NET's listener", csharp("var side = new Http<<Listener~Client>>();")],
  [".NET's socket", csharp("var s = new Socket(SocketType.Stream);\ns.<<Accept~Connect>>();")],
  ["Node's socket", node("net.create<<Server~Connection>>(answer);")],
  ["Mongoose", c("mg_http_<<listen~connect>>(&manager, url, answer, 0);")],
  ["libwebsockets", c("lws_<<create_context~set_log_level>>(&info);")],
  ["datagrams", c("<<bind~connect>>(fd, &own, size);\nrecvfrom(fd, buffer, size);")],
  ["Qt", c("", "class Shop : public QTcp<<Server~Socket>> {};", "src/shop.cpp")],
]);

const pages = (code) => ({
  files: {
    ...SERVER_README,
    "requirements.txt": "flask\n",
    "shop/app.py":
      'from flask import Flask\napp = Flask(__name__)\n@app.get("/orders")\ndef orders():\n    return render_template("a")\n',
    "shop/extra.py": `${code}\n`,
  },
});
const site = (code) => ({
  files: { ...SERVER_README, "index.php": `<?php\nrequire "shop.php";\n`, "shop.php": `<?php\n${code}\n` },
});

expectFact("service.routes-for-programs", [
  ["an XML-RPC or JSON-RPC library", "JSON-RPC", pages("from jsonrpc<<server~client>> import run\nrun()")],
  ["a WebDAV method", "WebDAV", pages("def do_<<PROPFIND~GET>>(self):\n    pass")],
  ["a JSON response", "JSON responses", pages("def show():\n    return <<Json~Http>>Response(orders)")],
  ["a WebDAV library", "WebDAV", site("use Sabre\\DAV\\<<Server~Client>>;\n$side = new <<Server~Client>>($tree);")],
  ["PHP's header", "JSON responses", site("header('<<Content-Type~Accept>>: application/json');")],
  ["Laravel's response", "JSON responses", site("$sent = <<response()~$reply>>->json($orders);")],
]);

const NAMES = ["tasks", "files", "peers", "queues", "labels"];
const API = NAMES.map((name) => `http.HandleFunc("/api/${name}", show)`).join("\n");
const HOSTED = "Open http://localhost:8080 for the web UI. It works behind a reverse proxy.";
const withApi = (files, screen) => ({
  files: { ...go(`${API}\nhttp.ListenAndServe(":8080", nil)`, `import "net/http"\n${screen}`).files, ...files },
});

expectService([
  [
    "a terminal app whose API is hosted too",
    withApi(
      {
        "README.md": `# Shop\n\nShows your orders in your terminal.\n\n${HOSTED}\n`,
        Dockerfile: "FROM go\n<<EXPOSE 8080~>>\n",
      },
      'import "github.com/rivo/tview"',
    ),
  ],
  [
    "a server with a tray icon and an image",
    {
      files: {
        "README.md": `# Shop\n\nKeeps your orders.\n\n${HOSTED}\n`,
        Dockerfile: "FROM python\n<<EXPOSE 8080~>>\n",
        "pyproject.toml":
          '[project]\nname = "shop"\nversion = "1"\ndependencies = ["rumps"]\n[project.scripts]\nshop = "shop.main:main"\n',
        "shop/__init__.py": "",
        "shop/main.py": `import rumps\nfrom flask import Flask\napp = Flask(__name__)
${NAMES.map((name) => `@app.get("/api/${name}")\ndef ${name}():\n    return []`).join("\n")}
def main():\n    rumps.App("Shop").run()\n`,
      },
    },
  ],
]);
