// Starts a chat in OpenClaw's Gateway and answers its approvals, as a person in a chat client would.
// Arguments: the folder of the clients, the session, the message, then one decision for each approval.
import { createRequire } from "node:module";

const [clients, sessionKey, message, ...decisions] = process.argv.slice(2);
const { GatewayClient } = await import(createRequire(`${clients}/`).resolve("openclaw/plugin-sdk/gateway-runtime"));

const client = new GatewayClient({
  url: "ws://127.0.0.1:18789",
  token: "test",
  caps: ["approvals"],
  scopes: ["operator.admin", "operator.read", "operator.write", "operator.approvals"],
  onHelloOk: () => client.request("chat.send", { sessionKey, message, idempotencyKey: message }),
  onEvent({ event, payload }) {
    if (event === "plugin.approval.requested") {
      console.log(payload.request.description);
      client.request("plugin.approval.resolve", { id: payload.id, decision: decisions.shift() });
    }
    if (event === "chat" && payload.sessionKey === sessionKey && payload.state === "final") process.exit(0);
  },
});
client.start();
setInterval(() => {}, 1000);
