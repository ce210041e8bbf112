// Fetches the map's scripts only once a page has a map, and a GM's tools only for a GM.
// Those that are imported at second hand are asked for at once too, which saves round trips.
const viewing = () => [import("./view.js"), import("./camera.js"), import("./framing.js"), import("./grid.js"), import("./svg.js")];
const playing = () => [import("./tokens.js"), import("./carrying.js"), import("./strokes.js"), import("./tools.js"), import("./gestures.js"), import("./labels.js"), import("./tiles.js")];

async function loadScene(map) {
  const gms = map.matches(".for-gms") && import("./gm-tools.js");
  const [scene, more] = await Promise.all([import("./scene.js"), gms, gms && import("./building.js"), ...viewing(), ...playing()]);
  scene.attach(more?.gmToolsFor);
}

function load() {
  const map = document.querySelector("#scene .map");
  if (map) loadScene(map);
  if (document.querySelector("[data-blast]")) import("./blast.js").then(({ attach }) => attach());
  if (document.querySelector("[data-map-endings]")) import("./upload.js").then(({ attach }) => attach());
}

document.addEventListener("htmx:afterSettle", load);
addEventListener("DOMContentLoaded", load);
