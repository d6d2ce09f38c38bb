/** What the server adds to the Language Server Protocol. See docs/protocol.md. */

import type { Range } from "vscode-languageclient";

export type ProjectKind = "document" | "library" | "manifest" | "pack" | "proposal";
export type Verdict = "failed" | "warning" | "unchecked" | "passed";

export interface Project {
  kind: ProjectKind;
  name: string;
  uri: string;
  root: string;
  summary: string;
  errors: number;
  warnings: number;
}

export interface Status {
  errors: number;
  warnings: number;
  unchecked?: number;
  notChecked: string[];
  projects: Project[];
}

export interface Item {
  kind: "citation" | "source" | "claim" | "reference" | "card" | "problem";
  id: string;
  title: string;
  state: string;
  verdict: Verdict;
  url: string;
  uri: string;
  range: Range;
}

export interface ProjectEvidence extends Project {
  items: Item[];
}

export type Job =
  | "applyFix"
  | "verifyDocument"
  | "readSavedCopy"
  | "verify"
  | "audit"
  | "applyOverrides"
  | "rebuildCards"
  | "capture"
  | "refetch"
  | "report"
  | "init";
export type Need = "id" | "url" | "quote" | "statement" | "domain" | "published" | "force" | "fromFile";

export interface JobArguments {
  uri?: string;
  ids?: string[];
  sample?: boolean;
  id?: string;
  url?: string;
  quote?: string;
  statement?: string;
  domain?: string;
  published?: string;
  candidate?: number;
  force?: boolean;
  fromFile?: string;
  snapshot?: boolean;
  seed?: number;
  operator?: string;
  source?: string;
  only?: string[];
  refresh?: boolean;
}

export interface JobResult {
  ok: boolean;
  message: string;
  report: string | null;
  cancelled: boolean;
  data: {
    needs?: Need[];
    candidates?: string[];
    declined?: boolean;
    mend?: Need;
    nearest?: string | null;
    counts?: object;
  };
}
