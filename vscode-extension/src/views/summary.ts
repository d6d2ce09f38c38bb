/** What the status bar says. */

import type { Status } from "../protocol";
import { counted } from "../text";

const MAX_LINES = 8;

export function summarise({ errors, warnings, unchecked = 0, notChecked, projects }: Status): {
  text: string;
  tooltip: string;
} {
  const counts = [
    errors > 0 && `$(error) ${errors}`,
    warnings > 0 && `$(warning) ${warnings}`,
    (unchecked > 0 || notChecked.length > 0) && `$(question) ${unchecked || ""}`.trim(),
  ].filter(Boolean);
  const paragraphs = [
    `${counted(errors, "error")}, ${counted(warnings, "warning")}${unchecked ? `, ${unchecked} not checked` : ""}`,
    bulleted(
      "Checked",
      projects.map(({ name, summary }) => `${name}: ${summary}`),
    ),
    bulleted("Not checked", notChecked),
  ].filter(Boolean);
  if (projects.length === 0 && counts.length === 0) {
    return {
      text: "Evidence: none",
      tooltip: "provlsp found no verified document, library, manifest or pack to check.",
    };
  }
  return { text: `Evidence ${counts.join(" ") || "$(check)"}`, tooltip: paragraphs.join("\n\n") };
}

function bulleted(heading: string, lines: string[]): string {
  const more = lines.length > MAX_LINES ? [`and ${lines.length - MAX_LINES} more`] : [];
  return lines.length > 0 ? [heading, ...lines.slice(0, MAX_LINES), ...more].join("\n• ") : "";
}
