// What every page has: a sign on any table or diagram that is wider than its box.
// @ts-check
"use strict";
/** @param {ParentNode} within */
function signWideBoxes(within) {
  for (const box of within.querySelectorAll(".scroll, .rules pre")) {
    if (box.previousElementSibling?.matches(".sign")) continue;
    const sign = document.createElement("p");
    box.before(
      Object.assign(sign, {
        className: "sign",
        textContent: "Scroll sideways for more →",
        hidden: true,
      }),
    );
    new ResizeObserver(() => {
      sign.hidden = box.scrollWidth <= box.clientWidth + 1;
    }).observe(box);
  }
}

// By then a live page has noted its parts as they were served, without the signs.
addEventListener("DOMContentLoaded", () => {
  signWideBoxes(document);
  for (const part of document.querySelectorAll("[data-live]")) {
    new MutationObserver(() => signWideBoxes(part)).observe(part, { childList: true });
  }
});

// A button that is truly disabled would drop the keyboard's focus.
function dim(button, dimmed) {
  button.setAttribute("aria-disabled", dimmed);
}

/** @returns {any} The template decides what kind of element it is. */
function byId(id) {
  return document.getElementById(id);
}
