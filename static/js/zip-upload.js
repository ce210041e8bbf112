// Sends a zip as the whole body of a request, which the server takes at a far larger size than a form's.
import { credentials, refusalIn } from "./requests.js";

const form = document.querySelector("form[data-most-bytes]");
const [problem, sending, button] = ["[data-problem]", "[data-sending]", "button"].map((it) => form.querySelector(it));
const BROKEN = "The zip did not get through. Check your connection and try again.";
const TOO_LARGE = `That file is too large to send. ${form.dataset.ifTooLarge}`;

function show({ busy = false, error = "" } = {}) {
  button.disabled = busy;
  sending.hidden = !busy;
  problem.hidden = !error;
  problem.querySelector("p").textContent = error;
}

function reason(request) {
  if (request.status === 413) return TOO_LARGE;
  if (request.getResponseHeader("Content-Type")?.startsWith("text/plain")) return request.responseText;
  return refusalIn(request.responseText)?.textContent ?? BROKEN;
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const [file] = form.querySelector("[type=file]").files;
  if (file.size > Number(form.dataset.mostBytes)) return show({ error: TOO_LARGE });
  // A retry with the same file starts one job; another file, after Back, starts its own.
  const key = `${form.elements.key.value.slice(0, 24)}-${file.size}-${file.lastModified}`;
  const request = new XMLHttpRequest();
  request.open("POST", `${form.action}?${new URLSearchParams({ name: file.name, key })}`);
  request.setRequestHeader("Content-Type", "application/zip");
  for (const [name, value] of Object.entries(credentials())) request.setRequestHeader(name, value);
  request.setRequestHeader("HX-Request", "true");
  request.upload.onprogress = ({ loaded, total }) => (sending.querySelector("meter").value = total && loaded / total);
  request.onerror = () => show({ error: BROKEN });
  request.onload = () => {
    const job = request.getResponseHeader("HX-Redirect");
    show({ error: job ? "" : reason(request) });
    if (job) location.assign(job);
  };
  show({ busy: true });
  request.send(file);
});
