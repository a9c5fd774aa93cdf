import { jsonText } from "../json.ts";
import { withoutHighControls } from "../safety/text.ts";

const QUIET_MILLISECONDS = 2_000;

export function print(text: string): void {
  process.stdout.write(withoutHighControls(text.endsWith("\n") ? text : `${text}\n`));
}

export function printJson(value: unknown): void {
  print(jsonText(value));
}

/** Ends the process once its output is written, which spares Node the time to take a large heap apart. */
export function exitAfterOutput(): void {
  process.stdout.write("", (error) => {
    if (!error) process.stderr.write("", () => process.exit());
  });
}

export function usesColour(): boolean {
  return process.stdout.isTTY === true && process.stdout.hasColors();
}

/** Reports steps on stderr once the work has gone on for a while. `end` clears the line on a terminal. */
export function startProgress(): { step(name: string): void; end(): void } {
  const start = Date.now();
  const isTerminal = process.stderr.isTTY;
  let isShown = false;
  return {
    step(name) {
      if (Date.now() - start < QUIET_MILLISECONDS) return;
      isShown = true;
      process.stderr.write(isTerminal ? `\r\x1b[K${name}…` : `${name}…\n`);
    },
    end() {
      if (isShown && isTerminal) process.stderr.write("\r\x1b[K");
    },
  };
}
