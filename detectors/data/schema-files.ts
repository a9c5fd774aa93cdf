// Tables that are declared outside the code: in SQL, Prisma, XML and other schema files.
import { projectFiles } from "../files/roles.ts";
import { absent, type Evidence, type Fact, fileNameOf, type Project, presentIf, wordsOf } from "../kit/index.ts";
import { introduction } from "../service/pitch.ts";

export const CREATE_TABLE =
  /(?:^|(?<=;))[ \t]{0,40}create table\s{1,40}(?:if not exists\s{1,40})?[`"'[{]{0,2}(?:\w{1,40}[`"\]]?\.[`"[]?)?(\w{1,80})/gim;

/** Files that declare tables, with the pattern whose group is a table's name. */
const SCHEMA_FILES: [label: string, file: RegExp, table: RegExp][] = [
  ["Prisma", /\.prisma$/, /^model (\w{1,80})/gm],
  ["Active Record", /(?:^|\/)db\/(?:schema|migrate\/\w{1,200})\.rb$/, /^ {0,20}create_table[ (]["':](\w{1,80})/gm],
  ["SQL", /\.(?:sql|ddl|cql|sq)$/i, CREATE_TABLE],
  [
    "Liquibase",
    /(?:changelog|liquibase)[\w./-]{0,200}\.(?:xml|ya?ml)$/i,
    /createTable[\s:]{1,40}tableName[=:] ?"?(\w{1,80})/g,
  ],
  ["Strapi", /\/content-types\/[\w-]{1,80}\/schema\.json$/, /"collectionName": ?"(\w{1,80})/g],
  ["Room", /(?:^|\/)schemas\/[\w.]{1,200}Database\/\d{1,4}\.json$/, /"tableName": ?"(\w{1,80})/g],
  ["Core Data", /\.xcdatamodel\/contents$/, /<entity name="(\w{1,80})/g],
  ["Hibernate", /\.hbm\.xml$/, /<class name="([\w.]{1,200})/g],
  ["Propel", /(?:^|\/)(?:db_)?schema\.xml$|(?:^|\/)db\/install\.xml$/, /<table name="(\w{1,80})/gi],
  ["Doctrine", /\.orm\.xml$/, /<entity name="([\w\\]{1,200})/g],
];

/** What the patterns above can match, to pass over the paths once. */
const SCHEMA_ENDING = /\.(?:prisma|rb|sql|ddl|cql|sq|xml|ya?ml)$|contents$|(?:schema|\/\d{1,4})\.json$/i;
const WHOLE_SCHEMA = /(?:schema|structure|latest|init\w{0,12})\.\w{2,6}$/i;

const TABLE_END = /^[ \t]{0,4}(?:[)}]|end\b)|;/m;
const LONGEST_TABLE = 4000;

/** Is given a table's name as words, and the text that declares its columns. */
export type TableTest = (words: string, columns: () => string) => boolean;

const SCHEMA_PLACE =
  /schema|migrat|structure|install|init|setup|upgrade|create|tables|drizzle|ddl|\b(?:db|database|sql)[/.]|\.sq$/i;

/** SQL that lies elsewhere, and that no code loads, is sample data. */
function isStraySql(project: Project, path: string): boolean {
  if (!/\.sql$/i.test(path) || SCHEMA_PLACE.test(path) || /\/(?:resources|sqlite|postgres\w{0,2}|mysql)\//.test(path))
    return false;
  if (isDatabaseTool(project)) return true;
  const name = [fileNameOf(path)];
  return !project.surface("all").files.some((file) => project.mentions(file, name));
}

/** The first table in a schema file that is wanted. */
export function declaredTable(project: Project, isWanted: TableTest): Fact {
  const files = [...project.get(projectFiles).values()]
    .filter(({ path, role }) => ["product", "script", "generated"].includes(role) && SCHEMA_ENDING.test(path))
    .sort((a, b) => Number(WHOLE_SCHEMA.test(b.path)) - Number(WHOLE_SCHEMA.test(a.path)));
  for (const [label, file, table] of SCHEMA_FILES) {
    for (const { path } of files.filter((one) => file.test(one.path))) {
      const evidence = firstTable(project, path, table, isWanted);
      if (evidence.length > 0 && !isStraySql(project, path)) return presentIf(evidence, label);
    }
  }
  return absent();
}

function firstTable(project: Project, path: string, table: RegExp, isWanted: TableTest): Evidence[] {
  const text = project.matches(path, table) ? (project.text(path) ?? "") : "";
  for (const match of text.matchAll(table)) {
    const columns = () => text.slice(match.index, match.index + LONGEST_TABLE).split(TABLE_END, 1)[0] ?? "";
    if (isWanted(wordsOf(match[1] ?? ""), columns))
      return [project.citeLine(path, text.slice(0, match.index).split("\n").length)];
  }
  return [];
}

const WORKS_ON_DATABASES =
  /(?<![a-z\d])(?:ORM|ETL|query builder|(?:SQL|SQLite|Postgres\w{0,3}|MySQL|databases?|DB|schema) (?:\w{1,12} )?(?:client|browser|explorer|manager|management|editor|IDE|GUI|viewer|tool(?:kit)?|migrations?|admin\w{0,9}|replication|linter|formatter|parser|driver)|(?:client|browser|tool|utility|library|CLI|GUI|IDE) for (?:[\w,]{1,16} ){0,4}(?:SQL|SQLite|Postgres\w{0,3}|MySQL|databases?))\b/i;

/** The tables that such a program makes at run time are its user's. */
export const isDatabaseTool = (project: Project) => WORKS_ON_DATABASES.test(project.get(introduction));
