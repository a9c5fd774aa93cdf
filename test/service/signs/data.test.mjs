import { axum, express, plus, vapor } from "../../idioms/support-service.mjs";
import { csharp, expectFact, go, inC, java, js, py, ruby } from "./support.mjs";

const [ORM, KEY_VALUE, DOCUMENTS] = ["ORM models", "a key-value store", "a document store"];
const swift = (code) => vapor({ "Sources/App/Store.swift": code });
const importing = (module, code) => js(`import * as library from "${module}";\n${code}`, "src/extra.ts");

// A table of sessions, caches or settings holds no one's records.
expectFact(
  "trait.ownsData",
  [
    ["Django", "Django models", py("class <<Order~Session>>(models.Model):\n    pass")],
    ["Pony", ORM, py("from pony.orm import *\nclass <<Order~Session>>(db.Entity):\n    pass")],
    ["Piccolo", ORM, py("from piccolo.table import Table\nclass <<Order~Session>>(Table):\n    pass")],
    ["Mongoose", ORM, importing("mongoose", "const <<order~cache>> = new Schema({});")],
    ["Lucid", ORM, importing("@adonisjs/lucid/orm", "class <<Order~Session>> extends BaseModel {}")],
    ["Typegoose", ORM, importing("@typegoose/typegoose", "getModelForClass(<<Order~Session>>);")],
    ["Nest", ORM, importing("@nestjs/mongoose", "SchemaFactory.createForClass(<<Order~Session>>);")],
    ["Keystone", ORM, importing("@keystone-6/core", "const <<orders~cache>> = list({});")],
    ["Payload", ORM, importing("payload", "const <<orders~settings>>: CollectionConfig = {};")],
    ["TypeORM's schemas", ORM, js('new EntitySchema({ name: "<<order~session>>" });')],
    ["GORM's tags", ORM, go('type <<Order~Cache>> struct {\nID int `gorm:"primaryKey"`\n}')],
    ["XORM", ORM, go('import "xorm.io/xorm"\nfunc open() { engine.Sync(<<Order~Session>>{}) }')],
    ["MyBatis-Plus", ORM, java('@TableName("t") class <<Order~Session>> {}')],
    ["Realm", ORM, java("import io.realm.RealmObject;\nclass <<Order~Session>> extends RealmObject {}")],
    ["sqlite-net", ORM, csharp("class <<Orders~Cache>> { void Open() { db.CreateTable<Row>(); } }")],
    ["Sequel", ORM, ruby("class <<Order~Session>> < Sequel::Model\nend", "app/models/row.rb")],
    ["Core Data", ORM, swift("class <<Order~Session>>: NSManagedObject {}")],
    [
      "sqlite_orm",
      ORM,
      inC('#include <sqlite_orm.h>\nauto t = make_table("<<orders~settings>>");', undefined, "src/db.cpp"),
    ],
    ["Kysely", "migrations", js('db.schema.createTable("<<orders~sessions>>");', "src/schema.js")],
    ["GRDB", "migrations", swift('func open() throws { try db.create(table: "<<orders~settings>>") }')],
    ["Dexie", "IndexedDB stores", js("const <<orders~cache>> = new Dexie().version(1).stores({});")],
    ["Bolt's buckets", KEY_VALUE, go('func open() { tx.CreateBucketIfNotExists("<<orders~sessions>>") }')],
    ["Level", KEY_VALUE, importing("classic-level", 'new ClassicLevel("<<orders~cache>>");')],
    ["RocksDB", KEY_VALUE, axum('use rocksdb::DB;\n---\nlet db = DB::open("<<orders~cache>>");')],
    ["Firestore", DOCUMENTS, importing("firebase/firestore", "addDoc(<<orders~settings>>, row);")],
    ["Meteor", DOCUMENTS, js('new Mongo.Collection("<<orders~sessions>>");')],
    ["Supabase", "a hosted database", js('supabase.from("orders").<<insert~select>>(row);')],
  ],
  "all",
);

const exporting = (code) => plus(express('app.get("/api/export", exportAll);'), { "src/export.js": code });

expectFact(
  "data.open-export",
  [
    ["a calendar", "an open format", exporting('export const name = "orders.<<ics~bin>>"; // A calendar.')],
    [
      "Django's dump",
      "JSON",
      py('def handle():\n    call_command("<<dumpdata~flush>>")', "shop/management/commands/backup.py"),
    ],
  ],
  "all",
);
