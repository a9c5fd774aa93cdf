import { expect, test } from "vitest";
import { scan } from "../../dist/index.js";
import { makeRepository } from "../support/repository.mjs";

const files = {
  "pyproject.toml": '[project]\nname = "tool"\n[project.scripts]\ntool = "tool:cli"\n',
  "tool.py": `import os, click

@click.group()
def cli(): pass

@cli.command("list")
def list_items():
    for name in os.listdir("."):
        click.echo(name)

@cli.command()
@click.option("--force", is_flag=True)
def delete(force):
    if not force:
        click.confirm("Sure?", abort=True)
    discard()

def discard():
    os.remove("items.json")

@cli.command()
@click.option("--api-key")
@click.option("--api-key-file")
@click.option("--max-tokens")
def greet(api_key, api_key_file, max_tokens):
    open(cache_path, "w")
    click.echo("Hello there")
`,
};

test("the report says what each command does, with the lines that show it", async () => {
  const { clis } = await scan(makeRepository(files), { cache: false });
  const linesOf = ({ behaviour }) =>
    Object.fromEntries(Object.entries(behaviour).map(([what, sites]) => [what, sites?.map(({ line }) => line)]));
  expect(Object.fromEntries(clis[0].commands.map((command) => [command.path.join(" "), linesOf(command)]))).toEqual({
    "": {},
    list: { printsData: [9] },
    delete: { prompts: [15], promptGuards: [14], mutates: [19], destructive: [19] },
    greet: { takesSecret: [22] },
  });
});
