/** What a table's page can be to a room: its screen, its one shared device, or a phone in front of the screen. */

/** @import {Frame, Request, Scene, TableEvent} from "../table/types.js" */
/**
 * @typedef {{send: (request: Request) => boolean, reconnect: () => void,
 *   renderer: ReturnType<typeof import("../table/drawing/renderer.js").createRenderer>,
 *   timing: ReturnType<typeof import("../table/input.js").createTiming>}} Page
 * @typedef {object} Role
 * @property {(scene: Scene, event?: TableEvent) => void} draw called before the table is drawn
 * @property {import("../table/drawing/seats.js").Arrange} [arrange]
 * @property {(scene: Scene, frameTime: number) => void} [painted]
 * @property {(frame: Frame) => void} [hear]
 * @property {(timeStamp: number) => boolean} [slap] returns whether it has dealt with the viewer's slap
 */

/** @param {HTMLElement} root @returns {Promise<(root: HTMLElement, page: Page) => Role>} */
export async function loadRole({ dataset: { role } }) {
  if (role === "device") return (await import("./device.js")).mountDevice;
  return role === "screen" ? (await import("./tv.js")).mountTv : (await import("./buzzer.js")).mountBuzzer;
}

/** @param {HTMLElement} root */
export function socketQuery({ dataset }) {
  if ("runsScreen" in dataset) return "?screen=true";
  return dataset.role === "screen" ? "?watch=true" : "";
}
