// The panel below the board: the player's own move, or anyone's trial of a line.
"use strict";
class MovePanel {
  static BUTTONS_SHOWN = 8;
  static MOST_QUEUED = 20;
  static DOUBLE_TAP_MS = 400;

  url = `${byId("move-panel").dataset.board}/position`;
  taps = new Taps(replay.board, (fields) => this.#ask(fields), () => this.#render());
  // While a line is tried: the event that it starts from, its moves, and the game's state then.
  trial = null;
  // The state of the game that the taps are for. A move is sent with this one, never a later.
  #state = null;
  #wasCutOff = false;

  get facts() {
    return byId("banner").dataset;
  }

  get isLatest() {
    return replay.at === replay.last;
  }

  constructor() {
    replay.fetchDrawing = async (event) => (await this.#post({ for: "show", event: String(event) }))?.drawing;
    replay.onStep = () => this.reset();
    replay.board.onTap = (x, y) => (this.taps.step ? this.taps.tapAt(x, y) : this.#explainIdleTap());
    byId("try").onclick = () => this.#startTrial();
    byId("to-latest").onclick = () => {
      replay.go(replay.last);
      byId("banner").focus({ preventScroll: true });
    };
    byId("typing").onsubmit = ({ target }) => this.#type(target.elements.typed.value);
    byId("look").addEventListener("click", () => setTimeout(() => this.taps.step && this.#render()));
    byId("confirm").addEventListener("done", () => {
      byId("confirm").reset();
      byId("typing").reset();
    });
    byId("move-panel").addEventListener("click", ({ target }) => {
      if (!target.dataset.show) return;
      if (!this.isLatest) replay.go(replay.last);
      this.#type(target.dataset.show);
    });
  }

  // Back to the position that the replay is at, with nothing chosen.
  reset() {
    this.trial = null;
    this.#state = this.facts.state;
    this.taps.stop();
    this.#render();
    if (this.isLatest && "mayMove" in this.facts) this.ready = this.taps.begin();
  }

  // The marks for the player's move did not come, for a reason that may pass.
  get lacksTaps() {
    return this.#wasCutOff && !this.trial && this.isLatest && "mayMove" in this.facts && !this.taps.step;
  }

  // Whoever taps the board of a game in play wants to move.
  #explainIdleTap() {
    if (!("inPlay" in this.facts) || this.trial) return;
    if (this.lacksTaps) this.reset();
    else if (!this.isLatest) tell("This is an earlier position.");
    else if (byId("sign-in")) tell("To move, sign in first.");
    else tell(`${byId("banner").firstChild.textContent}.`);
  }

  async #type(move) {
    await this.ready;
    if (move.trim() && this.taps.step) await this.taps.type(move);
    replay.showStage();
  }

  #startTrial() {
    this.taps.stop();
    this.trial = { event: replay.event, line: [], state: this.isLatest && this.facts.state };
    this.#follow([]);
    replay.showStage();
  }

  #follow(line) {
    this.trial.line = line;
    this.taps.steps = this.taps.steps.map((step) => ({ ...step, choices: [], move: "" }));
    this.ready = this.taps.begin();
  }

  #ask(fields) {
    if (!this.trial) return this.#post({ for: "move", state: this.#state, ...fields });
    return this.#post({ for: "trial", event: String(this.trial.event), line: this.trial.line, ...fields });
  }

