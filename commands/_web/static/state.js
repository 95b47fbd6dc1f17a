// @ts-check
// Reads what the server's state says. Nothing here is ever changed by a script.

/** The banner's data: marks such as `state` and `position`, and flags such as `mayMove`. */
export const facts = () => byId("banner").dataset;

export const isLatest = () => replay.at === replay.last;

/** @param {string} id */
export const formOf = (id) => /** @type {HTMLFormElement} */ (byId(id));

/** @param {string} id The form's. @param {string} name */
export const fieldOf = (id, name) =>
  /** @type {HTMLInputElement} */ (formOf(id).elements.namedItem(name));

/** @param {string} id The form's. */
export const isSending = (id) => byId(id).getAttribute("aria-busy") === "true";
