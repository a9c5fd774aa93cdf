import {
  actix,
  aspnet,
  chi,
  django,
  expectRung,
  express,
  fastapi,
  flask,
  gin,
  hono,
  ktor,
  laravel,
  met,
  notApplicable,
  php,
  plus,
  rails,
  spring,
  symfony,
  unknown,
  unmet,
  vapor,
} from "../support-service.mjs";

const storing = (project) =>
  plus(project, {
    "migrations/001_orders.sql":
      "CREATE TABLE orders (id INTEGER PRIMARY KEY, total INTEGER);\nCREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT);",
  });

expectRung("portability.all.1", [
  unmet(
    "a store that renames its files into place",
    flask({
      "shop/storage/files.py": "import os\ndef commit(staged, path):\n    os.rename(staged, path)",
      "shop/dav.py": "class Dav:\n    def do_DELETE(self):\n        pass",
    }),
    "no explicit schema",
  ),
  notApplicable(
    "a viewer of the user's databases",
    aspnet({ "Shop/DbViewer/Panel.cs": "class Panel { void Show(string path) { var db = new LiteDatabase(path); } }" }),
  ),
  met(
    "SQLModel tables",
    fastapi("from sqlmodel import SQLModel\n---\nclass Order(SQLModel, table=True):\n    total: int"),
  ),
  met(
    "Flask-SQLAlchemy",
    flask(
      "from flask_sqlalchemy import SQLAlchemy\n---\ndb = SQLAlchemy(app)\nclass Order(db.Model):\n    id = db.Column(db.Integer, primary_key=True)",
    ),
  ),
  met(
    "Rails' schema.rb",
    rails({
      "db/schema.rb":
        'ActiveRecord::Schema[7.1].define(version: 1) do\ncreate_table "orders" do |t|\nt.integer "total"\nend\nend',
    }),
  ),
  met(
    "a Laravel migration",
    laravel({
      "database/migrations/2024_create_orders.php": php`return new class extends Migration { public function up() { Schema::create('orders', function (Blueprint $table) { $table->id(); }); } };`,
    }),
  ),
  met(
    "a Doctrine entity",
    symfony({
      "src/Entity/Order.php": php`use Doctrine\ORM\Mapping as ORM;
#[ORM\Entity] class Order { #[ORM\Column] public int $total; }`,
    }),
  ),
  met(
    "Liquibase",
    spring({
      "src/main/resources/db/changelog/master.xml":
        '<databaseChangeLog><changeSet id="1"><createTable tableName="orders"/></changeSet></databaseChangeLog>',
    }),
  ),
  met(
    "Exposed",
    ktor(
      'import org.jetbrains.exposed.dao.id.IntIdTable\nobject Orders : IntIdTable() { val total = integer("total") }\n---\n',
    ),
  ),
  met(
    "Entity Framework",
    aspnet({
      "Shop/ShopContext.cs":
        "using Microsoft.EntityFrameworkCore;\nclass ShopContext : DbContext { public DbSet<Order> Orders { get; set; } }",
    }),
  ),
  met(
    "GORM",
    gin('import "gorm.io/gorm"\ntype Order struct {\ngorm.Model\nTotal int\n}\n---\ndb.AutoMigrate(&Order{})'),
  ),
  met(
    "Diesel's table!",
    actix({ "src/schema.rs": "diesel::table! { orders (id) { id -> Int4, total -> Int4, } }" }, "diesel"),
  ),
  met(
    "Drizzle",
    hono({
      "src/schema.ts":
        'import { pgTable, serial } from "drizzle-orm/pg-core";\nexport const orders = pgTable("orders", { id: serial("id") });',
    }),
  ),
  met(
    "Mongoose",
    express(
      'import mongoose from "mongoose";\n---\nconst Order = mongoose.model("Order", new mongoose.Schema({ total: Number }));',
    ),
  ),
  met(
    "Fluent",
    vapor(
      'import Fluent\nstruct CreateOrder: AsyncMigration { func prepare(on database: Database) async throws { try await database.schema("orders").id().create() } }\n---\n',
    ),
  ),
  unmet(
    "MongoDB documents without a schema",
    flask(
      'from pymongo import MongoClient\n---\ndb = MongoClient().shop\n@app.post("/api/orders")\ndef create():\n    db.orders.insert_one(request.json)',
      "pymongo",
    ),
  ),
  met(
    "tables made by a migration's calls",
    flask({ "shop/migrations.py": 'def m001(db):\n    db["orders"].create({"id": str, "total": int}, pk="id")' }),
  ),
  notApplicable(
    "the migrations' own table",
    flask({ "shop/migrations.py": 'def start(db):\n    db["_shop_migrations"].create({"name": str}, pk="name")' }),
  ),
  met(
    "a Sequel migration",
    rails({
      "db/migrations/001_orders.rb":
        "Sequel.migration do\nchange do\ncreate_table(:orders) do\nprimary_key :id\nend\nend\nend",
    }),
  ),
  met(
    "SQLAlchemy's Core tables",
    flask({
      "shop/tables.py":
        'from sqlalchemy import Column, Integer, Table\norders = Table("orders", meta, Column("id", Integer, primary_key=True))',
    }),
  ),
  notApplicable(
    "a reflected table",
    flask({
      "shop/tables.py":
        "from sqlalchemy import Table\ndef load(name):\n    return Table(name, meta, autoload_with=engine)",
    }),
  ),
  met(
    "an embedded gorm.Model",
    gin({ "order.go": 'package main\nimport "gorm.io/gorm"\ntype Order struct {\ngorm.Model\n}' }),
  ),
  met(
    "an Exposed table",
    ktor({
      "src/main/kotlin/shop/Orders.kt":
        'package shop\nimport org.jetbrains.exposed.sql.Table\nobject Orders : Table("orders") {\nval id = integer("id")\n}\n',
    }),
  ),
  met(
    "a Mongoid document",
    rails({ "app/models/order.rb": "class Order\ninclude Mongoid::Document\nfield :total, type: Integer\nend" }),
  ),
  met(
    "a Hibernate mapping",
    spring({ "src/main/resources/Order.hbm.xml": '<hibernate-mapping><class name="shop.Order"/></hibernate-mapping>' }),
  ),
  met(
    "a store's table that is named at run time",
    gin({
      "storage.go": 'package main\nfunc create() { db.Exec(fmt.Sprintf("CREATE TABLE %s (%s)", orders, columns)) }',
    }),
  ),
  notApplicable(
    "a table that the user asks for",
    gin({ "editor.go": 'package main\nfunc create() { db.Exec(fmt.Sprintf("CREATE TABLE %s (%s)", name, columns)) }' }),
  ),
  notApplicable("a table of properties", express({ "init.sql": "CREATE TABLE properties (name TEXT, value TEXT);" })),
  unmet(
    "a flat file that outlives a restart",
    laravel({
      "app/OrderIO.php": php`class OrderIO { function write($orders) { file_put_contents($this->datastore, serialize($orders)); } }`,
    }),
    "no explicit schema",
  ),
  unmet(
    "a store in files whose records callers delete",
    plus(gin('r.DELETE("/api/orders/:id", remove)'), {
      "store.go": 'package main\nimport "os"\nfunc (s *Store) Save() { os.WriteFile(s.path, s.encode(), 0600) }',
    }),
    "no explicit schema",
  ),
  notApplicable(
    "a store of sessions in files",
    plus(gin('r.DELETE("/api/orders/:id", remove)'), {
      "store.go": 'package main\nimport "os"\nfunc (s *SessionStore) Save() { os.WriteFile(s.path, s.encode(), 0600) }',
    }),
  ),
  met(
    "snapshots of protobuf messages",
    gin({
      "orders.go": `package main\nimport "os"\nfunc (o *Orders) loadSnapshot() {}
func (o *Orders) save() { data, _ := proto.Marshal(o.state)\nos.WriteFile(o.path, data, 0600) }`,
      "orders.proto": 'syntax = "proto3";\nmessage Order { string id = 1; }',
    }),
  ),
  unmet("a server's Bolt file", gin('db, _ := bolt.Open("orders.db", 0600, nil)'), "no explicit schema"),
  notApplicable(
    "a table of sessions only",
    express({ "migrations/001.sql": "CREATE TABLE sessions (id TEXT, expires INTEGER);" }),
  ),
  notApplicable(
    "pydantic models are no tables",
    fastapi("from pydantic import BaseModel\n---\nclass Order(BaseModel):\n    total: int"),
  ),
  notApplicable("DDL in test data", gin({ "testdata/schema.sql": "CREATE TABLE orders (id INTEGER);" })),
]);

