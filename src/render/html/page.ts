import { hash } from "node:crypto";
import { Html, html } from "../escape.ts";
import { STYLES } from "./styles.ts";

interface Page {
  title: string;
  body: Html;
  /** Our own CSS and JavaScript, inserted as they are. Never text from a repository. */
  styles?: string;
  script?: string;
}

/** A whole document that loads nothing, and may run only its own script. */
export function renderPage({ title, body, styles = "", script }: Page): string {
  const scripts = script ? `'sha256-${hash("sha256", script, "base64")}'` : "'none'";
  const policy = `default-src 'none'; style-src 'unsafe-inline'; img-src 'self' data:; base-uri 'none'; script-src ${scripts}`;
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<title>${title}</title>
<link rel="icon" href="data:,">
<style>${new Html(STYLES + styles)}</style>
</head>
<body>
${body}
${script ? html`<script>${new Html(script)}</script>` : ""}
</body>
</html>
`.markup;
}
