// What Guard's extensions send to the hook, and what they get back.
// It lies here because a plugin has to be complete in itself. ingest/extension links to it.

export interface Conversation {
  session: string;
  subagent?: string | undefined;
  /** The session whose history this one starts from. */
  parent?: string | undefined;
  /** Whether the session works for its parent, which learns what it learns. A fork does not. */
  reports_back?: boolean | undefined;
  cwd?: string | undefined;
  transcript?: string | undefined;
  /** Whether a person can answer an ask. */
  can_ask?: boolean | undefined;
}

export interface Call {
  id: string;
  tool: string;
  input: object;
}

export interface Prompt {
  id?: string | undefined;
  text: string;
  from: "user" | "tool" | "stranger";
  files?: string[];
}

export interface Result {
  ok: boolean;
  /** What the model is shown: a string or content blocks. */
  content: unknown;
  refused?: boolean;
}

export type Pick = "deny" | "once" | "trust";

export type Report =
  | { guard_event: "start" | "status" }
  | { guard_event: "prompt"; prompt: Prompt }
  | { guard_event: "call"; call: Call }
  | { guard_event: "result"; call: Call; result: Result }
  | { guard_event: "choice"; choice: { decision: string; pick: Pick } };

export type Event = Conversation & Report;

export interface Answer {
  verdict: "allow" | "ask" | "deny";
  /** The whole "[guard] RULE: ..." text. */
  message?: string;
  decision?: string;
  tool?: string;
  target?: string;
  rule?: string;
  reason?: string;
  fix?: string;
  /** The host that the user could trust to lift the finding. */
  host?: string;
  /** For an ask, what to put to the person. The first choice is the refusal. */
  question?: string;
  choices?: { label: string; pick: Pick }[];
  status?: Status;
}

export interface Status {
  checked: number;
  denied: number;
  asked: number;
  pid: number;
  revision: string;
  fail_open: boolean;
  /** The last five decisions, the newest first. */
  recent: Answer[];
  /** The totals, for a status line. */
  line: string;
  /** All of the above, for /guard. */
  report: string;
}
