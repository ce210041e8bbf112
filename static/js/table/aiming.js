// Tapping a face or a token makes them the target, and a card offers what can be done to them.
import { hold } from "../morphing.js";
import { postOrExplain } from "../refusals.js";
import { get, onRequest } from "../requests.js";
import { toast } from "../toasts.js";
import { openStrip } from "./strip.js";

const aim = document.getElementById("aim");
let target = null;
let actorThen = "";
let asking = null;
let acting = false; // The card is about to go, so it need not follow what its own action changes.

const actor = () => document.getElementById("chosen-character").value;
const faceOf = (uid) => document.querySelector(`#party [data-face="${uid}"]`);

function mark() {
  for (const marked of document.querySelectorAll("[data-aimed]")) marked.removeAttribute("data-aimed");
  for (const element of document.querySelectorAll(`#combatant-${target}, #scene-token-${target}`)) {
    hold(element, "data-aimed");
    element.setAttribute("data-aimed", "");
  }
}

function letGo(keepToken = false) {
  if (!target) return;
  const hadFocus = aim.contains(document.activeElement);
  target = asking = null;
  aim.replaceChildren();
  mark();
  if (!keepToken) document.getElementById("scene").dispatchEvent(new Event("token:let-go"));
  if (hadFocus) document.getElementById("dock").focus({ preventScroll: true });
}

async function fetchOptions() {
  const asked = (asking = get(`${aim.dataset.address}${target}/`).catch(() => null));
  const response = await asked;
  const html = response?.ok && (await response.text());
  if (asked !== asking) return;
  if (html) htmx.swap(aim, html, { swapStyle: "morph:innerHTML" }, { contextElement: aim });
  else letGo();
  if (!html && response?.status !== 404) toast("That did not get through. Try again in a moment.", "error");
}

// A GM's tap on an NPC takes up its bar, unless the one whose bar it is would rather attack it.
function isToPlay(uid) {
  const [face, own] = [faceOf(uid), faceOf(actor())];
  return aim.dataset.choose && face?.matches(":not(.down *)[data-npc]") && uid !== actor() && (!own || own.dataset.side === face.dataset.side);
}

async function tap(uid, toAttack = false) {
  if (!toAttack && isToPlay(uid)) {
    letGo();
    return postOrExplain(aim.dataset.choose, new URLSearchParams({ character: uid }));
  }
  if (uid !== target) aim.replaceChildren(); // Until the new card comes, the old one would fire at the old target.
  [target, actorThen] = [uid, actor()];
  mark();
  await fetchOptions();
}

document.addEventListener("click", async ({ target: pressed }) => {
  const { face, aimAt } = pressed.closest("[data-face], [data-aim-at]")?.dataset ?? {};
  const uid = face ?? aimAt;
  if (pressed.closest("[data-aim-off]") || (face && face === target)) return letGo();
  if (!uid) return;
  openStrip(false);
  await tap(uid, Boolean(aimAt));
  if (target === uid) (aim.querySelector(".aim-options .button") ?? aim.querySelector(".button"))?.focus();
});

// The bar's weapon does what the card's does.
document.getElementById("bar").addEventListener("htmx:confirm", (event) => {
  const twin = target && document.getElementById(event.target.id.replace(/^bar-/, "aim-"));
  if (!aim.contains(twin)) return;
  event.preventDefault();
  twin.click();
});

// A tap on one's own token is the start of a move. One that has no face in the strip has only its menu.
document.addEventListener("token:tapped", ({ detail: token }) => {
  const uid = token?.dataset.token;
  if (uid && uid !== actor() && faceOf(uid)) tap(uid);
  else if (uid !== actor()) letGo(Boolean(token));
});

document.addEventListener("keydown", ({ key, target: focused }) => key === "Escape" && !focused.closest("dialog") && letGo());

document.addEventListener("live:regions", ({ detail: { bar, party, scene, prompts } }) => {
  if (!target) return;
  if (actor() !== actorThen || (prompts && document.querySelector(".waiting-prompt.mine"))) letGo();
  else if (!acting && (bar || party || scene)) fetchOptions();
});

onRequest(({ elt, verb }) => {
  if (verb === "get" || !elt.closest("#aim, #move, #volley")) return;
  acting = true;
  return ({ status }) => {
    acting = false;
    if (status === 204) letGo();
  };
});
