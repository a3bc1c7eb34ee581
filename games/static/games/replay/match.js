/** Runs the replay on a match's page. */

import { find, write } from "../table/dom.js";
import { linkedIndex, mountSharing } from "./links.js";
import { failureWords, mountStage, showIn } from "./stage.js";

const stage = find(document, ".stage");
const show = await fetch(stage.dataset.show ?? "")
  .then(showIn)
  .catch((error) => write(find(stage, ".turn-words"), failureWords(error)));
if (show) {
  const { moments, playback } = mountStage(stage, show);
  playback.visit(linkedIndex(moments));
  mountSharing(find(stage, ".sharing"), moments, playback.position);
}
