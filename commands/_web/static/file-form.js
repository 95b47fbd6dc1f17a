// Puts a chosen file into its form as base64, since forms are sent as JSON.
// @ts-check
"use strict";
{
  const chooser = /** @type {HTMLInputElement} */ (byId("chooser"));
  const form = /** @type {HTMLFormElement} */ (chooser.form);
  const [file, name, pasted] = [form.file, form["file name"], form.pasted];
  pasted.addEventListener("input", () => {
    chooser.value = file.value = name.value = "";
  });
  chooser.addEventListener("change", () => {
    const [chosen] = chooser.files ?? [];
    file.value = pasted.value = "";
    if (!chosen) return;
    if (chosen.size > Number(chooser.dataset.most))
      return tell(chooser.dataset.tooLong ?? "", true, { source: form });
    const reader = new FileReader();
    reader.onerror = () => tell("That file cannot be read.", true, { source: form });
    reader.onload = () => {
      file.value = String(reader.result).split(",")[1] ?? "";
      name.value = chosen.name;
      if ("sendsChosen" in form.dataset) form.requestSubmit();
    };
    reader.readAsDataURL(chosen);
  });
}
