import type { Cli } from "../commands/inventory.ts";
import { readme } from "../docs/files.ts";
import { type Code, collectCode, firstImportOf, importsAny, type Node, type Project } from "../kit/index.ts";
import { nameOfOption, type OptionText, visibleOptions, workingCommands } from "./options.ts";
import { unreadOption } from "./spelled-options.ts";

const TOOLKITS =
  `github.com/jroimartin/gocui github.com/jesseduffield/gocui github.com/awesome-gocui/gocui github.com/rivo/tview
  github.com/gdamore/tcell github.com/gizak/termui github.com/nsf/termbox-go github.com/charmbracelet/bubbletea ratatui cursive
  textual urwid curses blessed neo-blessed Terminal.Gui com.googlecode.lanterna curses.h ncurses.h
  ncursesw/curses.h ncursesw/ncurses.h ncurses/ncurses.h notcurses/notcurses.h charm.land/bubbletea`.split(/\s+/);
/** These take the whole screen, while the others also draw a line or two. */
const WIDGET_TOOLKITS = TOOLKITS.filter((module) => /gocui|tview|termui|cursive|urwid|Terminal\.Gui/.test(module));
const TOOLKIT_WORDS = [...new Set(TOOLKITS.map((module) => module.split("/").at(-1) ?? module))];
const CALLS_ITSELF_ONE =
  /\b(?:TUI|(?:terminal|text|console|n?curses)[- ](?:based |mode )?(?:UI|(?:user )?interface|(?:text )?editor|file manager)|h?top[- ]like|interactive (?:\w{1,12} )?(?:viewer|monitor))\b/i;
const INTRODUCTION = 4000;
const MOST_COMMANDS = 2;
const BATCH_WORDS = "batch headless tui interactive print json csv once export exec filter output stdout".split(" ");

const isBatch = (option: OptionText) =>
  BATCH_WORDS.some((word) => nameOfOption(option).includes(word)) && !/config|version|dir/.test(nameOfOption(option));

/** The import of its terminal toolkit, for a program whose only work is a full-screen interface. */
export function fullScreenOnly(project: Project, cli: Cli): Node | undefined {
  if (workingCommands(cli).length > MOST_COMMANDS || visibleOptions(cli).some(isBatch)) return undefined;
  const introduction = project.text(project.get(readme) ?? "")?.slice(0, INTRODUCTION) ?? "";
  const entry = project.code(cli.program.entry.path);
  if (!CALLS_ITSELF_ONE.test(introduction) && !(entry && importsAny(entry, ...WIDGET_TOOLKITS))) return undefined;
  if (unreadOption(project, cli, { words: BATCH_WORDS, test: isBatch }).state === "present") return undefined;
  const find = (code: Code) => firstImportOf(code, ...TOOLKITS);
  return collectCode(project, { files: cli.program.files, triggers: TOOLKIT_WORDS, limit: 1, find }).hits[0];
}
