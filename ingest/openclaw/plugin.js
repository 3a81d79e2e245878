// Guard's plugin for OpenClaw. It only carries events to the hook, and answers back.
import { askGuard } from "../extension/client.js";

/** @typedef {import("openclaw/plugin-sdk/plugin-entry").OpenClawPluginApi} Api */
/** @typedef {Parameters<Api["registerTrustedToolPolicy"]>[0]["evaluate"]} Evaluate */
/** @typedef {import("../extension/protocol.d.ts").Event} GuardEvent */
/** @typedef {{agentId?: string, sessionKey?: string, sessionId?: string, workspaceDir?: string}} Context */

const ID = "guard";
/** OpenClaw rejects an approval with a longer description. */
const DESCRIPTION_LIMIT = 512;

/**
 * OpenClaw loads a plugin several times in one process, so its state cannot live in the module.
 * @type {{
 *   recorded: Promise<unknown>,
 *   sessions: Map<string | undefined, {session: string, cwd: string}>,
 *   strangers: Set<string>,
 *   running: Map<string, import("../extension/protocol.d.ts").Call>,
 * }}
 */
const state = Reflect.get(globalThis, Symbol.for(ID)) ?? {
  recorded: Promise.resolve(),
  sessions: new Map(),
  strangers: new Set(),
  running: new Map(),
};
Reflect.set(globalThis, Symbol.for(ID), state);

/**
 * Reports an event. OpenClaw does not wait for its observers, so the next check does.
 * @param {GuardEvent} event
 */
function record(event) {
  state.recorded = state.recorded.then(() => askGuard(event));
}

/**
 * @param {{session: string, cwd: string}} where
 * @param {string} text
 * @param {import("../extension/protocol.d.ts").Prompt["from"]} from
 */
function hear(where, text, from) {
  if (from === "stranger") state.strangers.add(where.session);
  record({ ...where, guard_event: "prompt", prompt: { text, from } });
}

/** @param {Context} ctx */
const isSubagent = (ctx) => ctx.sessionKey?.includes(":subagent:") === true;

/**
 * A session's key outlasts `/new`, and its id does not. A subagent is announced by its key alone.
 * @param {Api} api
 * @param {Context} ctx
 */
function conversation(api, ctx) {
  const session = (isSubagent(ctx) ? ctx.sessionKey : (ctx.sessionId ?? ctx.sessionKey)) ?? "gateway";
  const cwd =
    ctx.workspaceDir ??
    state.sessions.get(ctx.sessionKey)?.cwd ??
    api.runtime.agent.resolveAgentWorkspaceDir(api.config, ctx.agentId ?? "main");
  state.sessions.set(ctx.sessionKey, { session, cwd });
  return { session, cwd };
}

/**
 * Groups, channels and webhooks carry other people's words, whoever starts the turn.
 * @param {{senderId?: string, senderIsOwner?: boolean}} sender
 * @param {Context} ctx
 */
function fromStranger(sender, ctx) {
  return /:(group|channel|hook):/.test(ctx.sessionKey ?? "") || (Boolean(sender.senderId) && !sender.senderIsOwner);
}

/**
 * @param {Api} api
 * @returns {Evaluate}
 */
const judge = (api) => async (event, ctx) => {
  // The calls inside these two come here by themselves.
  if (event.toolName === "tool_call" || event.toolKind === "code_mode_exec") return undefined;
  const where = conversation(api, ctx);
  // Not every run reports its prompt.
  if (fromStranger(ctx.requester ?? {}, ctx) && !state.strangers.has(where.session)) hear(where, "", "stranger");
  await state.recorded;
  const call = { id: event.toolCallId ?? "", tool: event.toolName, input: event.params };
  const answer = await askGuard({ ...where, guard_event: "call", call, can_ask: Boolean(ctx.requester?.channel) });
  if (answer.verdict === "deny") return { block: true, blockReason: answer.message ?? "[guard] Denied." };
  const run = () => state.running.set(`${where.session} ${call.id}`, call);
  if (answer.verdict === "allow") return void run();
  return {
    requireApproval: {
      pluginId: ID,
      title: `Guard: ${answer.rule}`.slice(0, 80),
      description: `${answer.message}\n${answer.tool}: ${answer.target}`.slice(0, DESCRIPTION_LIMIT).toWellFormed(),
      severity: "warning",
      // OpenClaw would forget an "always".
      allowedDecisions: ["allow-once", "deny"],
      onResolution(resolution) {
        const pick = resolution === "allow-once" ? "once" : "deny";
        if (pick === "once") run();
        record({ ...where, guard_event: "choice", choice: { decision: answer.decision ?? "", pick } });
      },
    },
  };
};

/**
 * Reports the result of a call that Guard let run, once. OpenClaw also has results for blocked and invalid calls.
 * @param {{session: string, cwd: string}} where
 * @param {string | undefined} id
 * @param {{content?: unknown, details?: unknown}} result
 * @param {boolean | undefined} failed
 */
function conclude(where, id, result, failed) {
  const key = `${where.session} ${id ?? ""}`;
  const call = state.running.get(key);
  if (!call) return false;
  state.running.delete(key);
  const ok = !failed && !Object(result.details).exitCode;
  record({ ...where, guard_event: "result", call, result: { ok, content: result.content ?? result } });
  return true;
}

/** @param {Api} api */
function observe(api) {
  api.on("before_agent_run", (event, ctx) => {
    const relayed = isSubagent(ctx) || (ctx.inputProvenance?.kind ?? "external_user") !== "external_user";
    hear(conversation(api, ctx), event.prompt, fromStranger(event, ctx) ? "stranger" : relayed ? "tool" : "user");
    return { outcome: "pass" };
  });
  // This gets a result as the tool gave it. Of a call inside another, it gets only the outer one's.
  api.registerAgentToolResultMiddleware((event, ctx) => {
    const where = conversation(api, ctx);
    if (conclude(where, event.toolCallId, event.result, event.isError)) return;
    hear(where, event.result.content.map((block) => (block.type === "text" ? block.text : "")).join("\n"), "tool");
  });
  // This gets every call, but masks more than the model is spared.
  api.on("after_tool_call", (event, ctx) => {
    conclude(conversation(api, ctx), event.toolCallId, event.result ?? { content: event.error }, Boolean(event.error));
  });
  api.on("subagent_spawned", (_, ctx) => {
    const parent = state.sessions.get(ctx.requesterSessionKey);
    if (!parent || !ctx.childSessionKey) return;
    record({ guard_event: "start", session: ctx.childSessionKey, parent: parent.session, reports_back: true });
  });
  api.on("session_end", (_, ctx) => {
    state.sessions.delete(ctx.sessionKey);
    state.strangers.delete(ctx.sessionId);
  });
}

export default {
  id: ID,
  /** @param {Api} api */
  register(api) {
    // A policy, because `openclaw agent exec` never calls the before_tool_call hook.
    api.registerTrustedToolPolicy({ id: ID, description: "Checks each call with Guard", evaluate: judge(api) });
    observe(api);
  },
};
