// Gives the limit before a large file has been sent in vain.
document.addEventListener("change", ({ target }) => {
  const most = target.dataset.mostMegabytes;
  if (!most) return;
  target.setCustomValidity(target.files[0]?.size > most * 2 ** 20 ? `That file is too large: the limit is ${most} MB.` : "");
  target.reportValidity();
});
