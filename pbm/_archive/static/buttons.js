// @ts-check
// Rows of buttons that are made from a list.
"use strict";

/** @typedef {{label: string, act: (event: Event) => unknown, icon?: string, id?: string, isMain?: boolean, isPressed?: boolean}} Button */

/** What each row was last made from. @type {WeakMap<Element, string>} */
const made = new WeakMap();

/** @param {Button} button */
function elementOf({ label, icon, id, isMain, isPressed }) {
  const element = Object.assign(document.createElement("button"), { type: "button" }, id && { id });
  element.classList.toggle("main", Boolean(isMain));
  if (isPressed !== undefined) element.setAttribute("aria-pressed", String(isPressed));
  if (!icon) return Object.assign(element, { textContent: label });
  // As an image, a game's icon can run no script.
  const src = `data:image/svg+xml,${encodeURIComponent(icon)}`;
  element.append(Object.assign(document.createElement("img"), { src, alt: "", draggable: false }));
  element.setAttribute("aria-label", label);
  return Object.assign(element, { className: "icon", title: label });
}

/** Buttons that look the same stay in place, and so keep the focus. @param {string} id @param {Button[]} buttons */
function putButtons(id, buttons) {
  const [row, look] = [byId(id), JSON.stringify(buttons)];
  if (made.get(row) !== look) row.replaceChildren(...buttons.map(elementOf));
  made.set(row, look);
  row.querySelectorAll("button").forEach((element, index) => {
    element.onclick = buttons[index].act;
  });
}
