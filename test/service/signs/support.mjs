import { describe, expect, test } from "vitest";
import { openProject } from "../../../src/open-project.ts";
import { aspnet, chi, express, flask, laravel, php, plus, rails, spring } from "../../idioms/support-service.mjs";
import { makeRepository } from "../../support/repository.mjs";

const CHOICE = /<<(.*?)~(.*?)>>/gs;

/** The hit (`$1`) or the near miss (`$2`) of a project whose files hold `<<hit~near miss>>`. */
async function open({ files }, side) {
  const chosen = Object.entries(files).map((file) => file.map((text) => text.replace(CHOICE, side)));
  return (await openProject(makeRepository(Object.fromEntries(chosen)), { cache: false })).project;
}

/** Each row is a title, the label that the fact must give, and a project with a hit and a near miss in it. */
export function expectFact(id, rows, kind = "service") {
  describe(id, () => {
    test.each(rows)("%s", async (_title, label, project) => {
      const [hit, miss] = [await open(project, "$1"), await open(project, "$2")];
      expect(hit.fact(id, hit.surface(kind))).toMatchObject({ state: "present", detail: label });
      expect(miss.surface(kind)).toBeDefined();
      expect(miss.fact(id, miss.surface(kind)).state).toBe("absent");
    });
  });
}

/** Each row is a title and a project that is a service with its hit, and none with its near miss. */
export function expectService(rows) {
  test.each(rows)("a service: %s", async (_title, project) => {
    expect((await open(project, "$1")).surface("service")).toBeDefined();
    expect((await open(project, "$2")).surface("service")).toBeUndefined();
  });
}

// A server in each language, with one more file.
export const js = (code, path = "src/extra.js") => express({ [path]: code });
export const py = (code, path = "shop/extra.py") => flask({ [path]: code });
export const go = (code, path = "extra.go") => chi({ [path]: `package main\n${code}\n` });
export const ruby = (code, path = "config/initializers/extra.rb") => rails({ [path]: `${code}\n` });
export const java = (code, name = "Extra") => spring({ [`src/main/java/shop/${name}.java`]: `package shop;\n${code}` });
export const csharp = (code, name = "Extra") => aspnet({ [`Shop/${name}.cs`]: code });
export const inPhp = (code, path = "app/Extra.php") => laravel({ [path]: php`${code}` });
export const configured = (line) => plus(spring(), { "src/main/resources/application.properties": `${line}\n` });
export const documented = (project, line) => plus(project, { "docs/guide.md": `# Guide\n\n${line}\n` });

export const SERVER_README = { "README.md": "# Shop\n\nShop is a self-hosted server for taking orders.\n" };

/** A server in C. Unless `listens` says otherwise, it reads a protocol of its own. */
export const inC = (code, listens = "accept(fd, &peer, &size);", path = "src/commands.c") => ({
  files: {
    ...SERVER_README,
    "CMakeLists.txt": `project(shop)\nadd_executable(shop src/main.c ${path})\ninstall(TARGETS shop)\n`,
    "src/main.c": `int main(int argc, char **argv) {\n${listens}\nreturn 0;\n}\n`,
    [path]: `${code}\n`,
  },
});
