// Signing in changes the CSRF token, so a page that was opened before that sends the cookie's, and not its own.
import { credentials } from "./requests.js";

document.addEventListener("htmx:configRequest", ({ detail: { headers, parameters } }) => {
  Object.assign(headers, credentials());
  delete parameters.csrfmiddlewaretoken; // Django would prefer it to the header.
});

document.addEventListener("formdata", ({ formData }) => {
  if (!formData.has("csrfmiddlewaretoken")) return;
  const { "X-CSRFToken": token, "X-Page-User": user } = credentials();
  if (token) formData.set("csrfmiddlewaretoken", token);
  formData.set("page_user", user);
}, true);
