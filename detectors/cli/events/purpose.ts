// Programs that keep running without a mode for it: what they say of themselves, and code that agrees.
import type { Cli } from "../../commands/inventory.ts";
import { readme } from "../../docs/files.ts";
import { type Evidence, folderOf, memo, type Project } from "../../kit/index.ts";
import { isNamesake } from "../../packages/packages.ts";
import { HTTP_LISTENERS, SOCKET_LISTENERS } from "../../service/listeners.ts";
import { deployment, isOperated } from "../../service/packaging.ts";
import { introduction } from "../../service/pitch.ts";
import { callTo, type Sign, searchSigns } from "../../signs/signs.ts";
import { commandLines } from "../fact.ts";

const DESCRIPTION = /^[ \t]{0,4}(?:"?description"?|\w{1,8}\.summary) {0,12}[:=] ?["']([^"\n]{1,300})/m;
/** Later sentences list features, and name what it works with. */
const FIRST_SENTENCES = 220;

const IS_SERVER =
  /\b(?<!(?:to|from|on|your|remote|any|language|MCP|SQL) (?:an? |the )?(?:\w{1,12} )?)(?:server|daemon|self-hosted|proxy|broker|(?:work|job|message) queue|load balancer|bouncer|relay)\b(?! (?:client|management|deploy|config|provision|admin|monitor|side)|-)/i;
const WATCHES =
  /\b(?:when(?:ever)?|as soon as|on|upon) (?:\w{1,20} ){0,3}(?:chang|modifi)|\b(?:file|filesystem|directory) watcher\b|\blive[- ]?reload|\bwatch(?:es|ing)? (?:\w{1,20} ){0,3}(?:files|director|folder)/i;
const FOLLOWS =
  /\btail(?:s|ing)? (?:\w{1,20} ){0,3}(?:logs?|pods?|files?|containers?|streams?|topics?)\b|\blog tail|\b(?:packet|network|traffic) sniffer\b|\b(?:display|show|monitor)(?:s|ing)? (?:the )?(?:current|live) (?:\w{1,12} )?(?:utili[sz]ation|traffic|bandwidth)|\bexecutes? (?:a )?(?:program|command)s? periodically\b/i;
const TUNNELS =
  /\bexpos(?:e|es|ing) (?:\w{1,12} ){0,2}local(?:host| \w{1,12})|\b(?:tcp|udp|http|ssh|reverse|secure|websocket|vpn)[ /-](?:\w{1,4} )?tunnels?\b|\btunnels? (?:to|over|through)\b|\bport[- ]forward(?:er|ing tool)\b|\bmounts? (?:\w{1,12} ){1,5}as an? (?:\w{1,12} )?file ?system\b/i;
const SUPERVISES =
  /\bprocess (?:manager|supervisor|control system)\b|\bProcfile-based\b|\b(?:cron|job|task) (?:scheduler|daemon)\b|\bkubernetes (?:operator|controller)\b/i;

const WATCHING_CALLS: Sign[] = [
  callTo("the system", "inotify_init inotify_init1 FSEventStreamCreate ReadDirectoryChangesW fanotify_init"),
  { label: "kqueue", triggers: ["EVFILT_VNODE"], calls: /^(?:EV_SET|kevent)$/ },
  callTo("a watcher", "fs.watch fs.watchFile Deno.watchFs FileSystemWatcher newWatchService Listen.to Filewatcher"),
  callTo("a watcher", "recommended_watcher RecommendedWatcher.new Inotify.init makeFileSystemObjectSource"),
];

/** Servers that a program starts through its framework's runner. */
const SERVER_RUNNERS: Sign[] = [
  callTo("a runner", "pserve.main caddycmd.Main waitress.create_server hypercorn.asyncio.serve socketio.run"),
  { label: "uvicorn", triggers: ["uvicorn"], calls: /(?:^|\.)Server$/ },
  callTo("a runner", "WEBrick.HTTPServer Puma.Launcher Rack.Server.start Rackup.Server.start", { languages: ["ruby"] }),
];

const listeners = () => new Map<Cli, Evidence | undefined>();

function firstSign(project: Project, files: string[], signs: Sign[]): Evidence | undefined {
  const { state, evidence } = searchSigns(project, { kind: "cli", files }, signs);
  return state === "present" ? evidence[0] : undefined;
}

/** Where the program's code accepts connections. Alone that proves little: a sign-in callback or a profiler does too. */
export const listenerOf = (project: Project, cli: Cli): Evidence | undefined =>
  memo(project.get(listeners), cli, () =>
    firstSign(project, cli.program.files, [...SERVER_RUNNERS, ...HTTP_LISTENERS, ...SOCKET_LISTENERS]),
  );

interface Saying {
  text: string;
  cite(words: string): Evidence;
}

/** Its help, and for the project's main program also its manifest and the README's first sentences. */
function sayingsOf(project: Project, cli: Cli, isMain: boolean): Saying[] {
  const [root] = cli.commands;
  const inFile = (path: string, text = ""): Saying => ({ text, cite: (words) => project.citeLine(path, words) });
  const manifest = cli.program.package?.manifest ?? "";
  const help = root?.help ? [{ text: root.help, cite: () => project.cite(root.node) }] : [];
  if (!isMain) return help;
  return [
    ...help,
    inFile(manifest, DESCRIPTION.exec(project.text(manifest) ?? "")?.[1]),
    inFile(project.get(readme) ?? "", project.get(introduction).slice(0, FIRST_SENTENCES)),
  ];
}

/** A package outside the entry's folder may serve only another program of the repository. */
const startsIn = ({ program }: Cli, { path }: Evidence) => folderOf(path) === folderOf(program.entry.path);

/** The mode that is the program's whole purpose. */
export function purposeOf(project: Project, cli: Cli): { name: string; evidence: Evidence } | undefined {
  const all = project.get(commandLines);
  const { name, entry } = cli.program;
  // What a desktop app says of itself is not about its command.
  const isMain = !project.surface("desktop") && (all.length === 1 || isNamesake(project, name.replace(/[-_]cli$/, "")));
  const isDaemon = name.endsWith("d") && isNamesake(project, name.slice(0, -1)) && !isNamesake(project, name);
  const sayings = sayingsOf(project, cli, isMain);
  const said = (pattern: RegExp) => {
    const saying = sayings.find(({ text }) => pattern.test(text));
    return saying?.cite(pattern.exec(saying.text)?.[0] ?? "");
  };
  const mode = (name: string, evidence: Evidence | undefined) => evidence && { name, evidence };
  const isRunAsServer = () => isMain && (project.get(isOperated) || Boolean(project.get(deployment)));
  const listener = said(IS_SERVER) || isDaemon || isRunAsServer() ? listenerOf(project, cli) : undefined;
  const watching = said(WATCHES);
  return (
    mode("serve", listener && (isMain || isDaemon || startsIn(cli, listener)) ? listener : undefined) ??
    mode("serve", firstSign(project, [entry.path], SERVER_RUNNERS)) ??
    mode("watch", watching && firstSign(project, cli.program.files, WATCHING_CALLS) && watching) ??
    mode("follow", said(FOLLOWS)) ??
    mode("tunnel", said(TUNNELS)) ??
    mode("supervise", said(SUPERVISES))
  );
}
