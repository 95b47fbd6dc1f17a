// What every page has: a sign on any table that is wider than its box.
"use strict";
for (const box of document.querySelectorAll(".wide .scroll")) {
  const sign = box.previousElementSibling;
  new ResizeObserver(() => (sign.hidden = box.scrollWidth <= box.clientWidth + 1)).observe(box);
}

// A button that is truly disabled would drop the keyboard's focus.
function dim(button, dimmed) {
  button.setAttribute("aria-disabled", dimmed);
}

function byId(id) {
  return document.getElementById(id);
}
