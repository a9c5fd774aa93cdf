import { expect, test } from "vitest";
import {
  collectEffect,
  commandRuns,
  environmentReads,
  exits,
  fileChanges,
  logs,
  networkCalls,
  prints,
  prompts,
  terminalChecks,
} from "../../detectors/effects/index.ts";
import { openProject } from "../../src/open-project.ts";
import { makeRepository } from "../support/repository.mjs";

const describers = [
  [prints, ({ stream }) => stream],
  [logs, ({ source, library, level }) => `log:${library ?? source}:${level}`],
  [exits, ({ status }) => `exit:${status}`],
  [environmentReads, ({ name }) => `env:${name}`],
  [prompts, ({ asks }) => `prompt:${asks}`],
  [terminalChecks, () => "terminal"],
  [networkCalls, () => "network"],
  [commandRuns, ({ script }) => (script ? "shell" : "run")],
  [fileChanges, ({ action }) => action],
];

// Each line's effects follow its arrow. A line without one must have none.
const sources = {
  "a.go": `package main
    import ("fmt"; "log/slog"; "net/http"; "os"; "os/exec"; "golang.org/x/term")
    func die(code int) {
      os.Exit(code) // -> exit:undefined
    }
    func run(r *http.Request, file *os.File) {
      fmt.Println("a") // -> stdout
      fmt.Fprintln(os.Stderr, "a") // -> stderr
      fmt.Fprintln(file, "a")
      slog.Warn("a") // -> log:slog:warning
      die(3) // -> exit:3
      os.Getenv("HOME") // -> env:HOME
      term.IsTerminal(0) // -> terminal
      http.Get("u") // -> network
      r.Header.Get("u")
      exec.Command("sh", "-c", "ls") // -> shell
      os.RemoveAll("a") // -> delete
    }`,
  "a.py": `import logging, os, subprocess, sys, getpass, requests
def setting(name):
    return os.environ.get(name) # -> env:undefined
def env_flag(name):
    return os.getenv(name) # -> env:undefined
print("a", file=sys.stderr) # -> stderr
logging.getLogger("a").debug("a") # -> log:logging:debug
sys.exit("no") # -> exit:1
env_flag("FAST") # -> env:FAST
os.environ["SET"] = "1"
getpass.getpass() # -> prompt:secret
requests.post("u") # -> network
subprocess.run("ls", shell=True) # -> shell
open("a", "w") # -> write
open("a")`,
  "a.ts": `import { exec, spawn } from "node:child_process"; import { promisify } from "node:util"; import fs from "node:fs";
    const execAsync = promisify(exec);
    console.warn("a"); // -> stderr
    process.exitCode = 2; // -> exit:2
    const home = process.env.HOME; // -> env:HOME
    const attended = process.stdin.isTTY; // -> terminal
    fetch("u"); // -> network
    execAsync("ls"); // -> shell
    spawn("ls"); // -> run
    /a/.exec("a");
    fs.promises.rm("a"); // -> delete`,
  "a.rs": `use std::process::Command;
    fn main() {
      eprintln!("a"); // -> stderr
      log::info!("a"); // -> log:log:info
      std::env::var("HOME"); // -> env:HOME
      Command::new("sh").arg("-c").arg("ls"); // -> shell
      std::fs::write("a", "b"); // -> write
      std::process::exit(2); // -> exit:2
    }`,
  "A.java": `import org.slf4j.Logger; import java.nio.file.Files;
    class A { Logger log; void run() {
      System.err.println("a"); // -> stderr
      log.error("a"); // -> log:slf4j:error
      System.getenv("HOME"); // -> env:HOME
      System.console().readPassword(); // -> prompt:secret terminal
      new ProcessBuilder("ls"); // -> run
      Files.delete(path); // -> delete
      System.exit(1); // -> exit:1
    } }`,
  "a.kt": `import kotlin.system.exitProcess
    fun main() {
      print("Name: ") // -> stdout
      readln() // -> prompt:input
      System.getenv("HOME") // -> env:HOME
      exitProcess(2) // -> exit:2
    }`,
  "A.cs": `class A { ILogger<A> logger; void Run() {
      Console.WriteLine("a"); // -> stdout
      Console.Error.WriteLine("a"); // -> stderr
      logger.LogWarning("a"); // -> log:ILogger:warning
      Environment.GetEnvironmentVariable("HOME"); // -> env:HOME
      var piped = Console.IsInputRedirected; // -> terminal
      File.WriteAllText("a", "b"); // -> write
      Environment.Exit(1); // -> exit:1
    } }`,
  "a.swift": `func run() {
      fputs("a", stderr) // -> stderr
      os_log(.error, "a") // -> log:os_log:error
      let home = ProcessInfo.processInfo.environment["HOME"] // -> env:HOME
      URLSession.shared.dataTask(with: url) // -> network
      FileManager.default.removeItem(at: url) // -> delete
      exit(EXIT_FAILURE) // -> exit:1
    }`,
  "a.rb": `$stderr.puts "a" # -> stderr
    Rails.logger.info("a") # -> log:Rails.logger:info
    ENV["HOME"] # -> env:HOME
    $stdin.tty? # -> terminal
    Net::HTTP.get(uri) # -> network
    system("ls #{folder}") # -> shell
    system("ls", folder) # -> run
    FileUtils.rm_rf("a") # -> delete
    exit 2 # -> exit:2`,
  "a.php": `<?php
    fwrite(STDERR, "a"); // -> stderr
    getenv("HOME"); // -> env:HOME
    curl_exec($handle); // -> network
    shell_exec("ls"); // -> shell
    file_put_contents("a", "b"); // -> write
    exit(1); // -> exit:1`,
  "a.c": `int main(void) {
      fprintf(stderr, "a"); // -> stderr
      getenv("HOME"); // -> env:HOME
      isatty(0); // -> terminal
      system("ls"); // -> shell
      fopen("a", "wb"); // -> write
      fopen("a", "r");
      exit(2); // -> exit:2
    }`,
  "a.cpp": `int main() {
      std::cerr << "a" << 1; // -> stderr
      qWarning() << "a"; // -> log:qt:warning
      int shifted = 1 << 2;
      std::getenv("HOME"); // -> env:HOME
      std::exit(2); // -> exit:2
    }`,
};

test.each(Object.entries(sources))("the effects in %s", async (path, source) => {
  const { project } = await openProject(makeRepository({ [path]: source }), { cache: false });
  const lines = source.split("\n");
  const found = lines.map(() => new Set());
  for (const [effect, describe] of describers) {
    for (const site of collectEffect(project, effect, { files: [path] }).hits)
      found[site.node.line - 1].add(describe(site));
  }
  const marked = (line, index) => [line.replace(/ (?:\/\/|#) -> .*/, "").trim(), [...found[index]].join(" ")];
  expect(lines.map(marked)).toEqual(lines.map((line, index) => [marked(line, index)[0], line.split(" -> ")[1] ?? ""]));
});
