import { met, rung, unmet } from "../support-cli.mjs";
import { electron } from "./apps.mjs";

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
