import { type Detectors, type Fact, type Project, presentIf, searchCode, unknown, wordsOf } from "../kit/index.ts";
import { server } from "../service/server.ts";
import type { Transfer } from "./candidate.ts";
import { formatDocumented, openExport } from "./formats.ts";
import { roundTripTest } from "./round-trip.ts";
import { ownsData, schema } from "./stores.ts";
import { dataExports, dataImports } from "./transfers.ts";

/** Without routes, only a server with code of such a name might have the endpoint. */
function transferFact(project: Project, transfers: Transfer[], words: string[]): Fact {
  const found = project.get(server);
  if (transfers.length > 0 || !found || found.routes.length > 0 || found.hasWireProtocol) {
    return presentIf(
      transfers.slice(0, 3).map(({ evidence }) => evidence),
      transfers[0]?.name,
    );
  }
  const named = searchCode(project, {
    files: found.files,
    triggers: words,
    pattern: NAMES_TRANSFER,
    limit: 1,
    find: (code) => code.all("function").filter(({ name }) => words.includes(wordsOf(name ?? "").split(" ")[0] ?? "")),
  });
  return named.state === "present"
    ? unknown(
        "its routes could not be resolved",
        "look for export and import endpoints by reading them",
        named.evidence,
      )
    : named;
}

const NAMES_TRANSFER = /(?:export|import|backup|restore)\w{0,30}\(/i;

export const data: Detectors = {
  facts: [
    ownsData,
    schema,
    { id: "data.export", detect: (project) => transferFact(project, project.get(dataExports), ["export", "backup"]) },
    openExport,
    { id: "data.import", detect: (project) => transferFact(project, project.get(dataImports), ["import", "restore"]) },
    formatDocumented,
    roundTripTest,
  ],
};