/** A server whose router is its own. */
const unrouted = (code) =>
  storing({
    subject: "main.go",
    files: {
      "README.md": "# Shop\n\nShop is a self-hosted server for taking orders.\n",
      "go.mod": "module github.com/acme/shop\n",
      "main.go": `package main\nimport "net/http"\nfunc main() { http.ListenAndServe(":80", app) }\n${code}\n`,
    },
  });

expectRung("portability.all.2", [
  met("a snapshot of the database", storing(express('app.post("/api/admin/snapshot", save);'))),
  unmet("a camera's snapshot", storing(express('app.get("/api/cameras/:id/snapshot", send);'))),
  met("a path on a router that can't be followed", unrouted('func mount() { app.On("/orders/export", func() {}) }')),
  unmet("such a router, and no code that exports", unrouted('func folder() string { return join(home, "/backup") }')),
  unknown("such a router, and code that exports", unrouted("func exportOrders() {}")),
  met("a backup of its logs", storing(express('app.post("/api/logs/backup", save);'))),
  unmet("an export of the server's log", storing(express('app.get("/api/logs/export", send);'))),
  met("a Rails collection route", storing(rails("resources :carts do\nget :export, on: :collection\nend"))),
  met(
    "a rake task",
    storing(
      rails({
        "lib/tasks/data.rake": "namespace :data do\ntask export: :environment do\nputs Order.all.to_json\nend\nend",
      }),
    ),
  ),
  met(
    "a Django management command",
    storing(
      django({
        "shop/management/commands/export_orders.py":
          "from django.core.management.base import BaseCommand\nclass Command(BaseCommand):\n    def handle(self, *args, **options):\n        json.dump(rows(), self.stdout)",
      }),
    ),
  ),
  met(
    "an Artisan command",
    storing(
      laravel({
        "app/Console/Commands/Save.php": php`use Illuminate\Console\Command;
class Save extends Command { protected $signature = 'shop:backup {path}'; public function handle() { save(); } }`,
      }),
    ),
  ),
  met("a Flask command", storing(flask('@app.cli.command("dump")\ndef dump():\n    print(json.dumps(rows()))'))),
  met("a route that ends in .csv", storing(gin('r.GET("/api/orders.csv", ordersCSV)'))),
  unmet("a heap dump", storing(gin('r.GET("/debug/heap/dump", heapDump)'))),
  unmet("two-factor backup codes", storing(express('app.post("/api/2fa/backup-codes", regenerate);'))),
  unmet(
    "an export in the browser only",
    storing(
      express({
        "public/export.js":
          'export function exportOrders(rows) { saveAs(new Blob([JSON.stringify(rows)]), "orders.json"); }',
      }),
    ),
  ),
  met(
    "a Symfony console command",
    storing(
      symfony({
        "src/Command/ExportCommand.php": php`use Symfony\Component\Console\Attribute\AsCommand;
use Symfony\Component\Console\Command\Command;
#[AsCommand(name: 'app:export')] class ExportCommand extends Command { protected function execute($in, $out): int { return 0; } }`,
      }),
    ),
  ),
  met(
    "an ASP.NET action token",
    storing(
      aspnet({
        "Shop/Data.cs":
          'using Microsoft.AspNetCore.Mvc;\n[ApiController]\n[Route("api/[controller]/[action]")]\npublic class DataController : ControllerBase { [HttpGet] public IActionResult Export() => File(Rows(), "text/csv"); }',
      }),
    ),
  ),
  unmet(
    "a rake task that exports translations",
    storing(
      rails({ "lib/tasks/i18n.rake": "namespace :i18n do\ntask export: :environment do\nI18nJS.call\nend\nend" }),
    ),
  ),
  unmet("one invoice as a PDF", storing(express('app.get("/api/invoices/:id/export/pdf", print);'))),
  unmet("a CSV template for imports", storing(gin('r.GET("/api/template.csv", emptySheet)'))),
]);

