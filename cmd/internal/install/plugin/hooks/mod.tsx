// Guard's mod only draws and asks. The hooks beside it decide, and go on deciding if the mod fails to load.

import type { EngineInterface, On } from "claude-code";
import { HOOK } from "./command.ts";
import type { Answer, Event } from "./protocol.d.ts";

const NOTE = `Guard, the user's policy engine, checks every tool call. A refusal that starts with [guard] is its verdict:
it names a rule, what the call would have done, and what to do instead. Follow that advice or tell the user.
Do not try to reach the same effect in another way.`;
const APPROVED = "[guard] The user approved this call. The approval does not cover other calls.";
const FAILED = "[guard] Guard's mod failed. Ask the user to run `guard doctor`.";

/** The deny or ask that the band shows. */
let band: Answer | undefined;
/** The ids of approved calls, until the model has been told. */
const approved = new Set<string>();
let interactive = false;

async function askGuard($: EngineInterface, event: Event): Promise<Answer> {
  const { exitCode, stdout, stderr } = await $.process.run(HOOK, { stdin: JSON.stringify(event) });
  return exitCode === 0 ? JSON.parse(stdout) : { verdict: "deny", message: stderr.trim() || FAILED };
}

function showBand($: EngineInterface, decision: Answer | undefined) {
  band = decision;
  $.ui.invalidate("ui.render");
}

/** Redraws the status entry, and returns the session's latest decisions. It never rejects. */
async function refresh($: EngineInterface, session: string): Promise<Answer[]> {
  try {
    const { status } = await askGuard($, { guard_event: "status", session });
    if (session === (await $.session.id())) $.ui.status(status?.line ?? "not answering");
    return status?.recent ?? [];
  } catch {
    $.ui.status("not answering");
    return [];
  }
}

/** Puts an ask to the user, and returns the refusal, if there is one. */
async function askPerson($: EngineInterface, session: string, ask: Answer): Promise<string | undefined> {
  const { question = "", choices = [], decision = "" } = ask;
  const options = choices.map((choice) => choice.label);
  // Esc rejects, and counts as a refusal like any text of the user's own.
  const said = await $.ui.ask(question, { header: "Guard", options }).catch(() => "");
  const chosen = choices.find((choice) => choice.label === said);
  const pick = chosen?.pick ?? "deny";
  const answer = await askGuard($, { guard_event: "choice", session, choice: { decision, pick } });
  if (pick === "deny") return `${ask.message} The user declined${said && !chosen ? `: ${said}` : "."}`;
  return answer.verdict === "allow" ? undefined : (answer.message ?? FAILED);
}

export function register(on: On) {
  on("session.start", async ($, e, next) => {
    interactive = e.isInteractive;
    await $.command.register({ name: "guard", description: "Show Guard's state and its latest decisions" });
    if (interactive) void refresh($, await $.session.id());
    return next(e);
  });

  // /clear, /resume and /branch keep the mod loaded, and change the session under it.
  on("classic.SessionStart", async ($, e, next) => {
    const result = await next(e);
    showBand($, undefined);
    if (interactive) void refresh($, e.session_id);
    return result;
  });

  on("prompt.context", async (_, e, next) => {
    const context = await next(e);
    return { ...context, blocks: [...context.blocks, { name: "guard", text: NOTE }] };
  });

  on("command.run", { command: "guard" }, async ($) => {
    const { status, message } = await askGuard($, { guard_event: "status", session: await $.session.id() });
    return { text: status?.report ?? message ?? FAILED, isTextDisplayOnly: true };
  });

  on("tool.check", async ($, e, next) => {
    if (!interactive) return next(e);
    // Taken first, so that a call in flight at /clear stays with its own conversation.
    const session = await $.session.id();
    const verdict = await next(e);
    const recent = refresh($, session);
    if (verdict.decision !== "ask" || !verdict.hook) return verdict;
    const ask = (await recent).find(({ decision }) => verdict.reason?.includes(`(guard explain ${decision})`));
    // Any other ask, and one that Guard can no longer describe, goes to Claude Code's own dialog.
    if (ask?.verdict !== "ask") return verdict;
    const refusal = await askPerson($, session, ask);
    if (session === (await $.session.id())) showBand($, ask);
    if (refusal) return { decision: "deny", reason: refusal };
    if (e.tool_use_id) approved.add(e.tool_use_id);
    return { decision: "allow" };
  }).catch(() => ({ decision: "deny", reason: FAILED }));

  on("tool.call", async ($, e, next) => {
    if (!interactive) return next(e);
    const session = await $.session.id();
    const result = await next(e);
    const told = result.deny ?? (result.isError ? result.text : undefined);
    if (told?.includes("[guard]")) {
      const stop = (await refresh($, session)).find(({ decision }) => told.includes(`(guard explain ${decision})`));
      if (stop && session === (await $.session.id())) showBand($, stop);
    }
    if (!approved.delete(e.tool_use_id) || result.deny !== undefined) return result;
    return { ...result, context: [...(result.context ?? []), APPROVED] };
  }).catch((_, e, next) => (next.called ? next(e) : { deny: FAILED }));

  on("ui.render", { component: "AbovePrompt" }, ($, e, next) => {
    if (!band || e.props.hasSurvey) return next(e);
    const { Box, Text, Button } = $.ui.resolve(e);
    const color = band.verdict === "deny" ? "red" : "yellow";
    return (
      <Box flexDirection="column" borderStyle="round" borderColor={color} paddingX={1}>
        <Text color={color} bold>{`Guard ${band.verdict === "deny" ? "denied" : "asked"}: ${band.rule}`}</Text>
        <Text>{`${band.tool}: ${band.target}`}</Text>
        <Text>{`Why: ${band.reason}`}</Text>
        <Text>{`Fix: ${band.fix}`}</Text>
        <Box gap={2}>
          <Button key="dismiss" label="Dismiss" onPress={() => showBand($, undefined)} />
          <Text dimColor>{`guard explain ${band.decision}`}</Text>
        </Box>
      </Box>
    );
  });
}
