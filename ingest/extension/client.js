import { execFile } from "node:child_process";

/** The hook's command line. `guard install` fills it in. */
export const HOOK = ["guard-hook"];

/** Agents set their extensions no deadline. This one leaves room for a two-minute wait for an approval. */
const DEADLINE_MS = 150_000;

/**
 * Sends an event to the hook. It never rejects: anything but a clear answer is a deny that names the cause.
 * @param {import("./protocol.d.ts").Event} event
 * @returns {Promise<import("./protocol.d.ts").Answer>}
 */
export async function askGuard(event) {
  try {
    const answer = JSON.parse(await runHook(JSON.stringify(event)));
    if (!["allow", "ask", "deny"].includes(answer.verdict)) throw new Error("its answer has no verdict");
    return answer;
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    const message = `[guard] Guard did not answer: ${cause}. Ask the user to run \`guard doctor\`.`;
    return { verdict: "deny", message: cause.startsWith("[guard]") ? cause : message };
  }
}

/**
 * @param {string} input
 * @returns {Promise<string>}
 */
function runHook(input) {
  const [program = "", ...args] = HOOK;
  return new Promise((resolve, reject) => {
    const child = execFile(program, args, { timeout: DEADLINE_MS, killSignal: "SIGKILL" }, (error, stdout, stderr) => {
      if (error) reject(new Error(stderr.trim() || `${program} ended with ${error.signal ?? error.code}`));
      else resolve(stdout);
    });
    // A hook that exits before it has read the event is reported above.
    child.stdin?.on("error", () => {});
    child.stdin?.end(input);
  });
}
