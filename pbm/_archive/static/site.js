// What every page has: a sign on any table or diagram that is wider than its box.
// @ts-check
"use strict";
for (const box of document.querySelectorAll(".scroll, .rules pre")) {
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

// A button that is truly disabled would drop the keyboard's focus.
function dim(button, dimmed) {
  button.setAttribute("aria-disabled", dimmed);
}

/** @returns {any} The template decides what kind of element it is. */
function byId(id) {
  return document.getElementById(id);
}
