import { docOf } from "../../docs/doc.ts";
import { readme } from "../../docs/files.ts";
import { absent, type FactDetector, joinPath, present } from "../../kit/index.ts";
import { linesRunning } from "../../packages/user-commands.ts";
import { linesImporting } from "../imports-in-docs.ts";
import { libraries } from "../libraries.ts";

/** Whether the README shows importing the library before it shows running the command. */
export const leadsReadme: FactDetector = {
  id: "library.leads-readme",
  detect(project) {
    const owner = project.get(libraries)[0]?.package;
    const page = owner && docOf(project, project.get(readme) ?? joinPath(owner.root, "README.md"));
    if (!page) return absent();
    const [imported] = linesImporting(page, owner);
    const [run = Infinity] = linesRunning(page, project.surface("cli")?.name ?? "").filter((line) =>
      page.blockAt(line),
    );
    return imported !== undefined && imported < run ? present([project.citeLine(page.path, imported)]) : absent();
  },
};
