// @ts-check
// A plugin that adds one ladder. Try it with: scan --plugin ./stewardship-plugin.mjs
import { absent, definePlugin, present, unreadFile } from "ladderscan/plugin";

/**
 * A fact that holds when a file with one of the names, where forges look for it, has a line that matches.
 * @param {string} id
 * @param {string} names
 * @param {RegExp} line
 * @returns {import("ladderscan/plugin").FactDetector}
 */
function fileFact(id, names, line = /\S/) {
  const place = new RegExp(String.raw`^(?:\.github/|\.gitlab/|docs/)?(?:${names})(?:\.(?:md|rst|txt))?$`, "i");
  return {
    id,
    detect(project) {
      const paths = project.paths.filter((path) => place.test(path));
      const found = paths.find((path) => line.test(project.text(path) ?? ""));
      if (found) return present([project.citeLine(found, line)]);
      const unread = paths.find((path) => project.whyUnread(path));
      return unread ? unreadFile(project, unread) : absent();
    },
  };
}

export default definePlugin({
  name: "stewardship",
  version: "1.0.0",
  apiVersion: 1,
  facts: [
    fileFact("stewardship.licence", "licen[cs]e|license-mit|license-apache|copying"),
    fileFact("stewardship.guide", "contributing"),
    fileFact("stewardship.security", "security", /report/i),
    fileFact("stewardship.owners", "codeowners", /^[^#\n]{1,200}@\w/m),
  ],
  ladders: [
    {
      id: "stewardship",
      question: "Can an outsider tell how to take part, and whom to ask?",
      climbs: [
        {
          surface: "all",
          rungs: [
            { asks: "It has a licence.", needs: "stewardship.licence" },
            { asks: "It says how to contribute.", needs: "stewardship.guide" },
            { asks: "It says how to report a vulnerability.", needs: "stewardship.security" },
            { asks: "Its code has named owners.", needs: "stewardship.owners" },
          ],
        },
      ],
    },
  ],
  wording: {
    "stewardship.licence": {
      present: "it has a licence",
      absent: "it has no licence",
      counts: "A LICENSE or COPYING file that is not empty.",
      fix: "add a LICENSE file",
    },
    "stewardship.guide": {
      present: "it has a guide for contributors",
      absent: "it has no guide for contributors",
      counts: "A CONTRIBUTING file that is not empty.",
      fix: "add CONTRIBUTING.md",
    },
    "stewardship.security": {
      present: "it says how to report a vulnerability",
      absent: "it doesn't say how to report a vulnerability",
      counts: "A SECURITY file that speaks of reporting.",
      fix: "add SECURITY.md, with an address to report to",
    },
    "stewardship.owners": {
      present: "it names code owners",
      absent: "it names no code owners",
      counts: "A CODEOWNERS file with a rule that is not commented out.",
      fix: "add a CODEOWNERS file",
    },
  },
});
