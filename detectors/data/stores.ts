import { fileChanges } from "../effects/index.ts";
import {
  absent,
  type Code,
  type Fact,
  type FactDetector,
  firstOf,
  type Model,
  membersOf,
  type Node,
  type Project,
  present,
  presentIf,
  searchCode,
  wordsOf,
} from "../kit/index.ts";
import { containerFiles } from "../service/packaging.ts";
import { server } from "../service/server.ts";
import { contextOf, textUnder } from "../signs/positions.ts";
import { type CodeSign, callTo, searchSigns } from "../signs/signs.ts";
import { explicitSchema, stored } from "./schema.ts";
import { isDatabaseTool } from "./schema-files.ts";
import { dataExports, dataImports } from "./transfers.ts";

/** Stores that hold records without a schema of their own. */
const SCHEMALESS_STORES = stored([
  callTo(
    "a key-value store",
    "CreateBucketIfNotExists badger.Open pebble.Open leveldb.OpenFile sled.open TinyDB LiteDatabase JSONFilePreset",
  ),
  callTo("a key-value store", "Database Level ClassicLevel Datastore PouchDB", {
    languages: ["javascript", "typescript"],
    triggers: ["ueberdb", "classic-level", "nedb'", 'nedb"', "pouchdb"],
  }),
  callTo("a document store", "insertOne insert_one InsertOne InsertOneAsync", { calls: /\.insert_?one(?:Async)?$/i }),
  callTo("a document store", "addDoc setDoc", { triggers: ["firebase/firestore"] }),
  callTo("a document store", "Mongo.Collection storm.Open Nitrite.builder createRxDatabase"),
]);

/** In a command these mostly hold a cache or an index. */
const SERVER_STORES = stored([
  callTo(
    "a key-value store",
    "bolt.Open buntdb.Open nutsdb.Open bitcask.Open RocksDB.open DBMaker.fileDB mdb_env_open lmdb.open",
  ),
  callTo("a key-value store", "DB.open DB.Open DB.open_cf DB.open_cf_descriptors EnvOpenOptions.new Database.create", {
    triggers: ["rocksdb::", "leveldb::", "heed::", "redb::"],
  }),
]);

