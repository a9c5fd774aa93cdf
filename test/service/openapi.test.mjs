import fc from "fast-check";
import { expect, test } from "vitest";
import { describes, openApiDocuments } from "../../detectors/routes/openapi.ts";
import { openProject } from "../../src/open-project.ts";
import { makeRepository } from "../support/repository.mjs";

async function documentsOf(files) {
  const { project } = await openProject(makeRepository(files), { cache: false });
  return project.get(openApiDocuments);
}

test("an operation keeps its key behind references and with a renamed parameter", async () => {
  const [document] = await documentsOf({
    "api/openapi.yaml": '\uFEFFopenapi: 3.0.0\r\npaths:\r\n  /users/{name}:\r\n    $ref: "users.json#/~1users"\r\n',
    "api/users.json": '{ "/users": { "get": { "$ref": "#/show" } }, "show": { "deprecated": true } }',
  });
  expect(document.isComplete).toBe(true);
  expect(document.operations).toMatchObject([{ key: "GET /users/{}", deprecated: true, evidence: { line: 3 } }]);
});

test.each(["#/paths/~1a", "https://example.com/a.yaml", "../outside.yaml", "#/constructor"])(
  "the reference %s leaves the document incomplete",
  async (reference) => {
    const paths = { "/a": { $ref: reference }, "/b": { get: {} } };
    const [document] = await documentsOf({ "openapi.json": JSON.stringify({ openapi: "3.0.0", paths }) });
    expect(document).toMatchObject({ isComplete: false, operations: [{ key: "GET /b" }] });
  },
);

test("a route matches its operation in any parameter syntax and under any prefix", () => {
  const word = fc.stringMatching(/^[a-z]{1,8}$/);
  const parameter = fc.constantFrom(":id", "{id}", "<int:id>", "{id:[0-9]+}");
  const matches = fc.property(fc.array(word), word, parameter, (prefix, name, written) => {
    const operation = { method: "GET", path: `/${name}/{key}` };
    const path = `/${[...prefix, name, written].join("/")}`;
    expect(describes(operation, { method: "GET", path })).toBe(true);
    expect(describes(operation, { method: "POST", path })).toBe(false);
    expect(describes(operation, { method: "GET", path: `${path}/more` })).toBe(false);
  });
  fc.assert(matches, { seed: 1 });
});
