import { C, c, met, NODE, node, PYTHON, python, readme, rung, unmet } from "../support-cli.mjs";

const listsGroup = (group) => [
  python(`from importlib.metadata import entry_points\nfound = entry_points(group="${group}")`),
  {
    "pyproject.toml":
      '[project]\nname = "tool"\nversion = "1.0.0"\ndependencies = ["sqlalchemy"]\n\n[project.scripts]\ntool = "tool.cli:main"\n',
  },
];
const runsLua = (file) => {
  const project = c("start(luaL_newstate(), optarg);");
  return { ...project, [C]: `${project[C]}\nvoid start(lua_State *L, char *file) { luaL_dofile(L, ${file}); }\n` };
};
const LUA_OFFER = readme("A Lua script can build each request.");
const loadsLater = (source) =>
  node(`let place;\ntry { place = locate(${source}); } catch { return; }\nconst summaryFunc = await import(place);`);

rung("extensibility.all.3", [
  met("its own group of entry points", listsGroup("tool.dialects"), PYTHON),
  unmet("a dependency's group of entry points", listsGroup("sqlalchemy.dialects")),
  met("a Lua script that the user names", [runsLua("file"), LUA_OFFER], C),
  unmet("a fixed Lua file", [runsLua('"boot.lua"'), LUA_OFFER]),
  met("a configured module that is located first", loadsLater("config.summary"), NODE),
  unmet("a module that no setting names", loadsLater("process.platform")),
]);
