import { clis } from "../commands/clis.ts";
import { environmentReads } from "../effects/index.ts";
import {
  absent,
  type Code,
  collectCode,
  constantOf,
  dotted,
  type Evidence,
  type Fact,
  type FactDetector,
  firstOf,
  type Node,
  nameOf,
  type Project,
  present,
  presentIf,
  type Surface,
} from "../kit/index.ts";
import { documentedVariables, EXAMPLE_FILE, exampleFiles, VARIABLE } from "./documented-variables.ts";
import { ownNameTest } from "./names.ts";
import { ownFiles } from "./sources.ts";

const SETTINGS_FILE =
  /(?:^|\/)(?:(?:application[\w-]{0,30}|main\/resources\/[\w-]{1,60})\.(?:properties|ya?ml|conf)|config\/[\w/.-]{1,80}\.(?:ya?ml|erb|exs)|config\.ya?ml|schema\.prisma|reference\.conf)$/;
const PLACEHOLDER = /(?:\$\{\??|\$\(|ENV(?:\[|\.fetch\()["']|env\((?:\w{1,10}:)?"?|get_env\(")([A-Z][A-Z\d_]{2,80})/;
/** Calls and base classes that take settings from the whole environment. */
const BINDS_ENVIRONMENT =
  /^(?:Environ|AutomaticEnv|SetEnvPrefix|BindEnv|EnvVars?|AddEnvironmentVariables|GetEnvironmentVariables|BaseSettings|SettingsConfigDict|from_prefixed_env|Dynaconf|with_prefix|prefixed|from_env|cleanEnv|createEnv)$/;
const TAKES_SETTINGS =
  /^(?:\w{0,10}(?:parse|validate|decode|load|config)\w{0,10}|entries|keys|cast|assign|plainTo\w{1,10})$/i;
const BINDING_WORDS = [
  "Environ",
  "environ",
  "AutomaticEnv",
  "EnvPrefix",
  "BindEnv",
  "EnvVar",
  "BaseSettings",
  "prefixed",
  "Dynaconf",
  "with_prefix",
  "from_env",
  "process.env",
  "cleanEnv",
  "createEnv",
  'env:"',
  "envconfig",
  "env::var",
  "getenv",
  "LookupEnv",
  "Bun.env",
  "Deno.env",
  "$_ENV",
  " env($",
  "ENV.fetch",
  "ENV[",
];
const BOUND_SETTINGS = /(?:^|\/)(?:resources\/application\.(?:properties|ya?ml)|appsettings\.json)$/;
const BOUND_NAME = /^(?:SPRING|SERVER|QUARKUS|MICRONAUT|ASPNETCORE)_|\w__\w/;
const ABOUT_ENVIRONMENT = /(?:(?<![A-Za-z])env|Env)(?:iron(?:ment)?|vars?)?(?![a-z])/;
const VARIABLE_FIELD = /^(?:env|env_?var(?:iable)?|env_?(?:name|key)|validation_alias)$/i;
const LOOKS_UP = /^(?:get|read|check|lookup|fetch|load|require|setting|config)/i;
const WRITES = /^(?:set|put|unset|remove|delete|clear|add|with|insert|append)/i;
const TAKES_A_PREFIX =
  /^(?:SetEnvPrefix|WithEnvVarPrefix|with_prefix|prefixed|AddEnvironmentVariables|from_prefixed_env)$/;
const LIKELY_FILE = /config|settings|env|options/i;

function wholeEnvironmentReads(project: Project, code: Code): Node[] {
  const isTag = (node: Node) => node.kind === "string" && /\benv(?:config)?:"/.test(node.value);
  return [
    ...code
      .all("call")
      .filter((call) => BINDS_ENVIRONMENT.test(nameOf(call)) || (nameOf(call) === "tag" && call.args.some(isTag))),
    ...code.all("call").filter((call) => dotted(call.callee) === "env" && call.args[0]?.kind === "member"),
    ...code.all("class").filter(({ bases }) => bases.some((base) => base.endsWith("BaseSettings"))),
    ...code
      .all("call")
      .filter(
        (call) => TAKES_SETTINGS.test(nameOf(call)) && call.args.some((arg) => /^env(?:iron)?$/.test(nameOf(arg))),
      ),
    ...environmentReads.in(project, code).flatMap(({ name, node }) => (name ? [] : [node])),
  ];
}

/** What the searches share. */
interface Search {
  project: Project;
  surface: Surface;
  documented: Map<string, string>;
  /** The surface's files, those about settings first. */
  files: string[];
}

function found({ project, documented }: Search, name: string, read: Evidence): Fact {
  const word = name.includes("_") ? name : new RegExp(`\\b${name}\\b`);
  return present([read, project.citeLine(documented.get(name) ?? "", word)], name);
}

/** Go fields that a tag fills from a variable. */
const taggedFields = (code: Code) =>
  code.all("string").map((node) => ({ node, name: /\benv(?:config)?:"(\w{1,80})/.exec(node.value)?.[1] }));

/** A project's or a library's own reader, such as `getEnvBool("DEBUG")` or `env.str("HOST")`. */
function readsByHelper(code: Code): { node: Node; name: string }[] {
  return code.all("call").flatMap((node) => {
    const name = node.args.find((arg) => arg.kind === "string");
    const callee = name ? dotted(node.callee) : "";
    // A method that is only called `env` gives a variable to a child process.
    const isWrite = WRITES.test(nameOf(node)) || callee.endsWith(".env");
    return name && ABOUT_ENVIRONMENT.test(callee) && !isWrite ? { node, name: name.value } : [];
  });
}

/** Settings that name their variable, as convict's `{ env: "PORT" }` does. */
function declaredInSchema(code: Code): { node: Node; name: string }[] {
  return code.all("field").flatMap((node) => {
    return VARIABLE_FIELD.test(node.name) && node.value?.kind === "string" ? { node, name: node.value.value } : [];
  });
}

function readByName(search: Search): Fact {
  const { project, documented, files } = search;
  const triggers = [...environmentReads.triggers, "env"];
  const namesOne = (path: string) =>
    project
      .text(path)
      ?.match(VARIABLE)
      ?.some((name) => documented.has(name));
  const { hits, gap } = collectCode(project, {
    files: files.filter((path) => project.mentions(path, triggers) && namesOne(path)),
    triggers,
    find: (code) =>
      [
        ...environmentReads.in(project, code),
        ...taggedFields(code),
        ...readsByHelper(code),
        ...declaredInSchema(code),
      ].filter(({ name }) => documented.has(name ?? "")),
    limit: 1,
  });
  const order = [...documented.keys()];
  const [best] = hits.sort((a, b) => order.indexOf(a.name ?? "") - order.indexOf(b.name ?? ""));
  return best ? found(search, best.name ?? "", project.cite(best.node)) : (gap ?? absent());
}

function readInSettingsFile(search: Search): Fact {
  const { project, documented } = search;
  const nameIn = (line: string) => (line.trimStart().startsWith("#") ? "" : (PLACEHOLDER.exec(line)?.[1] ?? ""));
  for (const path of project.get(ownFiles).filter((file) => SETTINGS_FILE.test(file))) {
    const names = project.text(path)?.split("\n").map(nameIn) ?? [];
    const index = names.findIndex((name) => documented.has(name));
    if (index !== -1) return found(search, names[index] ?? "", project.citeLine(path, index + 1));
  }
  return absent();
}

/** A settings library takes every variable with a prefix, and the docs name one that has it. */
function readByPrefix(search: Search): Fact {
  const { project, documented, files } = search;
  const [hit] = collectCode(project, {
    files: documented.size > 0 ? files : [],
    triggers: [
      "EnvPrefix(",
      "EnvVarPrefix(",
      "::with_prefix(",
      "::prefixed(",
      'AddEnvironmentVariables("',
      "from_prefixed_env(",
    ],
    find: (code) =>
      code.all("call").flatMap((node) => {
        const prefix = TAKES_A_PREFIX.test(nameOf(node)) && node.args[0] && constantOf(project, node.args[0]);
        const start = prefix && `${prefix.toUpperCase().replace(/_$/, "")}_`;
        const name = start && [...documented.keys()].find((one) => one.startsWith(start));
        return name ? { node, name } : [];
      }),
    limit: 1,
  }).hits;
  return hit ? found(search, hit.name, project.cite(hit.node)) : absent();
}

/** The code takes the environment as a whole, and knows a documented name or shares its prefix. */
function readAsAWhole(search: Search): Fact {
  const { project, surface, documented, files } = search;
  const [binding] = collectCode(project, {
    files: documented.size > 0 ? files : [],
    triggers: BINDING_WORDS,
    find: (code) => wholeEnvironmentReads(project, code),
    limit: 1,
  }).hits;
  if (!binding) return absent();
  const isOwn = ownNameTest(project, surface);
  const place = project.cite(binding);
  const nearby = [place.path, ...files.filter((path) => LIKELY_FILE.test(path))];
  const isSetting = ([name, path]: [string, string]) => {
    const isExample = EXAMPLE_FILE.test(path);
    if (!isExample && !project.mentions(path, ["environment variable", "env var", `export ${name}`, `-e ${name}`]))
      return false;
    const prefix = name.split("_")[0] ?? "";
    const asPrefix = [`"${prefix}_"`, `Prefix("${prefix}")`, `Prefix("${prefix.toLowerCase()}")`];
    const asKey = [`"${name}"`, `'${name}'`, ` ${isExample ? name.toLowerCase() : name}:`];
    return isOwn(prefix) || nearby.some((file) => project.mentions(file, [...asPrefix, ...asKey]));
  };
  const [name] = [...documented].find(isSetting) ?? [];
  return name ? found(search, name, place) : absent();
}

/** An example file sets the variable, and the code looks that very name up through a helper of any name. */
function lookedUpByKey(search: Search): Fact {
  const { project, documented, files } = search;
  const isSet = (name: string) =>
    project.get(exampleFiles).some((path) => project.mentions(path, [`${name}=`, `${name}:`]));
  const names = new Set([...documented.keys()].filter((name) => name.includes("_") && isSet(name)));
  const keysOf = (node: Node) => {
    if (node.kind === "index") return /config|settings/i.test(nameOf(node.object)) ? [node.index] : [];
    return node.kind === "call" && LOOKS_UP.test(nameOf(node)) ? node.args.slice(0, 1) : [];
  };
  const [key] = collectCode(project, {
    files: names.size > 0 ? files.filter((path) => LIKELY_FILE.test(path)) : [],
    triggers: [...names].flatMap((name) => [`"${name}"`, `'${name}'`]),
    find: (code) =>
      [...code.all("call"), ...code.all("index")]
        .flatMap(keysOf)
        .flatMap((node) => (node.kind === "string" && names.has(node.value) ? node : [])),
    limit: 1,
  }).hits;
  return key ? found(search, key.value, project.cite(key)) : absent();
}

/** Spring Boot and ASP.NET Core bind variables to settings with no code of the project's. */
function boundByFramework(search: Search): Fact {
  const { project, surface, documented } = search;
  const path = project.get(ownFiles).find((file) => BOUND_SETTINGS.test(file));
  const isOwn = ownNameTest(project, surface);
  const isBound = ([name, page]: [string, string]) =>
    (BOUND_NAME.test(name) || isOwn(name.split("_")[0] ?? "")) &&
    (EXAMPLE_FILE.test(page) || project.mentions(page, ["environment"]));
  const [name] = (path && [...documented].find(isBound)) || [];
  return path && name
    ? present([project.citeLine(documented.get(name) ?? "", name), project.citeLine(path)], name)
    : absent();
}

export const environmentConfig: FactDetector = {
  id: "shipping.environment-config",
  detect(project, surface) {
    const files = surface.files.toSorted((a, b) => Number(LIKELY_FILE.test(b)) - Number(LIKELY_FILE.test(a)));
    const search = { project, surface, files, documented: documentedVariables(project) };
    return firstOf(
      () => readByName(search),
      () => readInSettingsFile(search),
      () => optionVariables(project, surface),
      () => readByPrefix(search),
      () => readAsAWhole(search),
      () => boundByFramework(search),
      () => lookedUpByKey(search),
    );
  },
};

/** An option's variable is named by its help. */
function optionVariables(project: Project, surface: Surface): Fact {
  const own = project.get(clis).filter(({ program }) => surface.files.includes(program.entry.path));
  const [option] = own
    .flatMap(({ commands }) => commands.flatMap(({ options }) => options))
    .filter(({ env, hidden }) => env && !hidden);
  return presentIf(option ? [project.cite(option.node)] : [], option?.env);
}
