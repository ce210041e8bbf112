// On a phone a row of tabs scrolls sideways, and the current one may start out of sight.
for (const current of document.querySelectorAll(".tabs > :is([aria-current], button:has(+ .menu [aria-current]))")) {
  const row = current.parentElement;
  row.scrollLeft = current.offsetLeft - (row.clientWidth - current.offsetWidth) / 2;
}
