import { citeAll, cliOf, missingFrom, programFact } from "../cli/fact.ts";
import { spellingOf, visibleOptions } from "../cli/options.ts";
import { allPrompts } from "../commands/behaviour/index.ts";
import { secretArgumentsOf } from "../commands/behaviour/secret-arguments.ts";
import { clis } from "../commands/clis.ts";
import { commandLine } from "../commands/inventory.ts";
import {
  absent,
  codeOf,
  counted,
  type Detectors,
  type FactDetector,
  firstOf,
  folderOf,
  type Project,
  present,
  type Surface,
  unknown,
} from "../kit/index.ts";
import { carriesCredential, optionsInDocs, passedSecrets, passwordsInUrls, unattendedSignIns } from "./command-line.ts";
import { sourcesInDocs } from "./documented.ts";
import { whenCredentialsUsed } from "./in-use.ts";
import { leaksIn } from "./leaks/index.ts";
import { withoutServer } from "./own-files.ts";
import { profilesIn } from "./profiles.ts";
import type { Source } from "./source.ts";
import { sourcesIn, sourcesOf } from "./sources.ts";
import { credentialUse } from "./usage.ts";

const cliIfAsked = (project: Project, surface: Surface) =>
  surface.kind === "cli" ? cliOf(project, surface) : undefined;

const namesOf = (sources: Source[]) => [...new Set(sources.map(({ name, way }) => name || way))].slice(0, 3).join(", ");

/** In these languages, the folder of such a file is a program that nothing can import. */
const PROGRAM_FILES = ["main.swift", "main.go"];

/** A library's settings come from its caller, and what a program beside it reads is that program's. */
function isAmbient(project: Project, { way, node }: Source): boolean {
  const folder = folderOf(codeOf(node).path);
  return way !== "settings" && !PROGRAM_FILES.some((name) => folder !== "" && project.has(`${folder}/${name}`));
}

/** It uses credentials, so they come from somewhere. */
const untraced = (project: Project) =>
  unknown(
    "where its credentials come from could not be followed",
    "check how the cited credential gets its value",
    project.fact("trait.usesCredentials").evidence,
  );

const usesCredentials: FactDetector = {
  id: "trait.usesCredentials",
  detect: (project, surface) => credentialUse(project, surface.files, project.get(clis)),
};

const withoutPrompt = programFact("credentials.without-prompt", (project, cli, surface) => {
  const { hits, gap } = sourcesOf(project, cli);
  if (hits.length > 0) return present(citeAll(project, hits), namesOf(hits));
  const passed = cli.commands.flatMap(secretArgumentsOf);
  if (passed[0]) return present(citeAll(project, passed), passed[0].name);
  const described = visibleOptions(cli).filter(carriesCredential);
  if (described[0]) return present(citeAll(project, described), spellingOf(described[0]));
  const inUrls = passwordsInUrls(project, cli);
  if (inUrls.length > 0) return present(citeAll(project, inUrls), "inside a URL");
  const documented = sourcesInDocs(project, surface, [], cli);
  if (documented.state === "present") return documented;
  const listed = optionsInDocs(project, cli);
  if (listed.state === "present") return listed;
  const prompts = allPrompts(project, cli);
  const signIns = prompts.hits.length > 0 || prompts.gap ? [] : unattendedSignIns(project, cli);
  if (signIns.length > 0) return present(citeAll(project, signIns), "it signs in, and has no prompt");
  const asked = prompts.hits.filter(({ asks }) => asks === "secret");
  if (asked.length === 0) return gap ?? untraced(project);
  return gap ?? missingFrom(project, cli, cli.commands, absent(undefined, citeAll(project, asked)));
});

const offCommandLine = programFact("credentials.off-command-line", (project, cli, surface) => {
  const { hits, gap } = sourcesOf(project, cli);
  const passed = passedSecrets(project, cli);
  const forced = passed.filter(({ otherWay }) => !otherWay);
  if (forced[0])
    return gap ?? absent(`${forced[0].name} of ${commandLine(cli, forced[0].command)}`, citeAll(project, forced));
  const ways = [...hits, ...passed.flatMap(({ otherWay }) => otherWay ?? [])];
  return ways.length > 0 ? present(citeAll(project, ways)) : (gap ?? sourcesInDocs(project, surface, [], cli));
});

const ambient: FactDetector = {
  id: "credentials.ambient",
  detect(project, { files }) {
    const { hits, gap } = sourcesIn(project, files);
    const sources = hits.filter((source) => isAmbient(project, source));
    return sources.length > 0 ? present(citeAll(project, sources), namesOf(sources)) : (gap ?? absent());
  },
};

const sourceDocumented: FactDetector = {
  id: "credentials.source-documented",
  detect(project, surface) {
    const cli = cliIfAsked(project, surface);
    const { hits, gap } = cli ? sourcesOf(project, cli) : sourcesIn(project, surface.files);
    const sources = hits.filter((source) => surface.kind === "cli" || isAmbient(project, source));
    return firstOf(
      () => sourcesInDocs(project, surface, sources, cli),
      () => gap ?? absent(sources.length > 0 ? namesOf(sources) : undefined, citeAll(project, sources)),
    );
  },
};

const logged: FactDetector = {
  id: "credentials.logged",
  detect(project, surface) {
    const programs = surface.kind === "cli" ? project.get(clis).map(({ program }) => program.files) : [];
    const findings = (programs.length > 0 ? programs : [surface.files]).map((files) => leaksIn(project, files));
    const leaks = [...new Set(findings.flatMap((found) => found.leaks.map(({ node }) => node)))];
    const read = [...new Set(findings.flatMap((found) => found.read))];
    if (leaks.length > 0)
      return present(citeAll(project, leaks), `${leaks.length} of ${counted(read.length, "statement")} read`);
    const gap = findings.find((found) => found.gap)?.gap;
    if (read.length > 0)
      return gap ?? absent(`${counted(read.length, "statement")} read`, citeAll(project, read.slice(0, 3)));
    return gap ?? unknown("no print or log statement was found to read", "check by reading how it reports to its user");
  },
};

const profiles: FactDetector = {
  id: "credentials.profiles",
  detect(project, surface) {
    const cli = cliIfAsked(project, surface);
    return profilesIn(project, cli?.program.files ?? withoutServer(project, surface), cli);
  },
};

export const credentials: Detectors = {
  facts: [
    usesCredentials,
    ...[withoutPrompt, offCommandLine, ambient, sourceDocumented, logged, profiles].map(whenCredentialsUsed),
  ],
};
