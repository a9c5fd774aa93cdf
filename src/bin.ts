#!/usr/bin/env node
import { precompiled } from "./precompiled.ts";

void precompiled<typeof import("./cli/program.ts")>("command").run(process.argv.slice(2));
