// A classic script in the head, so that the remembered theme is set before anything is painted.
{
  const root = document.documentElement;
  root.dataset.theme = localStorage.getItem("theme") ?? "system";

  document.addEventListener("DOMContentLoaded", () => {
    for (const choice of document.getElementsByName("colour-theme")) {
      choice.checked = choice.value === root.dataset.theme;
      choice.addEventListener("change", () => {
        root.dataset.theme = choice.value;
        localStorage.setItem("theme", choice.value);
      });
    }
  });
}
