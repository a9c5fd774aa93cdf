import {
  absent,
  type Fact,
  firstOf,
  type Model,
  type Node,
  nameOf,
  type Project,
  parentOf,
  receiverOf,
  wordsOf,
} from "../kit/index.ts";
import { contextOf, textUnder } from "../signs/positions.ts";
import { type CodeSign, callTo, searchSigns } from "../signs/signs.ts";
import { CREATE_TABLE, declaredTable, isDatabaseTool } from "./schema-files.ts";

/** Caches, preferences, sessions and bookkeeping are no one's records. */
const NOT_RECORDS =
  /\b(?:cach(?:e|es|ed|ing)|sessions?|pref(?:erence)?s?|settings?|config(?:uration)?s?|cookies?|schema (?:migrations?|versions?)|migrations? (?:history|log|meta|table)|locks?|temp|tmp|coverage|telemetry|audit|waitlist)\b|^(?:migrations?|versions?|meta(?:data)?|kv|properties|\w{0,20} ?migrations)$/;

/** A lone table of one column is made to probe or initialise a file. */
const SCRATCH_TABLE = /^create table \w{1,80} ?\(\w[\w ]{0,80}\);?$/i;

const INSERT = /insert into [`"]?(\w{1,80})/gi;
const tablesIn = (sql: string) =>
  [...sql.matchAll(CREATE_TABLE), ...sql.matchAll(INSERT)].map((match) => match[1] ?? "");

function holdsRecords(node: Node): boolean {
  const own = node.kind === "string" ? tablesIn(node.value) : [subjectOf(node)];
  return (
    !(node.kind === "string" && SCRATCH_TABLE.test(node.value)) &&
    own.some((name) => !NOT_RECORDS.test(wordsOf(name))) &&
    !/\b(?:cach(?:e|es|ing)|fixtures?|demo|samples?|(?:db|database) viewer)\b/.test(contextOf(node))
  );
}

function subjectOf(node: Node): string {
  if (node.kind !== "call") return nameOf(node);
  const table = receiverOf(node);
  if (table?.kind === "index") return textUnder(table.index);
  return node.flavor === "annotation" ? nameOf(parentOf(node)) : textUnder(node.args.slice(0, 1));
}

/** The signs, narrowed to what holds records. */
export const stored = (signs: CodeSign[]): CodeSign[] => signs.map((sign) => ({ ...sign, where: holdsRecords }));

const MODELS = stored([
  { label: "Django models", triggers: ["models.Model"], extends: /^models\.Model$/ },
  {
    label: "ORM models",
    triggers: ["__tablename__", "db.Model", "table=True", "peewee", "tortoise", "mongoengine", "beanie"],
    languages: ["python"],
    key: /^__tablename__$/,
    extends: /^(?:db\.Model|SQLModel|(?:peewee\.|pw\.|signals\.|models\.)?Model|Document)$/,
  },
  {
    label: "ORM models",
    triggers: ["@Entity", "@Document", "ORM\\Entity", "@Table(", "@Model"],
    beside: [
      "persistence",
      "typeorm",
      "mikro-orm",
      "androidx.room",
      "springframework.data",
      "Doctrine",
      "sequelize",
      "SwiftData",
    ],
    calls: /(?:^|\.)(?:Entity|Document|Table|Model)$/,
  },
  callTo("ORM models", "pgTable mysqlTable sqliteTable mongoose.model mongoose.Schema sequelize.define defineTable"),
  {
    label: "ORM models",
    triggers: ["sequelize", "objection", "Eloquent\\Model", "ApplicationRecord", "import Fluent"],
    extends: /^(?:Model|ApplicationRecord)$/,
  },
  { label: "ORM models", triggers: ["mongoose"], calls: /^Schema$/ },
  { label: "ORM models", triggers: ["DbSet<"], declares: /^DbSet</ },
  callTo("ORM models", "AutoMigrate"),
  {
    label: "ORM models",
    triggers: ['gorm:"', 'xorm:"', 'bun:"', 'storm:"'],
    calls: /^tag$/,
    given: /\b(?:[gx]orm|bun|storm):"/,
  },
  {
    label: "ORM models",
    triggers: ["ent.Schema", "IntIdTable", "LongIdTable", "UUIDTable"],
    extends: /^ent\.Schema$|IdTable$|^UUIDTable$/,
  },
  {
    label: "ORM models",
    triggers: ["table!", "DeriveEntityModel"],
    languages: ["rust"],
    beside: ["diesel", "sea_orm", "Nullable<", "-> Integer", "-> Text"],
    calls: /^(?:diesel\.)?table$/,
    reads: /^DeriveEntityModel$/,
  },
  callTo(
    "migrations",
    "op.create_table Schema.create schema.createTable queryInterface.createTable migrationBuilder.CreateTable Table.create SchemaUtils.create Create.Table Create.TableForModel",
  ),
  { label: "migrations", triggers: [".createTable("], path: /migrat|schema/i, calls: /\.schema\.createTable$/ },
  { label: "migrations", triggers: ["create(table:"], languages: ["swift"], calls: /\.create$/, given: /^table\b/ },
  callTo("migrations", "database.schema", { languages: ["swift"] }),
  {
    label: "migrations",
    triggers: ["createTable", "create_table", "].create(", ").create("],
    path: /migrat/i,
    calls: /(?:^|\.)create_?table\??$|^(?:db|this\.table\()[^.]{0,60}\.(?:\w{1,20}\(\)\.){0,40}create$/i,
  },
  callTo("ORM models", "Table", {
    triggers: ["sqlalchemy"],
    pattern: /\bTable\(/,
    given: /\bColumn\b.{0,400}primary_key/,
  }),
  callTo("ORM models", "DatabaseTable TableName MappedEntity MongoEntity", {
    triggers: ["@DatabaseTable", "@TableName", "@MappedEntity", "@MongoEntity"],
    languages: ["java", "kotlin"],
  }),
  callTo("ORM models", "CreateTable CreateTableAsync", { triggers: ["CreateTable<", "CreateTableAsync<"] }),
  callTo("ORM models", "orm.RegisterModel EntitySchema SimpleSchema"),
  { label: "ORM models", triggers: ["gorm.Model"], extends: /^gorm\.Model$/ },
  { label: "ORM models", triggers: ["pony.orm"], extends: /\.Entity$/ },
  { label: "ORM models", triggers: ["exposed.", "org.ktorm"], languages: ["kotlin"], extends: /^Table\b/ },
  { label: "ORM models", triggers: ["lucid/orm", "Lucid/Orm"], extends: /^BaseModel$/ },
  {
    label: "ORM models",
    triggers: ["ActiveRecord", "Sequel::Model"],
    path: /models?\//,
    extends: /^(?:ActiveRecord(?:\W{1,2}Base)?|Sequel\W{1,2}Model)$/,
  },
  { label: "ORM models", triggers: ["Mongoid::Document"], calls: /^field$/ },
  { label: "ORM models", triggers: ["RealmSwift", "io.realm"], extends: /^(?:Realm)?Object$/ },
  { label: "ORM models", triggers: ["@typegoose/"], calls: /^getModelForClass$/ },
  { label: "ORM models", triggers: ["@nestjs/mongoose"], calls: /^SchemaFactory\.createForClass$/ },
  { label: "ORM models", triggers: ["@keystone-6/core"], calls: /^list$/ },
  { label: "ORM models", triggers: ["CollectionConfig"], beside: ["payload"], declares: /^CollectionConfig$/ },
  { label: "ORM models", triggers: ["odmantic", "ormar", "piccolo.table"], extends: /^(?:ormar\.)?(?:Model|Table)$/ },
  { label: "ORM models", triggers: ["NSManagedObject"], languages: ["swift"], extends: /^NSManagedObject$/ },
  callTo("ORM models", "make_table", { triggers: ["sqlite_orm"] }),
  callTo("ORM models", "Sync Sync2", { triggers: ["xorm.io/xorm"] }),
  { label: "a schema builder", triggers: [".addColumn("], calls: /\.createTable$/ },
  { label: "IndexedDB stores", triggers: ["Dexie"], calls: /\.version\(\)\.stores$/ },
  {
    label: "SQL",
    triggers: ["create table"],
    text: /(?:^|;)[ \t]{0,40}create table\s{1,40}(?:if not exists\s{1,40})?[`"'[{]{0,2}[\w.]{1,80}[`"'\]}]{0,2}\s{0,40}\(|^create table if not exists \w{1,80} ?$/im,
  },
]);

