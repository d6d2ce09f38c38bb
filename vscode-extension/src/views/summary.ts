/** What the status bar says. */

import type { Status } from "../protocol";
import { counted } from "../text";

export function summarise({ errors, warnings, notChecked, projects }: Status): { text: string; tooltip: string } {
  const counts = [
    errors > 0 && `$(error) ${errors}`,
    warnings > 0 && `$(warning) ${warnings}`,
    notChecked.length > 0 && `$(question) ${notChecked.length}`,
  ].filter(Boolean);
  const lines = [
    `${counted(errors, "error")}, ${counted(warnings, "warning")}`,
    ...projects.map(({ name, summary }) => `${name}: ${summary}`),
    ...notChecked.map((what) => `Not checked: ${what}`),
  ];
  if (projects.length === 0 && counts.length === 0) {
    return { text: "Evidence: none", tooltip: "provlsp found no library, manifest or pack to check." };
  }
  return { text: `Evidence ${counts.join(" ") || "$(check)"}`, tooltip: lines.join("\n") };
}
