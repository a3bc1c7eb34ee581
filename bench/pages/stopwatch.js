/** Runs before the table's own scripts, and notes in `window.laps` how soon each key and card shows. */

const GIVE_UP = 30; // frames
const laps = (window.laps = { flip: [], slap: [], card: [] });
const one = (selector) => document.querySelector(selector);
const isLive = (zone) => one(zone)?.getAttribute("aria-disabled") === "false";
const isOpaque = (element) => Boolean(element) && getComputedStyle(element).opacity > 0.9;

/** Call it as the handler ends, so that in each frame it looks after the page has had its turn. */
function watch(kind, happened, began, isShown) {
  const handler = performance.now() - began;
  let frames = 0;
  requestAnimationFrame(function look() {
    if (++frames < GIVE_UP && !isShown()) return requestAnimationFrame(look);
    // A message posted in a frame arrives once the main thread has painted it.
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => laps[kind].push({ frames, handler, painted: performance.now() - happened });
    port2.postMessage(null);
  });
}

/** What would show that this key has been noticed, or nothing if the key has no work now. */
function effectOf(code) {
  const { laid } = one("[data-table]").dataset;
  const hand = () => one(`[data-hand="${one("[data-me]").dataset.seat}"]`);
  const lift = () => getComputedStyle(one(".zone-flip")).translate;
  if (code === "Space" && isLive(".zone-slap") && !hand()) return ["slap", () => isOpaque(hand())];
  if (code === "KeyF" && isLive(".zone-flip") && !one(".is-lifting")) {
    const resting = lift();
    return ["flip", () => lift() !== resting || one("[data-table]").dataset.laid !== laid];
  }
}

let effect, pressed;
addEventListener("keydown", ({ code }) => ([effect, pressed] = [effectOf(code), performance.now()]), true);
/** Call it once the page listens to the keys, so that this listener runs after its own. */
window.timeKeys = () =>
  addEventListener("keydown", ({ timeStamp }) => effect && watch(effect[0], timeStamp, pressed, effect[1]));

window.WebSocket = class extends WebSocket {
  set onmessage(handle) {
    super.onmessage = handle && ((event) => timeFrame(event, handle));
  }
};

function timeFrame(event, handle) {
  const { type, board } = JSON.parse(event.data);
  const top = () => one(".pile-cards").lastElementChild;
  const [covered, began] = [top(), performance.now()];
  handle(event);
  if (type === "card" && board.pile.length)
    watch("card", event.timeStamp, began, () => top() !== covered && isOpaque(top()));
}
