/**
 * Calls `sent(request)` as each htmx request leaves. The function that it returns, if any, is called with the XHR when
 * the request ends, before htmx swaps anything; its status is 0 if there was no answer.
 *
 * This listens to the XHR because htmx's later events are lost if a live update removes the requesting element.
 */
export function onRequest(sent) {
  document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
    const ended = sent(requestConfig);
    xhr.addEventListener("readystatechange", () => {
      if (xhr.readyState === XMLHttpRequest.DONE) ended?.(xhr);
    });
  });
}

const IN_PLACE = { "HX-Request": "true" };

/** `fetch`, answered as an htmx request is: with a refusal, and not with a redirect. */
export const get = (address, options) => fetch(address, { ...options, headers: IN_PLACE });

export const cookies = () => Object.fromEntries(document.cookie.split("; ").map((cookie) => cookie.split("=")));

/** The headers of a write: the newest CSRF token, and whose page this is, since someone else may have signed in since. */
export function credentials() {
  const token = cookies().csrftoken ?? JSON.parse(document.body.getAttribute("hx-headers"))["X-CSRFToken"];
  return { "X-CSRFToken": token, "X-Page-User": document.body.dataset.user ?? "" };
}

/** The same as `get`, for a write. */
export const post = (address, body, options) => fetch(address, { ...options, method: "POST", body, headers: { ...credentials(), ...IN_PLACE } });

// crypto.randomUUID exists only over https.
export const randomId = () => Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

/** A document that runs and loads nothing. */
export const parsed = (html) => new DOMParser().parseFromString(html, "text/html");

/** Whether the answer is the sign-in page, which a request is redirected to once its user is signed out. */
export function sentToSignIn(xhr) {
  const signIn = document.body.dataset.signIn;
  return xhr.responseURL !== "" && new URL(xhr.responseURL).pathname === signIn && location.pathname !== signIn;
}

/** The element in which the server says why it refused, or what is wrong with it, if this answer has one. */
export const refusalIn = (html) => parsed(html).querySelector("body > [data-refusal]");

export const succeeded = (xhr) => xhr.status >= 200 && xhr.status < 300 && !sentToSignIn(xhr);

/** The form that an element belongs to. A field outside any form stands for itself. */
export const formOf = (element) => element.form ?? element.closest("form") ?? element;

const edits = new WeakMap();

/** A number that grows whenever the user changes something in the form. */
export const editCount = (form) => edits.get(form) ?? 0;

// Captured, so that a request triggered by this very input already counts it.
document.addEventListener("input", ({ target }) => edits.set(formOf(target), editCount(formOf(target)) + 1), true);

/** Has a change that a script made count as one that the user typed. */
export const markEdited = (element) => element.dispatchEvent(new Event("input", { bubbles: true }));