/** The tables are made elsewhere, and the server fills them. */
const FILLED_TABLES = stored([
  { label: "SQL", triggers: ["insert into"], text: /^\s{0,40}insert into [`"]?[a-z]\w{1,60}[`"]? ?\(/i },
  {
    label: "a hosted database",
    triggers: ["supabase"],
    pattern: /\.insert\(/,
    calls: /supabase\w{0,9}\.from\(\)\.insert$/i,
  },
]);

const STORE_TYPES = ["Database", "Repository", "Store", "Datastore", "Storage", "Vault", "Journal"];
const OWN_DATABASE: CodeSign = {
  label: "a store of its own",
  triggers: STORE_TYPES.flatMap((name) => [`class ${name}`, `struct ${name}`, `${name} struct`]),
  definesType: new RegExp(`^(?:${STORE_TYPES.join("|")})$`, "i"),
  path: new RegExp(`(?:^|/)(?:${STORE_TYPES.join("|")}|db)(?:/(?:mod|index|__init__))?\\.\\w{1,5}$`, "i"),
  // A plain record of such a name describes something that is kept elsewhere.
  where: (node, project) => node.kind === "class" && membersOf(project, node).some(({ kind }) => kind !== "binding"),
};

const DURABLE = /\b(?:data ?store|file ?store|persist\w{0,4}|wal|append only)\b/;
const STORE = /\b(?:stor(?:e|age)|database|db|snapshot|repository)\b/;
const STORE_FILE = /stor(?:e|age)|persist|database|repositor|snapshot|(?:^|[/_])(?:db|wal|aof)[/_.]/i;
const STORE_WORDS = ["datastore", "loadSnapshot", "load_snapshot"];
const NO_ONES_RECORDS =
  /\b(?:cach\w{1,3}|sessions?|config\w{0,7}|settings?|pref\w{0,7}|log(?:s|ger)?|te?mp|pid|lock|cert\w{0,8}|keys?|tokens?|secrets?|credentials?|cookies?|download\w{0,3}|upload\w{0,3}|thumb\w{0,5}|plugins?|geo\w{0,4}|heap|debug)\b/;

function storeWrites(project: Project, code: Code, names: RegExp[]): Node[] {
  const isReloaded = code.all("function").some(({ name }) => wordsOf(name ?? "") === "load snapshot");
  return fileChanges
    .in(project, code)
    .filter(({ action, node, path }) => {
      const context = contextOf(node);
      const words = `${context} ${wordsOf(textUnder(path ?? []))}`;
      const isStore = isReloaded || names.some((name) => name.test(words));
      return (action === "write" || action === "move") && isStore && !NO_ONES_RECORDS.test(context);
    })
    .map(({ node }) => node);
}

/** A server that writes a store to disk keeps records when its callers can also delete them, or it must outlive a restart. */
function filesOfServer(project: Project, files: string[]): Fact {
  const routes = project.get(server)?.routes ?? [];
  const deletes =
    routes.some(({ method, path }) => method === "DELETE" || /delete/i.test(path)) ||
    files.some((path) => project.mentions(path, ["def do_DELETE", "void doDelete("]));
  const found = searchCode(project, {
    files: files.filter((path) => STORE_FILE.test(path) || project.mentions(path, STORE_WORDS)),
    triggers: fileChanges.triggers,
    limit: 1,
    find: (code) => storeWrites(project, code, deletes ? [DURABLE, STORE] : [DURABLE]),
  });
  return presentIf(found.state === "present" ? found.evidence : [], "a store in files");
}

/** A server that makes backups and takes data back in keeps records, if only in files. */
function backedUp(project: Project): Fact {
  const backup = project.get(dataExports).find(({ name }) => /backup/i.test(name));
  return presentIf(backup && project.get(dataImports).length > 0 ? [backup.evidence] : [], "a store that it backs up");
}

/** It defines a store type of its own, and can export and import. */
function movesBothWays(project: Project): boolean {
  const hasOne = project
    .surface("all")
    .files.some((path) => OWN_DATABASE.path?.test(path) && project.mentions(path, OWN_DATABASE.triggers));
  // The database that a library wraps is its caller's.
  const isWrapper = project.surface("library") && !project.surface("service") && !project.surface("desktop");
  return (
    hasOne &&
    !isWrapper &&
    project.get(dataExports).some(({ name }) => /export|backup/i.test(name)) &&
    project.get(dataImports).some(({ name }) => /import|restore/i.test(name))
  );
}

const storeWithoutTables: Model<Fact> = (project) => {
  const [all, service] = [project.surface("all"), project.surface("service")];
  return firstOf(
    () => searchSigns(project, all, SCHEMALESS_STORES),
    () => (service ? searchSigns(project, service, SERVER_STORES) : absent()),
    () => (service && !isDatabaseTool(project) ? searchSigns(project, service, FILLED_TABLES) : absent()),
    () => (service ? filesOfServer(project, service.files) : absent()),
    () => (service ? backedUp(project) : absent()),
    () => (movesBothWays(project) ? searchSigns(project, all, [OWN_DATABASE]) : absent()),
  );
};

/** A bot or a worker offers no surface, but it is deployed like a server. */
const isDeployedWorker = (project: Project) =>
  !project.surface("cli") &&
  !project.surface("library") &&
  !project.surface("frontend") &&
  project.get(containerFiles).length > 0;

/** A library's tables are its caller's, and so are those of a command that works on databases. */
const isApplication = (project: Project) =>
  project.surface("service") ||
  project.surface("desktop") ||
  ((project.surface("cli") || isDeployedWorker(project)) && !isDatabaseTool(project));

export const ownsData: FactDetector = {
  id: "trait.ownsData",
  detect: (project) =>
    isApplication(project)
      ? firstOf(
          () => project.get(explicitSchema),
          () => project.get(storeWithoutTables),
        )
      : absent(),
};

const ENCODES_PROTOBUF = callTo(
  "protobuf",
  "proto.Marshal protodelim.MarshalTo pbutil.WriteDelimited pbutil.MustMarshal SerializeToString SerializeToOstream writeDelimitedTo encode_to_vec",
);

/** A store without tables has an explicit schema when its records are protobuf messages. */
function storedMessages(project: Project): Fact {
  if (!project.paths.some((path) => path.endsWith(".proto"))) return absent();
  const files = project.get(storeWithoutTables).evidence.map(({ path }) => path);
  const encoded = searchSigns(project, { kind: "all", files }, [ENCODES_PROTOBUF]);
  return encoded.state === "present" ? present(encoded.evidence, "protobuf messages") : absent();
}

export const schema: FactDetector = {
  id: "data.schema",
  detect: (project) =>
    firstOf(
      () => project.get(explicitSchema),
      () => storedMessages(project),
    ),
};
