// What the moderator's pages need besides their forms: links to copy, and the import's file.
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
    const chooser = /** @type {HTMLInputElement} */ (byId("chooser"));
    const [file, name, pasted] = [list.file, list["file name"], list.pasted];
    // A plan is for one list, and goes when that changes.
    list.addEventListener("input", () => plan.replaceChildren());
    pasted.addEventListener("input", () => {
      chooser.value = file.value = name.value = "";
    });
    chooser.addEventListener("change", () => {
      const [chosen] = chooser.files ?? [];
      file.value = pasted.value = "";
      if (!chosen) return;
      if (chosen.size > Number(chooser.dataset.most))
        return tell(chooser.dataset.tooLong ?? "", true, { source: list });
      const reader = new FileReader();
      reader.onerror = () => tell("That file cannot be read.", true, { source: list });
      reader.onload = () => {
        file.value = String(reader.result).split(",")[1] ?? "";
        name.value = chosen.name;
        list.requestSubmit();
      };
      reader.readAsDataURL(chosen);
    });
    list.addEventListener("done", (event) => {
      plan.innerHTML = answerIn(event).plan;
      const form = plan.querySelector("form");
      if (form) for (const field of [file, name, pasted]) form[field.name].value = field.value;
      plan.focus();
    });
  }
}
