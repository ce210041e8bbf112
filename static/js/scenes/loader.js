// Fetches the map's scripts only once a page has a map.
function load() {
  if (document.querySelector("#scene .map")) import("./scene.js").then(({ attach }) => attach());
  if (document.querySelector("[data-blast]")) import("./blast.js").then(({ attach }) => attach());
  // A phone must not be left on the tab of a scene that has been put away.
  if (document.querySelector("#scene[hidden]") && document.querySelector(".pane-tabs [value=scene]:checked")) {
    document.querySelector(".pane-tabs [value=log]").click();
  }
}

document.addEventListener("htmx:afterSettle", load);
addEventListener("DOMContentLoaded", load);
