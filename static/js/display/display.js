// The screen in the room. The stream keeps its one region up to date, and this does what markup cannot.
import "../live/pushed.js";
import { connect } from "../live/stream.js";
import { PING_MS, pingOn } from "../scenes/svg.js";
import { Camera } from "./camera.js";
import "./paging.js";

const PATIENCE_MS = 3_000; // A short break is not worth the room's attention.
const YEAR_SECONDS = 365 * 24 * 3600;
const connection = document.getElementById("connection");
let camera = null;
let lastPing = null;
let away = 0;

function showPing(ping) {
  if (!ping || ping.id === lastPing) return;
  lastPing = ping.id;
  const { scene, x, y, radius } = ping.dataset;
  if (scene !== camera.svg.dataset.scene) return;
  const drawn = pingOn(camera.grid, { x, y }, ping.textContent, +radius);
  camera.svg.querySelector(".map-sketch").append(drawn);
  setTimeout(() => drawn.remove(), PING_MS);
}

// The map's colours, a few pixels across, are stretched behind everything. A blur that size would slow a television.
async function glow(picture) {
  const [canvas, address] = [document.getElementById("display-glow"), picture?.getAttribute("href")];
  if (!canvas || canvas.address === address) return;
  canvas.address = address;
  const paint = canvas.getContext("2d");
  if (!picture) return paint.clearRect(0, 0, canvas.width, canvas.height);
  try {
    await picture.decode();
    Object.assign(paint, { filter: "blur(2px)", imageSmoothingQuality: "high" }).drawImage(picture, -4, -4, canvas.width + 8, canvas.height + 8);
  } catch {
    // The picture has been replaced meanwhile, or the browser cannot copy it. It is only decoration.
  }
}

function update() {
  const [svg, orders] = [document.querySelector("#scene .map"), document.getElementById("display-camera")];
  if (svg !== camera?.svg) {
    camera = svg && new Camera(svg);
    lastPing = orders?.firstElementChild?.id; // One that comes with its map is old.
  }
  glow(svg?.querySelector(".map-picture image"));
  // For the next time that this screen is paired.
  if (orders?.dataset.inches) document.cookie = `display_inches=${orders.dataset.inches}; path=/display; max-age=${YEAR_SECONDS}; samesite=lax`;
  if (!camera) return;
  camera.point(orders.dataset);
  showPing(orders.firstElementChild);
}

function fillTheScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen?.().catch(() => {});
}

document.addEventListener("live:regions", update);
// The smallest tile, which holds the whole map, comes after its region.
document.addEventListener("load", ({ target }) => target.matches?.(".map-picture image:first-child") && glow(target), true);
addEventListener("resize", update);
document.addEventListener("live:away", () => (away ||= setTimeout(() => (connection.hidden = false), PATIENCE_MS)));
document.addEventListener("live:back", () => {
  clearTimeout(away);
  [away, connection.hidden] = [0, true];
});
// It has been ended, and its address now gives a new code.
document.addEventListener("live:shut-out", () => {
  document.getElementById("display").replaceChildren();
  location.reload();
});
addEventListener("dblclick", fillTheScreen);
addEventListener("keydown", ({ key }) => key === "Enter" && fillTheScreen());

update();
connect();
