import {
  type CallNode,
  dotted,
  familyOf,
  fieldOf,
  type Node,
  nameOf,
  positionalArguments,
  receiverOf,
  within,
} from "../kit/index.ts";
import { callTable } from "./call-table.ts";
import { defineEffect, passedFor } from "./effect.ts";

export interface FileChange {
  action: "write" | "delete" | "move" | "makeFolder" | "setMode";
  /** The file or folder, where the call shows it. */
  path?: Node;
}

const changers = callTable<FileChange["action"] | "open">([
  [
    "write",
    {
      go: "os.{WriteFile,Create,Symlink,Link,Truncate} ioutil.WriteFile afero.{WriteFile,Create} viper.{WriteConfig,WriteConfigAs,SafeWriteConfig}",
      python:
        "*.{write_text,write_bytes} shutil.{copy,copy2,copyfile,copytree} os.{symlink,link} pathlib.{touch,symlink_to}",
      javascript: `*.{writeFile,writeFileSync,appendFile,appendFileSync,createWriteStream,copyFile,copyFileSync,outputFile,outputFileSync,outputJson,writeJson,writeJsonSync,writeTextFile}
        fs.{cp,cpSync,symlink,symlinkSync} fs-extra.{copy,copySync} Bun.write`,
      rust: "fs.{write,copy,hard_link} File.{create,create_new} OpenOptions.{write,append} File.options.{write,append}",
      java: `Files.{write,writeString,copy,createFile,newBufferedWriter,newOutputStream} FileOutputStream FileWriter java.io.{FileOutputStream,FileWriter}
        FileUtils.{write,writeStringToFile,copyFile} *.{writeText,appendText,createNewFile}`,
      csharp:
        "File.{WriteAllText,WriteAllBytes,WriteAllLines,WriteAllTextAsync,WriteAllBytesAsync,WriteAllLinesAsync,AppendAllText,Create,CreateText,OpenWrite,Copy}",
      swift: "*.{createFile,copyItem,createSymbolicLink}",
      ruby: "File.{write,binwrite,symlink} IO.write FileUtils.{cp,cp_r,touch,ln_s,ln_sf,install} create_file",
      php: "file_put_contents copy touch symlink *.dumpFile",
      c: "creat ofstream g_file_set_contents filesystem.{copy,copy_file}",
    },
  ],
  [
    "delete",
    {
      go: "os.{Remove,RemoveAll} afero.{Remove,RemoveAll}",
      python: "os.{remove,unlink,rmdir,removedirs} shutil.rmtree *.{unlink,rmdir}",
      javascript:
        "fs.{rm,rmSync,rmdir,rmdirSync,unlink,unlinkSync} fs-extra.{rm,remove,removeSync,emptyDir,emptyDirSync,unlink} rimraf rimraf.{rimraf,rimrafSync,sync} Deno.remove",
      rust: "*.{remove_file,remove_dir,remove_dir_all}",
      java: "Files.{delete,deleteIfExists} File.delete FileUtils.{deleteDirectory,forceDelete,deleteQuietly} *.deleteRecursively",
      csharp: "File.Delete Directory.Delete",
      swift: "*.{removeItem,trashItem}",
      ruby: "File.{delete,unlink} FileUtils.{rm,rm_f,rm_r,rm_rf,rmdir,remove_entry,remove_dir} Dir.rmdir remove_file",
      php: "unlink rmdir Filesystem.remove",
      c: "unlink unlinkat rmdir remove DeleteFile DeleteFileW filesystem.{remove,remove_all} QFile.remove",
    },
  ],
  [
    "move",
    {
      go: "os.Rename",
      python: "os.{rename,replace} shutil.move",
      javascript: "fs.{rename,renameSync} fs-extra.{move,moveSync}",
      rust: "fs.rename",
      java: "Files.move *.renameTo",
      csharp: "File.Move Directory.Move",
      swift: "*.moveItem",
      ruby: "File.rename FileUtils.mv",
      php: "rename",
      c: "rename filesystem.rename",
    },
  ],
  [
    "makeFolder",
    {
      go: "os.{Mkdir,MkdirAll}",
      python: "os.makedirs *.mkdir",
      javascript: "*.{mkdir,mkdirSync,ensureDir,ensureDirSync,mkdirp}",
      rust: "fs.{create_dir,create_dir_all}",
      java: "Files.{createDirectory,createDirectories} *.mkdirs",
      csharp: "Directory.CreateDirectory",
      swift: "*.createDirectory",
      ruby: "FileUtils.{mkdir,mkdir_p} Dir.mkdir",
      php: "mkdir",
      c: "mkdir filesystem.{create_directory,create_directories}",
    },
  ],
  [
    "setMode",
    {
      go: "*.Chmod",
      python: "*.{chmod,fchmod}",
      javascript: "*.{chmod,chmodSync}",
      rust: "*.{from_mode,set_mode}",
      java: "PosixFilePermissions.fromString",
      csharp: "File.SetUnixFileMode",
      ruby: "*.{chmod,chmod_R}",
      php: "chmod",
      c: "chmod fchmod",
    },
  ],
  [
    "open",
    {
      go: "os.OpenFile afero.OpenFile",
      python: "open io.open os.open codecs.open pathlib.open",
      javascript: "fs.{open,openSync}",
      csharp: "FileStream File.Open",
      ruby: "File.{open,new}",
      php: "fopen",
      c: "fopen open",
    },
  ],
]);

