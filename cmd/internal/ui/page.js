// The daemon draws every view. This script admits the tab, puts views in place and keeps them fresh.

/** @typedef {{ newest: string, asks: number }} Pulse */

const PULSE_MS = 1000;
const TYPING_MS = 200;
const TOAST_MS = 6000;
const KEY_ITEM = "guard-key";

/** @param {string} selector */
const element = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const main = element("main");
const tabs = [...document.querySelectorAll("nav a")].filter((tab) => tab instanceof HTMLAnchorElement);

/** The key lives here alone, but for the moment of a reload. */
let key = "";
/** @type {Pulse} What the view was drawn from. */
let seen = { newest: "0", asks: -1 };
/** Counts the changes of view, so that a slow answer cannot replace a later one. */
let turn = 0;
let typing = 0;
let toasting = 0;

/** The daemon no longer knows this tab. */
class Locked extends Error {}

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
async function request(path, options) {
  const response = await fetch(path, { ...options, headers: { "Guard-Key": key } });
  if (response.status === 403) {
    key = "";
    main.innerHTML = await response.text();
    throw new Locked();
  }
  return response;
}

/**
 * Runs a task, and shows whether the daemon could be reached.
 * @param {() => Promise<void>} task
 */
async function attempt(task) {
  let state = "live";
  try {
    await task();
  } catch (error) {
    state = error instanceof Locked ? "locked" : "offline";
  }
  const connection = element("#connection");
  if (connection.className !== state) {
    connection.className = state;
    connection.textContent = state === "offline" ? "offline: run guard ui again" : state;
  }
}

function route() {
  const [name, query] = location.hash.slice(1).split("?");
  return { name: name && /^[a-z]+$/.test(name) ? name : "decisions", query: new URLSearchParams(query) };
}

/**
 * Fetches a view. It is null if there is nothing new.
 * @param {string} name
 * @param {URLSearchParams} [query]
 */
async function view(name, query) {
  const response = await request(`view/${name}?${query ?? ""}`);
  const template = document.createElement("template");
  template.innerHTML = await response.text();
  return response.status === 204 ? null : template.content;
}

async function show() {
  const mine = ++turn;
  const { name, query } = route();
  const content = await view(name, query);
  if (!content || mine !== turn) return;
  main.replaceChildren(content);
  main.focus({ preventScroll: true });
  scrollTo(0, name === "conversation" ? document.body.scrollHeight : 0);
  for (const tab of tabs) tab.ariaCurrent = tab.hash.startsWith(`#${name}`) ? "page" : null;
  document.title = `${main.querySelector("h1")?.lastChild?.textContent} · Guard`;
  // A graph that is wider than the screen starts at its decision.
  const verdict = main.querySelector(".decision-node");
  const { left = 0, right = 0 } = verdict?.getBoundingClientRect() ?? {};
  verdict?.closest(".drawing")?.scrollBy((left + right - innerWidth) / 2, 0);
}

/**
 * Replaces the live part of the view, and leaves the filters and the focus as they are.
 * @param {string} [after] Only if something has happened after this node.
 */
async function refresh(after) {
  const mine = turn;
  const { name, query } = route();
  if (after) query.set("after", after);
  const content = await view(name, query);
  const fresh = content?.querySelector(".live");
  if (!fresh || mine !== turn) return;
  const focused = document.activeElement?.id;
  pauseButtons(() => main.querySelector(".live")?.replaceWith(fresh));
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

/** However busy the agents are, the page draws at most once a beat. */
async function beat() {
  const pulse = /** @type {Pulse} */ (await (await request("pulse")).json());
  const { name, query } = route();
  if (pulse.asks !== seen.asks) {
    element("#waiting-tab").dataset.count = String(Number((await view("count"))?.textContent) || 0);
    if (name === "waiting") await refresh();
  }
  const follows = name !== "waiting" && !query.has("before") && main.querySelector(".live");
  if (follows && pulse.newest !== seen.newest) await refresh(seen.newest);
  seen = pulse;
}

/**
 * A card that has just moved under the pointer must not take a click that was meant for another.
 * @param {() => void} change
 */
function pauseButtons(change) {
  const cards = () => [...main.querySelectorAll("button")].map((button) => button.id).join();
  const before = cards();
  change();
  if (cards() === before) return;
  for (const button of main.querySelectorAll("button")) {
    button.disabled = true;
    setTimeout(() => button.removeAttribute("disabled"), PULSE_MS / 2);
  }
}

/** @param {HTMLFormElement} form */
const fields = (form) => new URLSearchParams([...new FormData(form)].flatMap(([n, v]) => (v ? [[n, String(v)]] : [])));

/** @param {HTMLFormElement} form */
function filter(form) {
  clearTimeout(typing);
  typing = setTimeout(() => {
    if (!form.isConnected) return;
    history.replaceState(null, "", `#decisions?${fields(form)}`);
    turn++;
    attempt(refresh);
  }, TYPING_MS);
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLButtonElement} button
 */
async function answer(form, button) {
  const body = fields(form);
  body.set(button.name, button.value);
  const toast = element("#toast");
  toast.innerHTML = await (await request("answer", { method: "POST", body })).text();
  clearTimeout(toasting);
  toasting = setTimeout(() => toast.replaceChildren(), TOAST_MS);
  await beat();
}

/** @param {number} by */
function move(by) {
  const stops = [...main.querySelectorAll("a.row, a.stop, .actions button")].filter((s) => s instanceof HTMLElement);
  const at = stops.findIndex((stop) => stop.matches(":focus"));
  stops[Math.max(0, Math.min(stops.length - 1, at + by))]?.focus();
}

/** @param {KeyboardEvent} event */
function shortcut(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape") return main.focus({ preventScroll: true });
  if (event.target instanceof HTMLInputElement || event.target instanceof HTMLSelectElement) return;
  const search = document.getElementById("text");
  if (event.key === "j" || event.key === "k") move(event.key === "j" ? 1 : -1);
  else if (event.key === "/" && search) {
    event.preventDefault();
    search.focus();
  } else tabs[Number(event.key) - 1]?.click();
}

/** Trades the ticket in the address, or the key from before a reload, for a new key. */
async function enter() {
  const ticket = location.hash.match(/^#ticket=(\w+)/)?.[1];
  if (ticket) history.replaceState(null, "", "#decisions");
  key = ticket ?? sessionStorage.getItem(KEY_ITEM) ?? "";
  sessionStorage.removeItem(KEY_ITEM);
  key = await (await request("enter", { method: "POST" })).text();
  await show();
  await beat();
}

addEventListener("hashchange", () => attempt(location.hash.startsWith("#ticket=") ? enter : show));
addEventListener("keydown", shortcut);
main.addEventListener("input", ({ target }) => {
  const form = target instanceof Element && target.closest("form");
  if (form) filter(form);
});
main.addEventListener("submit", (event) => {
  event.preventDefault();
  const { target, submitter } = event;
  if (target instanceof HTMLFormElement && submitter instanceof HTMLButtonElement) {
    attempt(() => answer(target, submitter));
  }
});
// A browser may write its session storage to disk, so the key that is left there dies within seconds.
addEventListener("pagehide", () => {
  sessionStorage.setItem(KEY_ITEM, key);
  attempt(async () => void (await request("leave", { method: "POST", keepalive: true })));
});
addEventListener("pageshow", ({ persisted }) => persisted && attempt(enter));

await attempt(enter);
for (;;) {
  await new Promise((resolve) => setTimeout(resolve, PULSE_MS));
  if (key && !document.hidden) await attempt(beat);
}
