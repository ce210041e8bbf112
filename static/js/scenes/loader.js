// Fetches the map's scripts only once a page has a map.
function load() {
  if (document.querySelector("#scene .map")) import("./scene.js").then(({ attach }) => attach());
  if (document.querySelector("[data-blast]")) import("./blast.js").then(({ attach }) => attach());
  if (document.querySelector("[data-map-endings]")) import("./upload.js").then(({ attach }) => attach());
}

document.addEventListener("htmx:afterSettle", load);
addEventListener("DOMContentLoaded", load);
