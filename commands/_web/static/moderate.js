// What the moderator's pages need besides their forms: links to copy, and the import's plan.
// @ts-check
"use strict";
{
  /** @param {Event} event @returns {Fields} */
  const answerIn = (event) => /** @type {CustomEvent} */ (event).detail;

  for (const button of document.querySelectorAll("[data-copy]")) {
    button.addEventListener("click", () => {
      button.parentElement?.querySelector("textarea")?.select();
      // Unlike navigator.clipboard, this works on a page without TLS.
      if (document.execCommand("copy")) button.textContent = "The link is copied";
    });
  }

  document.addEventListener("done", (event) => {
    const { link } = answerIn(event);
    const form = /** @type {HTMLFormElement} */ (event.target);
    const box = link && form.parentElement?.querySelector(".to-copy");
    if (!box) return;
    form.reset();
    box.hidden = false;
    box.querySelector("textarea").value = link;
    box.querySelector("button").textContent = "Copy the link";
    box.querySelector("button").focus();
  });

  if (location.hash === "#ban") document.getElementById("ban")?.setAttribute("open", "");

  const list = document.getElementById("list");
  if (list instanceof HTMLFormElement) {
    const plan = byId("plan");
    const [file, name, pasted] = [list.file, list["file name"], list.pasted];
    // A plan is for one list, and goes when that changes.
    list.addEventListener("input", () => plan.replaceChildren());
    list.addEventListener("done", (event) => {
      plan.innerHTML = answerIn(event).plan;
      const form = plan.querySelector("form");
      if (form) for (const field of [file, name, pasted]) form[field.name].value = field.value;
      plan.focus();
    });
  }
}
