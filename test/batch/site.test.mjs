import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { XMLParser } from "fast-xml-parser";
import { beforeAll, expect, test } from "vitest";
import { makeBatch, makeProject, storedFiles, WITH_TESTS } from "../support/batch.mjs";
import { commit, makeRepository, runScan, scratchFolder } from "../support/repository.mjs";
import { needChromium, openPage } from "../support/tools.mjs";

const HOSTILE_NAME = '=1+1<img src=x onerror="alert(1)">';
const chromium = needChromium();
let out;

function editProject(store, name, edit) {
  const [[path, text]] = Object.entries(storedFiles(store, `projects/${name}-*/project.json`));
  const project = JSON.parse(text);
  edit(project);
  writeFileSync(join(store, path), JSON.stringify(project));
}

beforeAll(() => {
  const [alpha, beta] = ["alpha", "beta"].map(makeProject);
  const { store, args } = makeBatch([alpha, beta, makeRepository({ "README.md": "# Notes" }, { v1: {} })]);
  runScan(args);
  commit(beta, WITH_TESTS);
  runScan(args);
  editProject(store, "alpha", (project) => Object.assign(project, { name: HOSTILE_NAME }));
  editProject(store, "beta", ({ history }) => Object.assign(history[0].rubric, { hash: "earlier" }));
  out = scratchFolder();
  expect(runScan(["site", "--store", store, "--out", out]).status).toBe(0);
});

const read = (name) => readFileSync(join(out, name), "utf8");

test("the downloads hold every project, and no cell is a formula", () => {
  expect(JSON.parse(read("projects.json")).projects.map(({ name }) => name)).toEqual([HOSTILE_NAME, "beta", "tool"]);
  expect(read("projects.csv").split("\r\n")[1]).toMatch(/^"'=1\+1<img src=x onerror=""alert/);
});

test("the feed and the badge tell of a level that rose", () => {
  const { feed } = new XMLParser().parse(read("feed.xml"), true);
  expect(feed.entry.title).toBe("beta: changeability rose from L0 to L1 (the rubric changed)");
  expect(Object.values(storedFiles(out, "projects/beta-*/changeability.svg"))[0]).toContain("changeability: L1");
});

test("a folder that is no store is refused", () => {
  expect(runScan(["site", "--store", scratchFolder(), "--out", out])).toMatchObject({
    status: 3,
    stderr: expect.stringContaining("is not a store"),
  });
});

chromium.test("from a plain folder the table sorts and filters, and leads to a project's history", async () => {
  const page = await openPage(chromium);
  const troubles = [];
  page.on("request", (request) => /^(?:file|data):/.test(request.url()) || troubles.push(request.url()));
  page.on("console", (message) => troubles.push(message.text()));
  page.on("pageerror", (error) => troubles.push(error.message));
  await page.goto(pathToFileURL(join(out, "index.html")).href);
  const names = () => page.locator("tbody a").allTextContents();

  expect(await names()).toEqual([HOSTILE_NAME, "beta", "tool"]);
  await page.getByRole("button", { name: "changeability" }).press("Enter");
  expect((await names())[0]).toBe("beta");
  await page.getByLabel("Surface").selectOption("library");
  await page.getByLabel("Language").selectOption("python");
  expect(await names()).toEqual(["beta", HOSTILE_NAME]);
  await page.getByLabel("Name").fill("BET");
  expect(await names()).toEqual(["beta"]);

  await page.getByRole("link", { name: "beta" }).click();
  expect(await page.locator("#history").textContent()).toContain("changeability.all.1 unmet → met");
  expect(await page.locator(".trends .rubric").count()).toBe(10);
  await page.waitForFunction(() => [...document.images].every((image) => image.naturalWidth > 0));
  expect(troubles).toEqual([]);
});