const CSV_BOTH_WAYS =
  'import csv\n---\n@app.get("/api/export")\ndef export_orders():\n    csv.writer(out).writerows(rows())\n@app.post("/api/import")\ndef import_orders():\n    save(csv.reader(request.files["file"]))';

expectRung(
  "portability.all.3",
  [
    met("Python's csv", storing(flask(CSV_BOTH_WAYS))),
    met(
      "a SQLite copy and a restore",
      storing(
        chi(
          'r.Get("/api/backup", func(w http.ResponseWriter, q *http.Request) { db.Exec("VACUUM INTO ?", "shop.sqlite") })\nr.Post("/api/restore", restore)',
        ),
      ),
    ),
    met(
      "fputcsv",
      storing(
        laravel(
          "Route::get('/export', function () { foreach (Order::all() as $o) fputcsv(STDOUT, $o->toArray()); });\nRoute::post('/import', [Orders::class, 'import']);",
        ),
      ),
    ),
    met(
      "Spring's produces",
      storing(
        spring(
          '@GetMapping(value = "/api/export", produces = "text/csv") String export() { return orders.all(); }\n@PostMapping("/api/import") void load(@RequestParam MultipartFile file) {}',
        ),
      ),
    ),
    unmet(
      "pickle",
      storing(
        flask(
          'import pickle\n---\n@app.get("/api/export")\ndef export_orders():\n    return pickle.dumps(rows())\n@app.post("/api/import")\ndef import_orders():\n    save(pickle.loads(request.data))',
        ),
      ),
      "format",
    ),
    unmet(
      "undeleting one order",
      storing(
        express(
          'app.get("/api/export", (req, res) => res.type("text/csv").send(rows()));\napp.post("/api/orders/:id/restore", undelete);',
        ),
      ),
      "import",
    ),
  ],
  { hasParts: true },
);

