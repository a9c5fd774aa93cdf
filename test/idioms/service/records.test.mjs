import { python } from "../support-cli.mjs";
import { expectRung, express, flask, gin, met, notApplicable, plus, unmet } from "../support-service.mjs";

const ORDERS = "CREATE TABLE orders (id INTEGER PRIMARY KEY, total INTEGER);";
const storing = (project) => plus(project, { "migrations/001_orders.sql": ORDERS });
const DATABASE_CLIENT = { "README.md": "# Shop\n\nShop is a self-hosted database browser.\n" };
const generated = flask({
  "shop/sql.py": 'def make(name, columns):\n    run(f"CREATE TABLE IF NOT EXISTS {name} ({columns})")',
});

expectRung("portability.all.1", [
  met("a table that is named at run time", generated),
  notApplicable("the tables of a database browser's user", plus(generated, DATABASE_CLIENT)),
  met(
    "numbered steps of an unknown library",
    gin({ "migrations/0_orders.go": "package migrations\nfunc up(app App) { app.ImportCollections(orders) }" }),
  ),
  notApplicable(
    "a step that moves settings",
    gin({ "migrations/0_theme.go": 'package migrations\nfunc up(app App) { app.Rename("table", "grid") }' }),
  ),
  notApplicable("sample data that no code loads", express({ "data/books.sql": ORDERS })),
  met("SQL that the code loads", express({ "data/books.sql": ORDERS, "src/load.js": 'run(read("data/books.sql"));' })),
  met(
    "a Strapi content type",
    express({ "src/api/order/content-types/order/schema.json": '{\n"collectionName": "orders"\n}' }),
  ),
]);

const command = (files) => ({ files, subject: "sorter/plugin.py" });
const withPlugin = (code) =>
  storing(command({ ...python("", 'parser.add_argument("--fast")'), "sorter/plugin.py": code }));
const download = (file) =>
  storing(
    express(`app.get("/api/all", (req, res) => res.set("Content-Disposition", "attachment; filename=${file}"));`),
  );

expectRung("portability.all.2", [
  met("a download of records", download("orders.csv")),
  unmet("a download of a blank form", download("template.csv")),
  unmet("a download of a picture", download("orders.png")),
  met("a route that downloads the database", storing(express('app.get("/api/database/download", send);'))),
  met("a plugin's command", withPlugin('def commands():\n    return [ui.Subcommand("export", help="write it all")]')),
  unmet("a plugin's other command", withPlugin('def commands():\n    return [ui.Subcommand("list", help="export")]')),
]);
