const OPENING_TAG = /(?:^|>)[ \t\uFEFF]{0,80}<script(?:\s(?:[^>"']|"[^"]{0,500}"|'[^']{0,500}'){0,300})?>/gm;

const lineBreaksOf = (text: string): string => text.replace(/[^\n]+/g, "");

/** The script blocks of a Vue or Svelte component, with everything else blanked. */
export function scriptBlocks(component: string): string {
  let code = "";
  let done = 0;
  for (const tag of component.matchAll(OPENING_TAG)) {
    if (tag.index < done || tag[0].endsWith("/>")) continue;
    const start = tag.index + tag[0].length;
    const end = component.indexOf("</script", start);
    if (end === -1) break;
    code += `${lineBreaksOf(component.slice(done, start))};${component.slice(start, end)}`;
    done = end;
  }
  return code;
}
