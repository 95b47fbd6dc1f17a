// @ts-check
// Words that are typed but not sent. They outlast a reload, and a note is not written over unseen.
import { facts, fieldOf, formOf, isSending } from "./state.js";

const FORMS = ["confirm", "chat", "note", "report"];
const forms = () => FORMS.filter((id) => document.getElementById(id) && fieldOf(id, "words"));
/** @param {string} id */
const keyOf = (id) => `draft ${location.pathname} ${facts().user} ${id}`;
const keptNote = () => ({
  text: byId("kept-text").textContent ?? "",
  mark: byId("kept-text").dataset.mark ?? "",
});

/** @param {string} id */
function save(id) {
  const { value, defaultValue } = fieldOf(id, "words");
  const base = id === "note" ? fieldOf(id, "was").value : facts().position;
  if (value === defaultValue) sessionStorage.removeItem(keyOf(id));
  else sessionStorage.setItem(keyOf(id), JSON.stringify({ value, base }));
}

/** @param {string} id */
function restore(id) {
  const draft = JSON.parse(sessionStorage.getItem(keyOf(id)) ?? "null");
  // In another position, the move that these words were for may have gone with them.
  if (!draft || (id === "confirm" && draft.base !== facts().position)) return;
  fieldOf(id, "words").value = draft.value;
  if (id === "note") fieldOf(id, "was").value = draft.base;
  formOf(id).closest("details")?.setAttribute("open", "");
}

/** The box follows the stored note. While it holds other words, the newer note is shown beside it. */
export function showNote({ isKept = false } = {}) {
  if (!document.getElementById("note") || isSending("note")) return;
  const [box, was, kept] = [fieldOf("note", "words"), fieldOf("note", "was"), keptNote()];
  if (isKept || box.value === box.defaultValue || box.value.trim() === kept.text) {
    if (isKept || was.value !== kept.mark) box.value = box.defaultValue = kept.text;
    was.value = kept.mark;
    byId("kept-note").hidden = true;
    save("note");
  } else if (was.value !== kept.mark) {
    byId("kept-note").hidden = false;
  }
  if (kept.text) box.closest("details")?.setAttribute("open", "");
}

/** The position that the comment in the box was written in. @type {string | undefined} */
let commentedOn;

/** A comment must not go with a move in a later position. It waits in Talk's box, so it is not lost. */
export function setOldCommentAside() {
  const comment = fieldOf("confirm", "words");
  if (isSending("confirm") || commentedOn === facts().position) return;
  commentedOn = facts().position;
  if (!comment.value.trim() || !forms().includes("chat")) return;
  const chat = fieldOf("chat", "words");
  chat.value = `${chat.value}\n${comment.value}`.trim();
  comment.value = "";
  for (const id of ["chat", "confirm"]) save(id);
  tell("The game has changed, so your move was not played. Its comment is in Talk's box.", true);
}

/** @param {() => Promise<unknown>} refresh Brings the page up to date. */
export function keepDrafts(refresh) {
  commentedOn = facts().position;
  formOf("confirm").addEventListener("refused", setOldCommentAside);
  // The page may have shown the move's outcome before its answer came.
  formOf("confirm").addEventListener("done", setOldCommentAside);
  for (const id of forms()) {
    restore(id);
    formOf(id).addEventListener("input", () => save(id));
    formOf(id).addEventListener("done", () => save(id));
  }
  if (!forms().includes("note")) return;
  const [form, box] = [formOf("note"), fieldOf("note", "words")];
  let sent = "";
  form.addEventListener("submit", () => {
    if (!isSending("note")) sent = box.value;
  });
  form.addEventListener("done", async () => {
    await refresh();
    fieldOf("note", "was").value = keptNote().mark;
    byId("kept-note").hidden = true;
    showNote({ isKept: box.value === sent });
  });
  form.addEventListener("refused", async (event) => {
    if (/** @type {CustomEvent} */ (event).detail.status !== 409) return;
    await refresh();
    showNote();
    // Its writer has now been shown the other note, so the next try replaces that.
    fieldOf("note", "was").value = keptNote().mark;
  });
  showNote();
}
