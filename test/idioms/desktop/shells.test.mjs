import { inapplicable, met, readme, rung, unknown, unmet } from "../support-cli.mjs";
import { ELECTRON, electron, qt } from "./apps.mjs";

const BACKEND = "backend/store.go";
const besideBackend = (body) => [
  Object.fromEntries(Object.entries(electron(body)).map(([path, text]) => [`desktop/${path}`, text])),
  {
    "desktop/electron-builder.yml": "appId: org.acme.tool\nmac:\n  target: dmg\n",
    [BACKEND]: 'package backend\nimport "log/slog"\nfunc Save() {\nslog.Info("saving")\nslog.Info("saved")\n}\n',
  },
];

rung("observability.desktop.1", [
  met(
    "the logger of a backend that it starts",
    besideBackend('import { spawn } from "node:child_process";\nspawn("backend");'),
    BACKEND,
  ),
  unmet(
    "the same where it only starts a system tool",
    besideBackend('import { execFile } from "node:child_process";\nexecFile("xdg-mime", ["default"]);'),
  ),
  met(
    "the same where it starts both",
    besideBackend(
      'import { execFile } from "node:child_process";\nexecFile("xdg-mime", ["default"]);\nexecFile(backendPath);',
    ),
    BACKEND,
  ),
  unmet("the logger of a backend that it never starts", besideBackend("")),
]);

const ADVICE = "# Options\n\nYou can add options to your `config.toml` file.\n";

rung("embeddability.desktop.4", [
  met("its own page on a settings file", [electron(), { "docs/options.md": ADVICE }], "docs/options.md"),
  unmet("the README of its website's theme", [electron(), { "website/themes/book/README.md": ADVICE }]),
]);

const SAVES = 'import "log/slog"\nfunc Save() {\nslog.Info("saving")\n}\n';
const besideTagged = (tag) => ({
  "go.mod": "module example.com/acme/tool\n\nrequire fyne.io/fyne/v2 v2.5.0\n",
  "main.go": '//go:build !server\n\npackage main\nimport "fyne.io/fyne/v2/app"\nfunc main() { app.New().Run() }\n',
  "store.go": `//go:build ${tag}\n\npackage main\n${SAVES}`,
});
const NOT_FETCHED = "version https://git-lfs.github.com/spec/v1\n";

rung("observability.desktop.1", [
  met("a logger in a file of the app's build", besideTagged("cgo"), "store.go"),
  unmet("a logger that only the server's build has", besideTagged("server")),
  unmet("unread logging in a file of another language", [qt(), { "src/window.mm": 'NSLog(@"shown");\n' }]),
  unknown("an unread file in the app's language", [qt(), { "src/store.cpp": NOT_FETCHED }]),
]);

const TK_START = "const tkinter = createScheduler();\ntkinter.mainloop();\n";

rung("automation.desktop.1", [
  unmet("a toolkit's start in its language", { "main.py": "import tkinter\ntkinter.Tk().mainloop()\n" }),
  inapplicable("the same call in a language without that toolkit", { "main.js": TK_START }),
]);

const signingIn = (name) =>
  electron('import keytar from "keytar";\nkeytar.setPassword("a", "b", process.env.GITEA_TOKEN);', { name });

rung("credentials.desktop.2", [
  met("a variable with the app's name", signingIn("gitea"), ELECTRON),
  unmet("any variable, where the app's name has no Latin letter", signingIn("笔记")),
]);

const besideServer = (body) => [
  besideBackend(body)[0],
  readme("A self-hosted server with a desktop client.\n\n```sh\ntool --port 8080\n```"),
  {
    "desktop/electron-builder.yml": "appId: org.acme.tool\n",
    Dockerfile: 'FROM scratch\nCOPY . /app\nEXPOSE 8080\nCMD ["tool"]\n',
    "go.mod": "module example.com/acme/tool\n",
    "main.go": `package main\nimport ("flag"; "net/http")\nfunc main() {\nflag.Int("port", 8080, "where to listen")\nflag.Parse()
${["users", "notes", "tags"].map((thing) => `http.HandleFunc("/api/${thing}", list)`).join("\n")}
http.ListenAndServe(":8080", nil)\n}\n`,
  },
];

rung("automation.desktop.3", [
  met(
    "the command of a server that it starts",
    besideServer('import { spawn } from "node:child_process";\nspawn("tool");'),
    "main.go",
  ),
  unmet("the command of a server that it only connects to", besideServer("")),
]);
