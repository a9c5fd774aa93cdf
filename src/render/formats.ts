import { jsonText } from "../json.ts";
import type { ScanOptions } from "../options.ts";
import type { Report } from "../report/schema.ts";
import { renderText, type TextOptions } from "./text.ts";

export const FORMATS = ["text", "json", "markdown", "html", "sarif"] as const;
export type Format = (typeof FORMATS)[number];

/** With the scan's `plugins`, their rungs are shown with what they ask. */
type RenderOptions = TextOptions & Pick<ScanOptions, "plugins">;

/** A report as `scan --format` prints it. */
export async function renderReport(report: Report, format: Format, options: RenderOptions = {}): Promise<string> {
  const rubric = async () => (await (await import("../plugins/rubric.ts")).resolvePlugins(options.plugins)).rubric;
  switch (format) {
    case "text":
      return renderText(report, options);
    case "json":
      return jsonText(report);
    case "markdown":
      return (await import("./markdown.ts")).renderMarkdown(report, options.verbose);
    case "html":
      return (await import("./html/report.ts")).renderHtml(report, await rubric());
    case "sarif":
      return jsonText((await import("./sarif.ts")).sarifOf(report, await rubric()));
  }
}
