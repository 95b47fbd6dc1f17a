// Shows the fields that belong to the chosen game, opponent and pace. No choice is ever reset.
// @ts-check
"use strict";
{
  const form = /** @type {HTMLFormElement} */ (byId("new"));
  /** @type {(selector: string) => HTMLInputElement[]} */
  const inputs = (selector) =>
    [...form.querySelectorAll("input")].filter((each) => each.matches(selector));
  /** @type {(name: string) => HTMLInputElement} */
  const chosen = (name) => inputs(`[name=${name}]:checked`)[0];
  /** @type {Record<string, string>} */
  const VERBS = { house: "Start", players: "Challenge", anyone: "Open a board" };
  let wantedSeats = chosen("seats")?.value ?? "";

  /** @param {Event} [event] */
  const fit = (event) => {
    const changed = event?.target instanceof HTMLInputElement ? event.target : null;
    const game = chosen("game");
    const [house, players] = inputs("[name=against]");
    house.disabled = "noHouse" in game.dataset;
    if (house.disabled && house.checked) players.checked = true;

    for (const name of ["game", "against", "pace"]) {
      for (const part of form.querySelectorAll(`[data-${name}]`)) {
        const isOut = !part.getAttribute(`data-${name}`)?.split(" ").includes(chosen(name).value);
        part.toggleAttribute("hidden", isOut);
        part.toggleAttribute("data-left-out", isOut);
      }
    }

    const counts = (game.dataset.seats ?? "").split(" ");
    if (changed?.name === "seats") wantedSeats = changed.value;
    for (const seats of inputs("[name=seats]")) {
      seats.checked = seats.value === (counts.includes(wantedSeats) ? wantedSeats : counts[0]);
      seats.parentElement?.toggleAttribute("hidden", !counts.includes(seats.value));
    }
    if (counts.length === 1) byId("seats").hidden = true;

    // In a game for two, a second name takes the place of the first.
    if (counts.at(-1) === "2" && changed?.name.startsWith("player ")) {
      for (const other of inputs("[name^='player ']")) other.checked &&= other === changed;
    }
    const ticked = players.checked ? inputs("[name^='player ']:checked") : [];
    const typed = inputs("[name=players]")[0].value.trim();
    const alone = ticked.length === 1 && !typed ? ticked[0].name.replace("player ", "") : "";
    byId("which-game").textContent = alone ? `Game against ${alone}` : "Game";
    byId("start").textContent = `${VERBS[chosen("against").value]} ${alone}`.trim();
  };
  // Not at "change", which comes as a field is left, and would alter the button that is tapped.
  form.addEventListener("input", fit);
  // Only the second try of a request is answered without a page to go to.
  form.addEventListener("done", () => location.assign("my"));
  addEventListener("pageshow", () => {
    wantedSeats = chosen("seats")?.value ?? "";
    fit();
  });
  fit();
}