const WRITES_SQL_FOR_USER =
  /\b(?:export\w{0,2}|dump\w{0,2}|editor|designer|output|format\w{0,4}|lexers?|dialects?|generat\w{1,3}|report\w{0,3})\b/;

/** A table whose name is filled in at run time. */
const GENERATED_TABLE: CodeSign = {
  label: "SQL",
  triggers: ["create table"],
  text: /^\s{0,40}create table (?:if not exists )?[`"'[]?(?:%\w|\$?\{[\w.]{0,40}\}|$)/i,
  where: (node) => !NOT_RECORDS.test(contextOf(node)) && !WRITES_SQL_FOR_USER.test(contextOf(node)),
};

/** Whatever library runs them, numbered steps in such a folder that name tables or collections are migrations. */
const MIGRATION_STEPS: CodeSign = {
  label: "migrations",
  triggers: ["collection", "table", "column"],
  path: /(?:^|\/)(?:\w{1,12}_)?migrat(?:ions?|e)\/(?:versions\/)?(?:[vVm]|Version)?_?\d[^/]{0,200}$/,
  calls: /(?:create|add|alter|import|new|ensure)_?(?:base_?)?(?:collection|table|column)s?(?:By\w{1,30})?$/i,
};

const READS_TABLES: CodeSign = {
  label: "SQL",
  triggers: ["select"],
  pattern: /["'`]\s{0,40}(?:select|with)\s|\bSelect\(/i,
  calls: /^(?:sq|squirrel|goqu|db|tx)\.select$/i,
  text: /^\s{0,40}(?:select|with)\s[^;]{0,900}\bfrom\b|^\s{0,40}select\s{1,40}$/i,
};

/** A command that fills tables and never reads them back writes them as a report. */
function onlyWrites(project: Project): boolean {
  if (project.surface("service") || project.surface("desktop")) return false;
  const all = project.surface("all");
  return (
    all.files.some((path) => project.mentions(path, ["insert into"])) &&
    searchSigns(project, all, [READS_TABLES]).state === "absent"
  );
}

export const explicitSchema: Model<Fact> = (project) =>
  firstOf(
    () => declaredTable(project, (words) => !NOT_RECORDS.test(words)),
    () => {
      const found = searchSigns(project, project.surface("all"), MODELS);
      return found.state === "present" && found.detail === "SQL" && onlyWrites(project) ? absent() : found;
    },
    () =>
      isDatabaseTool(project)
        ? absent()
        : searchSigns(project, project.surface("all"), [MIGRATION_STEPS, GENERATED_TABLE]),
  );
