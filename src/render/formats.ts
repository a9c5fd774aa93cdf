import { jsonText } from "../json.ts";
import type { ScanOptions } from "../options.ts";
import type { Report } from "../report/schema.ts";
import type { Rubric } from "../rubric/schema.ts";
import { renderText, type TextOptions } from "./text.ts";

export const FORMATS = ["text", "json", "markdown", "html", "sarif"] as const;
export type Format = (typeof FORMATS)[number];

/** With the scan's `plugins`, their rungs are shown with what they ask. */
type RenderOptions = TextOptions & Pick<ScanOptions, "plugins">;

/** A report as `scan --format` prints it. */
export async function renderReport(report: Report, format: Format, options: RenderOptions = {}): Promise<string> {
  switch (format) {
    case "text":
      return renderText(report, options);
    case "json":
      return jsonText(report);
    case "markdown":
      return (await import("./markdown.ts")).renderMarkdown(report, options.verbose);
    case "html":
      return (await import("./html/report.ts")).renderHtml(report, await rubricOf(options));
    case "sarif":
      return jsonText((await import("./sarif.ts")).sarifOf(report, await rubricOf(options)));
  }
}

async function rubricOf({ plugins }: RenderOptions): Promise<Rubric> {
  const { resolvePlugins } = await import("../plugins/rubric.ts");
  return (await resolvePlugins(plugins)).rubric;
}
