// Guard's extension for pi. It reports and asks; the hook decides. `guard uninstall` removes it.

import { basename } from "node:path";
import { askGuard } from "../extension/client.js";

/** @typedef {import("@earendil-works/pi-coding-agent").ExtensionContext} Context */

/** Tells a pi that this one starts whom it works for, as "PID:SESSION". */
const PARENT_VARIABLE = "GUARD_PI_PARENT";

/** @param {import("@earendil-works/pi-coding-agent").ExtensionAPI} pi */
export default function guard(pi) {
  const [, parentPid, parentSession] = process.env[PARENT_VARIABLE]?.match(/^(\d+):(.*)/) ?? [];
  const employer = parentPid === String(process.pid) ? undefined : (parentSession ?? process.env.PI_SESSION_ID);

  /**
   * @param {Context} ctx
   * @returns {import("../extension/protocol.d.ts").Conversation}
   */
  function conversation({ sessionManager, cwd, hasUI }) {
    // A session's file is named TIME_ID.jsonl.
    const original = basename(sessionManager.getHeader()?.parentSession ?? "").match(/_(.+)\.jsonl$/)?.[1];
    return {
      session: sessionManager.getSessionId(),
      parent: employer ?? original,
      reports_back: employer !== undefined,
      transcript: sessionManager.getSessionFile(),
      cwd,
      can_ask: hasUI,
    };
  }

  /** @param {Context} ctx */
  function drawStatus(ctx) {
    if (!ctx.hasUI) return;
    askGuard({ ...conversation(ctx), guard_event: "status" })
      .then(({ status }) => ctx.ui.setStatus("guard", `guard: ${status?.line ?? "not answering"}`))
      .catch(() => {}); // The session has ended meanwhile.
  }

  pi.on("session_start", async (_, ctx) => {
    process.env[PARENT_VARIABLE] = `${process.pid}:${ctx.sessionManager.getSessionId()}`;
    await askGuard({ ...conversation(ctx), guard_event: "start" });
    drawStatus(ctx);
  });

  pi.on("input", async ({ text, source }, ctx) => {
    const from = source === "extension" || employer ? "tool" : "user";
    await askGuard({ ...conversation(ctx), guard_event: "prompt", prompt: { text, from } });
  });

  pi.on("tool_call", async ({ toolCallId: id, toolName: tool, input }, ctx) => {
    const where = conversation(ctx);
    // A later extension must not change what was judged.
    freeze(input);
    let answer = await askGuard({ ...where, guard_event: "call", call: { id, tool, input } });
    if (answer.verdict === "ask") answer = await askPerson(ctx, where, answer);
    drawStatus(ctx);
    return answer.verdict === "allow" ? undefined : { block: true, reason: answer.message ?? "[guard] Denied." };
  });

  pi.on("tool_result", async ({ toolCallId: id, toolName: tool, input, content, isError }, ctx) => {
    const result = { ok: !isError, content };
    await askGuard({ ...conversation(ctx), guard_event: "result", call: { id, tool, input }, result });
  });

  pi.registerCommand("guard", {
    description: "Show Guard's state and its latest decisions",
    async handler(_, ctx) {
      const { status, message } = await askGuard({ ...conversation(ctx), guard_event: "status" });
      ctx.ui.notify(status?.report ?? message ?? "", status ? "info" : "error");
    },
  });
}

/**
 * @param {Context} ctx
 * @param {import("../extension/protocol.d.ts").Conversation} where
 * @param {import("../extension/protocol.d.ts").Answer} ask
 * @returns {Promise<import("../extension/protocol.d.ts").Answer>}
 */
async function askPerson(ctx, where, { question = "", choices = [], decision = "", message }) {
  const labels = choices.map((choice) => choice.label);
  const label = await ctx.ui.select(question, labels);
  const pick = choices.find((choice) => choice.label === label)?.pick ?? "deny";
  const answer = await askGuard({ ...where, guard_event: "choice", choice: { decision, pick } });
  return pick === "deny" ? { verdict: "deny", message: `${message} The user declined.` } : answer;
}

/** @param {unknown} value */
function freeze(value) {
  if (typeof value !== "object" || value === null) return;
  Object.values(Object.freeze(value)).forEach(freeze);
}