  async #post(fields) {
    const isRetry = this.#wasCutOff || fields.typed || fields.taps?.length;
    if (isRetry && byId("notice").classList.contains("bad")) tell("");
    this.#wasCutOff = false;
    try {
      return await post(this.url, fields);
    } catch (error) {
      this.#wasCutOff = !error.status || error.status >= 429;
      tell(error.message, true);
      document.dispatchEvent(new CustomEvent("refused", { detail: error }));
      return null;
    }
  }

  #render() {
    const { taps, trial } = this;
    const { step } = taps;
    // In a trial, a move that cannot be lengthened needs no confirming.
    if (trial && step?.move && !step.choices.length) return this.#follow([...trial.line, step.move]);
    const hadFocus = byId("move-panel").contains(document.activeElement) && !document.activeElement.matches("textarea");
    document.body.classList.toggle("trying", Boolean(trial));
    document.body.classList.toggle("choosing", taps.steps.length > 1);
    document.body.classList.toggle("unplayed", Boolean(step?.move));
    document.body.classList.toggle("past", !this.isLatest);
    replay.hold(Boolean(trial) || taps.steps.length > 1);
    byId("taps").hidden = !step;
    byId("try").hidden = Boolean(trial) || taps.steps.length > 1 || !("canTry" in this.facts);
    byId("to-latest").hidden = Boolean(trial) || this.isLatest || !("inPlay" in this.facts);
    byId("to-latest").textContent = "due" in this.facts ? "Your move →" : "Latest move →";
    if (!step) return;
    const words = step.move ? `The position after ${step.move}` : trial ? "The position in the trial" : "The position now";
    replay.board.show(taps.drawing, words);
    taps.mark();
    taps.zoomIn();

    const onPicture = step.choices.filter((choice) => choice.area && taps.areasFit);
    const isMany = step.choices.length > MovePanel.BUTTONS_SHOWN;
    const listed = isMany ? (onPicture.length ? onPicture : step.choices) : [];
    const choose = (choice) => this.#button(choice.label, () => taps.choose(choice));
    const shown = step.choices.filter((choice) => !listed.includes(choice)).map(choose);
    byId("prompt").textContent = this.#prompt(onPicture.length > 0);
    // The ways out come first, where many choices cannot push them off the screen.
    byId("trial-steps").replaceChildren(...(trial ? this.#trialButtons() : []));
    byId("choices").replaceChildren(...(trial ? [] : this.#moveButtons()), ...shown);
    byId("listed").replaceChildren(...listed.map(choose));
    byId("more-ways").open = listed.length > 0 && (!onPicture.length || (byId("more-ways").open && hadFocus));
    byId("more-ways").hidden = !step.choices.length && taps.steps.length === 1;
    byId("confirm").hidden = Boolean(trial) || !step.move;
    byId("confirm").elements.move.value = trial ? "" : step.move;
    if (hadFocus) byId("prompt").focus({ preventScroll: true });
  }

  #prompt(canTap) {
    const { step, steps } = this.taps;
    const pick = canTap ? "Tap a marked place." : "Choose one.";
    const news = (step.news ?? []).join(" ");
    if (step.move) {
      const more = step.choices.length ? " The move can also go on." : "";
      return `${step.move} is not played yet.\n${news}${more}`;
    }
    if (steps.length > 1) return `${step.choice.label}. ${pick}`;
    if (!this.trial) {
      const { laid } = this.facts;
      return laid ? `Your face-down move is ${laid}. You can still change it.` : pick;
    }
    const madeUp = step.madeUp ? " Draws and deals are made up." : "";
    const line = this.trial.line.length ? `: ${this.trial.line.join("  ")}` : "";
    return `Only a trial${line}. ${news} ${step.standing}${madeUp}`;
  }

  #moveButtons() {
    const { step, steps } = this.taps;
    const form = byId("confirm");
    const back = steps.length > 1 ? [this.#button("Back", () => this.taps.back())] : [];
    if (!step.move) return back;
    const play = this.#button(`Play ${step.move}`, ({ detail: taps }) => {
      if (taps && play.getAttribute("aria-disabled") === "true") return;
      send(form, form.getAttribute("action"), { ...fieldsOf(form), state: this.#state });
    }, "play-move");
    // It appears where the last choice's button was, so a double tap on that must not reach it.
    dim(play, true);
    setTimeout(dim, MovePanel.DOUBLE_TAP_MS, play, false);
    return [play, ...back];
  }

  #trialButtons() {
    const { step, steps } = this.taps;
    const { line, state } = this.trial;
    const buttons = [];
    if (step.move) buttons.push(this.#button(`Done: ${step.move}`, () => this.#follow([...line, step.move]), "done"));
    if (steps.length > 1) buttons.push(this.#button("Back", () => this.taps.back()));
    else if (line.length) buttons.push(this.#button("Step back", () => this.#follow(line.slice(0, -1))));
    const isCurrent = steps.length === 1 && state === this.facts.state && "playing" in this.facts;
    if (isCurrent && "mayMove" in this.facts && line.length && !step.isTogether) {
      buttons.push(this.#button(`Choose ${line[0]}`, () => this.#leaveTrial(line[0])));
    } else if (isCurrent && !("mayMove" in this.facts) && line.length > 1 && !step.madeUp) {
      const pairs = line.slice(0, Math.min(line.length - (line.length % 2), MovePanel.MOST_QUEUED));
      const words = pairs.map((move, index) => `${index % 2 ? "then" : "if"} ${move}`).join(" ");
      const queue = ({ target }) => {
        if (!confirm(`Play this for you when your turn comes?\n\n${words}`)) return;
        target.addEventListener("done", () => this.#leaveTrial());
        send(target, byId("confirm").getAttribute("action"), { do: "queue", line: pairs, state });
      };
      buttons.push(this.#button("Queue this line", queue));
    }
    buttons.push(this.#button("End the trial", () => this.#leaveTrial()));
    return buttons;
  }

  #leaveTrial(move) {
    replay.show(replay.at);
    byId(this.isLatest ? "banner" : "try").focus({ preventScroll: true });
    if (move) this.#type(move);
  }

  #button(textContent, onclick, mainId) {
    const main = mainId && { id: mainId, className: "main" };
    return Object.assign(document.createElement("button"), { type: "button", textContent, onclick, ...main });
  }
}

const movePanel = new MovePanel();
