// Regenerates docs/report.png from a real scan. Build first. Usage: node scripts/screenshot.mjs [FOLDER or URL]
import { chromium } from "playwright-core";
import { renderReport, scan } from "../dist/index.js";

const [target = "."] = process.argv.slice(2);
const markup = await renderReport(await scan(target), "html");

const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
try {
  const page = await browser.newPage({ viewport: { width: 1080, height: 800 }, deviceScaleFactor: 1.5 });
  await page.setContent(markup);
  const first = page.locator(".card[id]").first();
  await first.locator("details:has(.evidence) > summary").last().click();
  await page.mouse.move(0, 0);
  const height = await first.evaluate((card) => card.offsetTop + card.offsetHeight + 14);
  await page.screenshot({ path: "docs/report.png", fullPage: true, clip: { x: 0, y: 0, width: 1080, height } });
} finally {
  await browser.close();
}
