import { fileNameOf, fileTest, folderOf, type Project, squeezed } from "../kit/index.ts";
import { filesUnder } from "./tree.ts";

const namesIn = (list: string) => new Set(list.split(/\s+/));

/** Libraries that projects copy in whole. Nobody gives one of these names to a folder or file of their own. */
const COPIED = namesIn(
  `rapidjson nlohmann jsoncpp cjson jsmn yyjson simdjson tinyxml tinyxml2 pugixml rapidxml tomlplusplus tomlc99 yamlcpp inih
  miniz minizip quazip lodepng nanosvg xxhash uthash khash klib utf8proc utfcpp linenoise cxxopts cli11 tclap argtable3 catch2 doctest
  googletest gtest civetweb llhttp picohttpparser tweetnacl monocypher duktape dukglue sol2 luajit imgui nuklear glad glew
  miniaudio kissfft tinyfiledialogs whereami concurrentqueue magicenum backwardcpp jemalloc mimalloc dlmalloc gnulib
  qscintilla scintilla lexilla qcustomplot qhexedit qhotkey qxt singleapplication qtsingleapplication qtlockedfile qtkeychain
  objectlistview phpmailer simplepie htmlpurifier tcpdf fpdf parsedown phpqrcode`,
);
/** These also name a project's own bindings to the library, so they count only in a folder of libraries. */
const COPIED_AMONG_LIBRARIES = namesIn(
  `zlib lz4 zstd bzip2 brotli lua sqlite sqlite3 fmt spdlog glm glfw stb boost asio eigen expat pcre pcre2 oniguruma hiredis
  libuv mbedtls openssl libsodium freetype libpng hunspell md4c cmark httplib json smarty`,
);
const LIBRARIES_FOLDER = /(?:^|\/)(?:libs|libraries|ext|externals?|extern|dependencies|submodules)$/i;
/** Here a folder is named for the library that it supports. */
const ADAPTERS_FOLDER =
  /(?:^|\/)(?:adapters?|backends?|bindings?|integrations?|reporters?|drivers?|traits|packages|crates|include)$/i;
const EDITION = /(?:[-_.](?:source|src|master|main|v?\d{1,4}(?:\.\d{1,4}){1,3}))$/i;
const C_FAMILY = /\.(?:c|cc|cpp|h|hpp)$/;
const COPIED_CODE = /\.(?:c|cc|cpp|h|hpp|cs|php)$/;
const WHOLE_LIBRARY = 6;
const READMES = ["README.md", "readme.md", "README.rst", "README"];
/** A README names its project this early. */
const OPENING = 300;

/** A clone's folder can be called anything, so the README's opening is asked too. */
function isTheProject(project: Project, name: string): boolean {
  const opening = READMES.map((path) => project.text(path)?.slice(0, OPENING) ?? "").join("");
  return squeezed(`${project.name} ${opening}`).includes(name);
}

/** What pip installs for the sake of other packages. No project writes an adapter of such a name. */
const PYTHON_PLUMBING =
  `certifi chardet charset_normalizer idna urllib3 six dateutil pytz tzlocal bs4 soupsieve html5lib
  webencodings markupsafe cheroot more_itertools typing_extensions zipp oauthlib pyparsing simplejson`.split(/\s+/);
const INSTALL_TARGET = /(?:^|\/)(?:libs?|ext|libraries|pylibs?)$/;
const LEAST_INSTALLED = 3;

/** A folder into which an application installed its Python dependencies, with nothing of its own. */
function isInstallTarget(project: Project, folder: string): boolean {
  if (!INSTALL_TARGET.test(folder)) return false;
  const holds = (name: string) => project.has(`${folder}/${name}/__init__.py`) || project.has(`${folder}/${name}.py`);
  const own = fileNameOf(project.name.replace("+", "/")).toLowerCase();
  return PYTHON_PLUMBING.filter(holds).length >= LEAST_INSTALLED && !holds(own);
}

/** A folder that holds a copy of a well-known library, or of several. */
export function isCopiedFolder(project: Project, folder: string): boolean {
  if (ADAPTERS_FOLDER.test(folderOf(folder))) return false;
  if (isInstallTarget(project, folder)) return true;
  const name = squeezed(fileNameOf(folder).replace(EDITION, ""));
  const isKnown = COPIED.has(name) || (COPIED_AMONG_LIBRARIES.has(name) && LIBRARIES_FOLDER.test(folderOf(folder)));
  if (!isKnown || isTheProject(project, name)) return false;
  const code = filesUnder(project, folder).filter((path) => COPIED_CODE.test(path));
  // A few files of other names only extend the library.
  return code.length >= WHOLE_LIBRARY || code.some((path) => squeezed(fileNameOf(path)).startsWith(name));
}

/** An adapter for one of these has the same name, but no version of its own. */
const PYTHON_MODULE =
  /(?:^|\/)(bottle|six|docopt|appdirs|pyparsing|peewee|tabulate|configobj|xmltodict|feedparser)\.py$/;

/** A well-known C, C++ or Python library that comes as one or two files. */
export function isCopiedFile(project: Project, path: string): boolean {
  const module = PYTHON_MODULE.exec(path)?.[1];
  if (module) return project.mentions(path, ["__version__ = "]) && !isTheProject(project, module);
  if (!C_FAMILY.test(path)) return false;
  const name = squeezed(fileNameOf(path).replace(C_FAMILY, ""));
  return COPIED.has(name) && !isTheProject(project, name);
}

const SERVED_SCRIPT = /(?:^|\/)(?:static|assets|public|wwwroot|www)\/.{0,200}\.js$/;
const VERSIONED_BANNER = /^\s{0,4}\/\*[!*][^/]{0,200}?\bv?\d{1,3}\.\d{1,3}\.\d{1,3}\b/;
const LICENCE_NOTE = /licen[cs]e|copyright|\(c\)/i;

/** A script among served files that opens with a library's release banner. */
export const hasLibraryBanner = fileTest("has a library banner", (text, path) => {
  if (!SERVED_SCRIPT.test(path)) return false;
  const banner = text.slice(0, 600).split("*/")[0] ?? "";
  return VERSIONED_BANNER.test(banner.replace(/https?:\S{1,200}/g, "")) && LICENCE_NOTE.test(banner);
});
