/** One entry of `batchagg options --json`. */
export interface Option {
  name: string;
  group: string;
  group_title: string;
  kind: "switch" | "text" | "texts" | "choice" | "count" | "path" | "paths" | "column" | "columns";
  repeatable: boolean;
  takes_columns: boolean;
  label: string;
  choices: string[];
  default: string | null;
  help: string;
}

export interface Catalogue {
  options: Option[];
  /** The groups of options that change which columns the input has. */
  readingGroups: string[];
}

/** The options that are set, under the flags' names, as in a job file. */
export type Job = Record<string, string | number | boolean | string[]>;

export interface Column {
  name: string;
  type: string;
}

/** The parts of `_summary.json` that the node reads. */
export interface Summary {
  rows_read: number;
  rows_used: number;
  rows_dirty: number;
  rows_null: number;
  rows_filtered: number;
  groups: number;
  seconds: number;
  notes: string | null;
  warnings: string[];
  removed: {
    column: string | null;
    reason: string;
    rows: number;
    examples: { place: string; text: string | null }[];
  }[];
  paths: { inputs: string[]; output: string | null; bad_data: string | null };
  parameters: Job;
  tuned: { setting: string; value: string; reason: string }[];
  columns: Column[];
  preview: { columns: string[]; rows: (string | null)[][] };
}

/** An error, and the options whose fields it belongs beside. */
export interface Problem {
  message: string;
  fields: string[];
}

export interface Progress {
  phase: "running";
  stage: string;
  percent: number;
}

/** Where a node's latest run stands. */
export type State =
  | { phase: "idle" | "cancelled" }
  | Progress
  | { phase: "succeeded"; summary: Summary }
  | { phase: "failed"; problem: Problem };

/** What the runtime tells every open editor. It holds no data: that takes a request, with its permission. */
export type Notice = Progress | { phase: Exclude<State["phase"], "running"> };

/** The `batchagg` entry of Node-RED's settings. */
export interface Settings {
  command?: string[];
  directory?: string;
  stopSeconds?: number;
}

export interface EditorNode {
  id: string;
  type: string;
  name: string;
  job: Job;
  changed?: boolean;
}

declare global {
  /** The parts of the editor's API that the node uses. The published types lack most of them. */
  const RED: {
    nodes: {
      registerType(type: string, definition: object & ThisType<EditorNode>): void;
      node(id: string): EditorNode | undefined;
      filterLinks(filter: { target: EditorNode }): { source: EditorNode }[];
    };
    view: { select(selection: { nodes: EditorNode[] }): void };
    editor: { edit(node: EditorNode): void };
    events: { on(event: "view:selection-changed", listener: (selection: { nodes?: EditorNode[] }) => void): void };
    comms: { subscribe(topic: string, listener: (topic: string, notice: Notice) => void): void };
    sidebar: { addTab(tab: object): void; removeTab(id: string): void; show(id: string): void };
    settings: { apiRootUrl: string; get(key: "auth-tokens"): { access_token: string } | undefined };
  };
}
