import type { Project } from "../protocol";

/** Python and VS Code escape URIs differently, and disagree on the case of a drive letter. */
function comparable(uri: string): string {
  return decodeURIComponent(uri)
    .replace(/^file:\/\/\/[A-Z]:/, (drive) => drive.toLowerCase())
    .replace(/\/?$/, "/");
}

/** The project that a file belongs to. Undefined if there is none, or if two have an equal claim. */
export function nearest<T extends Pick<Project, "uri" | "root">>(
  projects: T[],
  uri: string | undefined,
): T | undefined {
  if (!uri) {
    return undefined;
  }
  const file = comparable(uri);
  const closeness = (project: T) => {
    const [own, root] = [comparable(project.uri), comparable(project.root)];
    return own === file ? Number.MAX_SAFE_INTEGER : file.startsWith(root) ? root.length : 0;
  };
  const [best, second] = projects.filter(closeness).sort((one, other) => closeness(other) - closeness(one));
  return best && second && closeness(best) === closeness(second) ? undefined : best;
}