const WRITING_MODE = /^(?:[wax][bt+]{0,2}|rb?\+b?|wx)(?::[\w-]{1,20})?$/;
const WRITING_FLAG = /^(?:O_)?(?:WRONLY|RDWR|CREATE?|APPEND|TRUNC)$|^(?:Create|CreateNew|Append|OpenOrCreate)$/;
const PATH_METHOD = /^(?:write_text|write_bytes|writeText|appendText|touch|unlink|rmdir|mkdirs?|open|chmod|delete\w*)$/;

function opensToWrite(call: CallNode): boolean {
  const path = pathOf(call);
  const args = call.args.filter((argument) => argument !== path);
  const flags = [...within(args, "name"), ...within(args, "member")];
  return (
    within(args, "string").some(({ value }) => WRITING_MODE.test(value)) ||
    flags.some(({ name }) => WRITING_FLAG.test(name))
  );
}

function pathOf(call: CallNode): Node | undefined {
  const receiver = receiverOf(call);
  const isModule =
    receiver && /^(?:os|io|codecs|fs\w*|fs\.promises|promises|Files?|FileUtils|Dir)$/.test(dotted(receiver));
  if (receiver && !isModule && PATH_METHOD.test(nameOf(call))) return receiver;
  return positionalArguments(call)[0] ?? fieldOf(call, "to", "toFile", "at", "atPath");
}

/** Writing, moving and deleting files and folders. */
export const fileChanges = defineEffect<FileChange>({
  triggers: [
    "write",
    "create",
    "open",
    "remove",
    "unlink",
    "delete",
    "rmtree",
    "rm(",
    "rmSync",
    "rimraf",
    "FileUtils",
    "rename",
    "mkdir",
    "makedirs",
    "chmod",
    "_mode",
    "copy",
    "put_contents",
    "OutputStream",
    "ofstream",
  ],
  pattern:
    /[wW]rite_?(?:File|All|Text|text|bytes|Json|String|Stream|Config)|\b(?:fs|File|Files|IO|Bun)(?:\.|::)(?:write|create|Create|copy|Copy|open|Open|new|options|[dD]elete|[mM]ove)|write\(to|\bf?open(?:Sync)?\(|\b(?:os|ioutil|afero|shutil|Directory)\.(?:Create|Open|Remove|Rename|Sym|Delete|remove|replace|copy|move|symlink)|OpenOptions|remove_(?:file|dir)|create_(?:dir|file)|create(?:File|Director)|(?:remove|move|copy)Item|unlink|rmtree|rmdir|\brm(?:Sync)?\(|\bremove(?:Sync)?\(|rimraf|FileUtils|\brename|[mM]kdir|makedirs|[cC]hmod|_mode\(|(?:copy|append|output)File|put_contents|File(?:OutputStream|Writer|Stream)|ofstream|deleteRecursively/,
  direct(project, node) {
    if (node.kind !== "call") return undefined;
    const isSwiftWrite = nameOf(node) === "write" && familyOf(node) === "swift" && fieldOf(node, "to", "toFile");
    const action = isSwiftWrite ? "write" : changers(project, node)?.value;
    if (!action || (action === "open" && !opensToWrite(node))) return undefined;
    return { action: action === "open" ? "write" : action, path: pathOf(node) };
  },
  wrapperName: /^_?(?:write|save|remove|delete|rm)_?(?:to_?)?(?:file|dir|tree|json|config)/i,
  wrapped(_project, call, sites, wrapper) {
    const main = sites.find(({ action }) => action === "write") ?? sites.find(({ action }) => action === "delete");
    return main && { action: main.action, path: passedFor(main.path, wrapper, call) };
  },
});
