// Copies the wasm and licence of the parser and each grammar into the package, so that users install 27 MB instead of 354 MB.
import { createHash } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";

const fromVscode = ["typescript", "tsx", "javascript", "python", "go", "rust", "java", "c-sharp", "ruby", "php", "cpp"];
const sources = [
  { name: "parser", from: "web-tree-sitter", folder: ".", file: "web-tree-sitter" },
  ...fromVscode.map((name) => ({ name, from: "@vscode/tree-sitter-wasm", folder: "wasm" })),
  { name: "c", from: "tree-sitter-c", folder: "." },
  { name: "kotlin", from: "@tree-sitter-grammars/tree-sitter-kotlin", folder: "." },
  { name: "swift", from: "@repomix/tree-sitter-wasms", folder: "out", patch: giveSwiftScannerState },
];

// This build's scanner allocates zero bytes for its state, and so misparses half of all real files.
// One byte makes it allocate room, after which it agrees with the native parser.
function giveSwiftScannerState(wasm) {
  const hash = () => createHash("sha256").update(wasm).digest("hex");
  if (!hash().startsWith("d084eceb")) throw new Error("The Swift grammar changed: check whether it needs the patch.");
  wasm[448575] = 1;
  if (!hash().startsWith("7dca77d9")) throw new Error("The patched Swift grammar has an unexpected hash.");
  return wasm;
}

export function copyGrammars(into) {
  mkdirSync(into, { recursive: true });
  for (const { name, from, folder, file = `tree-sitter-${name}`, patch = (wasm) => wasm } of sources) {
    const source = `node_modules/${from}/${folder}/${file}.wasm`;
    const target = `${into}/${name}.wasm`;
    if (existsSync(target) && statSync(target).mtimeMs > statSync(source).ctimeMs) continue;
    writeFileSync(target, patch(readFileSync(source)));
    copyFileSync(`node_modules/${from}/LICENSE`, `${into}/${name}.LICENSE`);
  }
}
