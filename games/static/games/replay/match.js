/** Runs the replay on the page of a match or a run. */

import { find, write } from "../table/dom.js";
import { followLink, mountSharing } from "./links.js";
import { indexOfCard } from "./moments.js";
import { failureWords, fetchShow, mountStage } from "./stage.js";

const stage = find(document, ".stage");
const tell = (/** @type {string} */ text) => write(find(stage, ".turn-words"), text);

const show = await fetchShow(stage.dataset.show ?? "", {}, tell).catch((error) => tell(failureWords(error)));
if (show) {
  const viewer = mountStage(stage, show);
  followLink(viewer);
  if (stage.querySelector(".sharing")) mountSharing(find(stage, ".sharing"), viewer);
  for (const link of document.querySelectorAll("a[data-card]")) {
    link.addEventListener("click", () => viewer.playback.visit(indexOfCard(viewer.moments, Number(link.getAttribute("data-card")))));
  }
}
