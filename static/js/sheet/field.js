// One field of a sheet, from the first keystroke until the server has it.
import { draftNamed } from "../drafts/store.js";
import { parsed, post, refusalIn } from "../requests.js";
import { toast } from "../toasts.js";

const PAUSE_MS = 1000;
const RETRY_MS = 5000;
const PATIENCE_MS = 20000;
const MOST_UNANSWERED = 10;
// A browser lets about 64 KB of requests outlive their page.
const MOST_KEPT_ALIVE = 15000;
const UNREACHABLE = "Not saved: the server did not answer. What you typed is still here.";
const TOO_FAST = "Not saved yet: you have made a great many changes. It will be sent again in a few seconds.";
const FAILURES = {
  403: "Not saved: you can no longer edit this sheet. If you should be able to, copy your text and reload the page.",
  404: "Not saved: this sheet is no longer here.",
};

/** Its state is one of typing, saving, saved, refused, failed and clash. Each change raises `sheet:state`. */
export class Field {
  state = "saved";
  #timer;
  #request = null;
  #theirs = null;
  // Texts sent without an answer. The server may hold any of them, and that is no clash.
  #unanswered = [];

  constructor(box) {
    this.box = box;
    this.control = box.querySelector("input, select, textarea");
    this.address = box.closest("[data-save]").dataset.save;
    this.draftName = `${this.address}#${box.dataset.path}`;
  }

  get unanswered() {
    return this.#unanswered;
  }

  get text() {
    if (this.control.type !== "checkbox") return this.control.value;
    return this.control.checked ? "on" : "";
  }

  set text(text) {
    if (this.control.type === "checkbox") this.control.checked = text !== "";
    else this.control.value = text;
  }

  typed() {
    if (this.state === "clash") {
      this.#showMine();
      return this.#tell();
    }
    this.#become("typing");
    // An emptied line is usually on its way to another value.
    if (this.text.trim() || this.control.type !== "text") this.#timer = setTimeout(() => this.save(), PAUSE_MS);
  }

  /** Takes up typing that an earlier page could not save. */
  resume(text, { seen, unanswered }) {
    this.text = text;
    this.box.dataset.seen = seen;
    this.#unanswered = unanswered;
    return this.retry();
  }

  /** Sends what is unsent, one request at a time. Resolves when the field has come to rest. */
  async save() {
    while (this.#request || this.state === "typing") {
      await (this.#request ??= this.#send().finally(() => (this.#request = null)));
    }
  }

  /** The page may be about to go, so there is no waiting for an earlier request. */
  saveAtOnce() {
    if (this.state !== "typing") return;
    if (this.#request) this.#post(this.text).catch(() => {});
    this.save();
  }

  retry() {
    this.#become("typing");
    return this.save();
  }

  keepMine() {
    this.box.dataset.seen = this.#theirs.seen;
    return this.retry();
  }

  useTheirs() {
    this.text = this.#theirs.text;
    this.box.dataset.seen = this.#theirs.seen;
    this.#become("saved");
  }

  async #send() {
    const text = this.text;
    this.#become("saving");
    try {
      const response = await this.#post(text);
      if (response.status >= 500) return this.#tryLater(refusalIn(await response.text())?.textContent ?? UNREACHABLE);
      if (response.status === 429) return this.#tryLater(TOO_FAST);
      const body = await response.text();
      const refusal = response.status === 422 && refusalIn(body);
      if (refusal?.dataset?.field === "sign-in") return this.#tryLater(refusal.textContent);
      this.#answered(text, response.status, body);
    } catch {
      this.#tryLater(UNREACHABLE);
    }
  }

  #tryLater(reason) {
    if (this.state !== "saving") return;
    this.#complain("failed", reason);
    this.#timer = setTimeout(() => this.retry(), RETRY_MS);
  }

  #post(value) {
    const body = new URLSearchParams({ path: this.box.dataset.path, seen: this.box.dataset.seen, value, draft_id: draftNamed(this.draftName)?.id ?? "" });
    for (const text of this.#unanswered) body.append("unanswered", text);
    this.#unanswered = [...this.#unanswered.filter((text) => text !== value), value].slice(-MOST_UNANSWERED);
    this.#tell();
    return post(this.address, body, {
      keepalive: body.toString().length < MOST_KEPT_ALIVE,
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
  }

  #answered(text, status, body) {
    if (status === 200 || status === 409) this.#unanswered = this.#unanswered.slice(this.#unanswered.indexOf(text) + 1);
    // What `saveAtOnce` sent may have overtaken this request. The next one will tell.
    const overtaken = this.state === "typing" && this.#unanswered.length > 0;
    if (status === 409 && !overtaken) return this.#clash(JSON.parse(body));
    if (status === 200) this.box.dataset.seen = JSON.parse(body).seen;
    // Typing since has made the answer out of date, and will bring another.
    if (this.state !== "saving") return;
    if (status === 200) return this.#become("saved");
    if (status !== 422) return this.#complain("failed", FAILURES[status] ?? UNREACHABLE);
    this.#complain("refused", parsed(body).body.textContent.trim());
  }

  #clash(theirs) {
    this.#theirs = theirs;
    this.#become("clash").querySelector("[data-theirs]").textContent = theirs.words || "(empty)";
    this.#showMine();
  }

  #showMine() {
    const { type, checked, selectedOptions, value } = this.control;
    const words = type === "checkbox" ? (checked ? "Yes" : "No") : (selectedOptions?.[0].text ?? value);
    this.box.querySelector("[data-mine]").textContent = words || "(empty)";
  }

  #complain(state, message) {
    this.#become(state).querySelector("[data-message]").textContent = message;
    if (!this.box.isConnected) toast(message, "error");
  }

  /** Returns the note that goes with the state, if it has one. */
  #become(state) {
    clearTimeout(this.#timer);
    this.state = this.box.dataset.state = state;
    this.box.querySelector(".autosave-note")?.remove();
    const note = document.getElementById(`save-${state}`)?.content.firstElementChild.cloneNode(true);
    if (note) {
      note.id = `${this.control.id}-note`;
      this.box.append(note);
      this.box.closest("details")?.setAttribute("open", "");
      this.control.setAttribute("aria-describedby", note.id);
    } else this.control.removeAttribute("aria-describedby");
    this.control.ariaInvalid = state === "refused" ? "true" : null;
    this.#tell();
    return note;
  }

  #tell() {
    document.dispatchEvent(new CustomEvent("sheet:state", { detail: this }));
  }
}
