// Choosing a scene's file: its limit comes before it has been sent in vain, and a map file is previewed.
function chosen(field) {
  const [file, { form, dataset }] = [field.files[0], field];
  const isMap = dataset.mapEndings.split(",").some((ending) => file?.name.toLowerCase().endsWith(ending));
  const most = isMap ? dataset.mapMegabytes : dataset.mostMegabytes;
  field.setCustomValidity(file?.size > most * 2 ** 20 ? `That file is too large: the limit is ${most} MB.` : "");
  const [name, preview] = [form.elements.name, form.querySelector("#map-preview")];
  if (file && name && [name.defaultValue, name.dataset.suggested].includes(name.value)) {
    name.value = name.dataset.suggested = file.name.replace(/\.\w+$/, "").replace(/[_\s-]+/g, " ").replace(/^./, (first) => first.toUpperCase()).slice(0, name.maxLength);
  }
  if (preview) htmx.trigger(preview, "htmx:abort");
  preview?.replaceChildren();
  if (field.reportValidity() && isMap && preview) htmx.trigger(preview, "map:chosen");
}

// The site's policy allows no data addresses, so the preview's picture is painted.
async function paint(canvas) {
  const bytes = Uint8Array.from(atob(canvas.dataset.picture), (letter) => letter.charCodeAt(0));
  delete canvas.dataset.picture;
  if (!bytes.length) return;
  const picture = await createImageBitmap(new Blob([bytes]));
  Object.assign(canvas, { width: picture.width, height: picture.height }).getContext("2d").drawImage(picture, 0, 0);
}

export function attach() {
  const field = document.querySelector("[data-map-endings]");
  if (field && !field.onchange) {
    field.onchange = () => chosen(field);
    if (field.files.length) chosen(field);
  }
  document.querySelectorAll("canvas[data-picture]").forEach(paint);
}
