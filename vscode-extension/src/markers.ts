/** Tells our files from others of the same name, so that a stranger's sources.md installs and starts nothing. */

export const MARKER_GLOBS = ["**/{sources.md,refs.json,*override*.json}", "**/evidence/source-cards/*.json"];

/** `path` is a URI's path. This errs towards yes: the server has the last word. */
export async function isOurs(path: string, read: () => Promise<string>): Promise<boolean> {
  if (/\/(research\/library\/sources\.md|receipts\/CLAIM-[^/]*\.md|evidence\/source-cards\/[^/]*\.json)$/i.test(path)) {
    return true;
  }
  const telltales: [RegExp, RegExp][] = [
    [/\/sources\.md$/i, /claim[\s_*`-]*id|CLAIM-\w/i],
    [/\/refs\.json$/i, /"(source|locator)"/],
    [/override[^/]*\.json$/i, /"src_/],
  ];
  const content = telltales.find(([name]) => name.test(path))?.[1];
  // Without its zero bytes, ASCII in a UTF-16 file reads as it does in UTF-8.
  return content?.test((await read()).replaceAll("\0", "")) ?? false;
}
