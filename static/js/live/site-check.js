// An administrator's browser tries the stream, so that a bad proxy is found before the players find it.
import { isHeldBack, report } from "./buffering.js";

const warning = document.getElementById("stream-warning");
const heldBack = await isHeldBack(warning);
if (heldBack || (heldBack === false && !warning.hidden)) {
  const answer = await report(warning, heldBack);
  if (answer.ok && !answer.redirected) warning.outerHTML = await answer.text();
}
