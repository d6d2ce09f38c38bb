/** Tells our files from others of the same name, so that a stranger's sources.md installs and starts nothing. */

export const MARKER_GLOBS = [
  "**/{sources.md,refs.json,*override*.json,provlsp.toml,pyproject.toml}",
  "**/{.provlsp/documents,evidence/source-cards}/*.json",
];

const PROSE = ["md", "markdown", "mdx", "qmd", "rmd", "Rmd", "mdown", "mkd", "tex", "ltx", "latex"];
const DOCUMENTS = [...PROSE, "txt", "text", "bib", "bibtex"];
export const PROSE_GLOB = `**/*.{${PROSE}}`;
export const DOCUMENT_GLOB = `**/*.{${DOCUMENTS}}`;
export const DOCUMENT_ENDINGS = [...DOCUMENTS, "docx"];

// The server's own test, for as long as it is not running. A test keeps the two the same.
const CITES = new RegExp(
  [
    String.raw`(?<!!)\[(?:[^\[\]\n\\]|\\.){1,300}\]\(<?https?://`,
    String.raw`\n(?:> ?)?(?:\[\^?[\w-]{1,40}\]|\d{1,4}[.)] |[-*+] )[^\n\x60!]{0,500}https?://`,
    String.raw`\[(?:[^\[\]\n@]{0,40} )?-?@\w|\{cite[:\w]{0,9}\}\x60|\\[a-z]{0,9}cite|\\(?:url|href)\{http`,
    String.raw`doi\.org/10\.|doi: ?10\.|\n#{1,6} \**(?:References|Bibliography|Works cited)\b|\ue200cite|\u3010\d+\u2020`,
  ].join("|"),
);

export function seemsToCite(text: string): boolean {
  return CITES.test(text);
}

export function isDocument(path: string): boolean {
  return DOCUMENT_ENDINGS.some((ending) => path.toLowerCase().endsWith(`.${ending}`));
}

/** `path` is a URI's path. This errs towards yes: the server has the last word. */
export async function isOurs(path: string, read: () => Promise<string>): Promise<boolean> {
  if (
    /\/(research\/library\/sources\.md|receipts\/CLAIM-[^/]*\.md|(\.provlsp\/documents|evidence\/source-cards)\/[^/]*\.json|provlsp\.toml)$/i.test(
      path,
    )
  ) {
    return true;
  }
  const telltales: [RegExp, RegExp][] = [
    [/\/sources\.md$/i, /claim[\s_*`-]*id|CLAIM-\w/i],
    [/\/refs\.json$/i, /"(source|locator)"|"refs"\s*:\s*\[/],
    [/\/pyproject\.toml$/, /^\s*\[tool\.provlsp\b/m],
    [/override[^/]*\.json$/i, /"src_/],
  ];
  const content = telltales.find(([name]) => name.test(path))?.[1];
  // Without its zero bytes, ASCII in a UTF-16 file reads as it does in UTF-8.
  return content?.test((await read()).replaceAll("\0", "")) ?? false;
}