const FORMAT = {
  "docs/export.md":
    "# Export format\n\nThe export is a CSV file with one row for each order. Its columns are `id`, `total` and `customer`.\n",
};
const tested = (files, docs = FORMAT) => plus(storing(flask({ ...files, "shop/app.py": CSV_BOTH_WAYS })), docs);
const ROUND_TRIP = {
  "tests/test_data.py":
    'def test_moves(client):\n    saved = client.get("/api/export").data\n    assert client.post("/api/import", data=saved).status_code == 200',
};

expectRung(
  "portability.all.4",
  [
    met("a test through the routes", tested(ROUND_TRIP)),
    met(
      "a Playwright test",
      tested({
        "e2e/data.spec.ts":
          'test("moves", async ({ request }) => { const saved = await request.get("/api/export");\nawait request.post("/api/import", { data: await saved.body() }); });',
      }),
    ),
    unmet(
      "export and import tested apart",
      tested({
        "tests/test_data.py":
          'def test_out(client):\n    assert client.get("/api/export").data\ndef test_in(client):\n    assert client.post("/api/import", data="1,2")',
      }),
      "test",
    ),
    unmet(
      "docs that only export a variable",
      tested(ROUND_TRIP, { "docs/setup.md": "# Setup\n\n```sh\nexport LOG_FORMAT=json\n```\n" }),
      "docs",
    ),
  ],
  { hasParts: true },
);
