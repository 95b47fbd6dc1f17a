// @ts-check
// The panel below the board: the player's own move, or anyone's trial of a line.
// It holds only what the viewer is in the middle of. `render` shows that, with the server's state.
import { facts, fieldOf, formOf, isLatest, isSending } from "./state.js";

const BUTTONS_SHOWN = 8;
const MOST_QUEUED = 20;

export class MovePanel {
  taps = new Taps(
    (fields) => this.#ask(fields),
    () => this.render(),
  );
  /** A line that is being tried. `position` is set if it starts from the player's own.
   * @type {{event: number, line: string[], wasLatest: boolean, position?: string} | null} */
  trial = null;
  /** The move is in, and the state that shows it has yet to come. */
  isPlayed = false;
  /** The position that the taps are for. @type {string | undefined} */
  #position;
  /** @type {Step | undefined} */
  #followed;

  constructor() {
    replay.fetchDrawing = async (event) =>
      (await this.#post({ for: "show", event: String(event) }))?.drawing;
    replay.board.onTap = (x, y) =>
      this.taps.step ? this.isLocked || this.taps.tapAt(x, y) : this.#explainIdleTap();
    byId("try").onclick = () => this.#startTrial();
    byId("take-back-tap").onclick = () => this.isLocked || this.taps.back();
    // Until the latest choice is answered, the button still has the move before it.
    byId("play-move").onclick = (event) => {
      if (!this.taps.isAsking) return;
      event.preventDefault();
      tell("Nothing is played yet: your last choice is still on its way.");
    };
    formOf("typing").onsubmit = () => this.type(fieldOf("typing", "typed").value);
  }

  get isLocked() {
    return this.isPlayed || isSending("confirm");
  }

  /** Forgets what has been chosen. The next `render` starts from the state. */
  clear() {
    this.isPlayed = false;
    this.#position = undefined;
    this.taps.reset();
  }

  /** Taps belong to one position, so they can never be played in another. */
  dropStaleTaps() {
    if (this.trial || this.#position === undefined || this.#position === this.#positionToMoveIn())
      return;
    this.clear();
    fieldOf("confirm", "move").value = "";
    byId("taps").hidden = true;
    replay.board.zoomTo(1);
  }

  #positionToMoveIn() {
    return "mayMove" in facts() ? facts().position : undefined;
  }

  /** @param {string} move */
  async type(move) {
    if (move.trim() && this.taps.step && !this.isLocked) await this.taps.type(move);
    replay.showStage();
  }

  /** Whoever taps the board of a game in play wants to move. */
  #explainIdleTap() {
    if (!("inPlay" in facts()) || this.trial) return;
    if (!isLatest()) tell("This is an earlier position.");
    else if (!facts().user) tell("To move, sign in first.");
    else tell(`${byId("banner").firstChild?.textContent}.`);
  }

  async #startTrial() {
    const position = isLatest() ? facts().position : undefined;
    this.clear();
    this.trial = { event: replay.event, line: [], wasLatest: isLatest(), position };
    this.render();
    replay.showStage();
    await this.taps.begin();
    if (this.trial && !this.taps.step) this.#leaveTrial();
  }

  /** @param {string[]} line */
  #follow(line) {
    if (!this.trial) return;
    this.trial.line = line;
    // If the answer does not come, the step that is shown must not be tapped on with the new line.
    this.taps.steps = this.taps.steps
      .slice(-1)
      .map((step) => ({ ...step, choices: [], move: "", standing: "" }));
    this.taps.begin();
    this.render();
  }

  /** @param {string} [move] */
  #leaveTrial(move) {
    const at = this.trial?.wasLatest ? replay.last : replay.at;
    this.trial = null;
    this.clear();
    replay.show(at);
    byId(isLatest() ? "banner" : "try").focus({ preventScroll: true });
    if (move) this.type(move);
  }

  /** @param {Fields} fields */
  #ask(fields) {
    const { trial } = this;
    const which = trial
      ? { for: "trial", event: String(trial.event), line: trial.line }
      : { for: "move", state: facts().state };
    return /** @type {Promise<Answer | null>} */ (this.#post({ ...which, ...fields }));
  }

  /** @param {Fields} fields */
  async #post(fields) {
    if (byId("notice").classList.contains("bad")) tell("");
    byId("viewer").classList.add("asking");
    try {
      return await post(`${byId("move-panel").dataset.board}/position`, fields);
    } catch (error) {
      tell(/** @type {Error} */ (error).message, true);
      document.dispatchEvent(new CustomEvent("refused", { detail: error }));
      return null;
    } finally {
      byId("viewer").classList.remove("asking");
    }
  }

  render() {
    const { taps } = this;
    if (this.trial && this.trial.event !== replay.event) {
      this.trial = null;
      this.clear();
    }
    const { trial } = this;
    const position = isLatest() ? this.#positionToMoveIn() : undefined;
    if (!trial && position !== this.#position) {
      this.#position = position;
      taps.reset(position && JSON.parse(byId("first-step").textContent ?? ""));
    }
    const { step, steps } = taps;
    // In a trial, a move that cannot be lengthened needs no confirming.
    if (trial && step?.move && !step.choices.length)
      return this.#follow([...trial.line, step.move]);
    const focused = document.activeElement;
    const hadFocus = byId("move-panel").contains(focused);
    const isBusy = Boolean(trial) || steps.length > 1;
    const modes = {
      trying: trial,
      choosing: steps.length > 1,
      unplayed: step?.move && !this.isPlayed,
      past: !isLatest(),
    };
    for (const [name, isOn] of Object.entries(modes))
      document.body.classList.toggle(name, Boolean(isOn));
    replay.hold(isBusy);
    byId("taps").hidden = !step && !trial;
    byId("try").hidden = isBusy || !("canTry" in facts());
    byId("to-latest").hidden = Boolean(trial) || isLatest() || !("inPlay" in facts());
    byId("to-latest").textContent = "due" in facts() ? "Your move →" : "Latest move →";
    this.#renderBoard();
    this.#renderChoices();
    this.#renderPlay();
    const isGone =
      !focused?.isConnected || focused.closest("[hidden], details:not([open]) > :not(summary)");
    if (hadFocus && isGone)
      byId(step || trial ? "prompt" : "banner").focus({ preventScroll: true });
  }

  #renderBoard() {
    const { taps } = this;
    const drawing = taps.drawing ?? (taps.step && replay.drawing);
    const words = taps.step?.move ? `after ${taps.step.move}` : this.trial ? "in the trial" : "now";
    if (drawing && drawing !== replay.board.drawing)
      replay.board.show(drawing, `The position ${words}`);
    mark(taps);
    if (taps.step !== this.#followed) follow(taps);
    this.#followed = taps.step;
  }

  #renderChoices() {
    const { taps } = this;
    const { step, steps, question } = taps;
    // After a last choice its row stays, so that another can be picked in its place.
    const from = steps.length - (step?.choice && step.move && !step.choices.length ? 2 : 1);
    const choices = (steps[from]?.choices ?? []).filter(
      (choice) => !(step?.isDeclined && choice.decline),
    );
    const laid = this.trial ? undefined : facts().laid;
    const taken = from < steps.length - 1 ? step?.choice?.text : laid;
    /** @param {Choice} choice @returns {Button} */
    const button = (choice) => ({
      label: choice.label,
      icon: choice.icon,
      isPressed: taken === undefined ? undefined : choice.text === taken,
      act: () => this.isLocked || taps.choose(choice, from),
    });
    const { areasFit } = taps;
    const inRow = choices.filter(
      (choice) => choice.icon || !choice.area || !(areasFit || step?.move),
    );
    const isMany = inRow.length > (inRow.every((choice) => choice.icon) ? 2 : 1) * BUTTONS_SHOWN;
    // Without the choice that was taken, the others would read as if they were.
    const lacksTaken = from < steps.length - 1 && !inRow.some((choice) => choice === step?.choice);
    const shown = question.length ? question : isMany || lacksTaken ? [] : inRow;
    const decline = question
      .slice(0, 1)
      .map(({ decline }) => ({ id: "decline", label: decline, act: () => taps.decline() }));
    putButtons("choices", this.isPlayed ? [] : [...shown.map(button), ...decline]);
    putButtons("listed", choices.filter((choice) => !shown.includes(choice)).map(button));
    putButtons("trial-steps", this.#trialButtons());
    if (isMany && !step?.move) byId("more-ways").setAttribute("open", "");
    const canTap = areasFit && choices.some((choice) => choice.area && !choice.icon);
    const zooms = steps.length === 1 && areSmall(choices.filter((choice) => !choice.whole));
    const isUnmarked = (step && isWideOpen(step)) || choices.some((choice) => choice.toggles);
    const where = isUnmarked ? "Tap the board" : "Tap a marked place";
    const tap = zooms ? `${where} to zoom in.` : `${where}.`;
    const prompt = this.#prompt(canTap ? tap : "Choose one.");
    if (byId("prompt").textContent !== prompt) byId("prompt").textContent = prompt;
  }

  #renderPlay() {
    const { step, steps, question } = this.taps;
    const move = this.trial || question.length || this.isPlayed ? "" : (step?.move ?? "");
    const play = byId("play-move");
    fieldOf("confirm", "move").value = move;
    byId("confirm").hidden = Boolean(this.trial) || steps.length < 2 || this.isPlayed;
    play.hidden = !move;
    play.textContent = `Play ${move}`;
    fieldOf("confirm", "words").hidden = !move || !("people" in facts());
  }

  /** @param {string} pick */
  #prompt(pick) {
    const { step, question } = this.taps;
    if (!step) return "";
    const news = (step.news ?? []).join(" ");
    if (this.isPlayed) return `${step.move} is played.`;
    if (question.length) return `${step.move} is not played yet. Choose first:`;
    if (step.move) {
      const more = step.choices.some((choice) => choice.toggles)
        ? " Tap to mark or unmark more."
        : " It can also go on.";
      const goesOn = step.choices.length ? more : "";
      return `${step.move} is not played yet.${goesOn}${news && ` If you play it: “${news}”`}`;
    }
    if (step.choice && this.taps.steps.length > 1) return `${step.choice.label}. ${pick}`;
    if (!this.trial)
      return facts().laid
        ? `Your face-down move is ${facts().laid}. You can still change it.`
        : pick;
    const madeUp = step.madeUp ? " Dice, draws and deals are made up." : "";
    const line = this.trial.line.length ? `: ${this.trial.line.join("  ")}` : "";
    return `Only a trial${line}. ${news} ${step.standing}${madeUp}`;
  }

  /** @returns {Button[]} */
  #trialButtons() {
    if (!this.trial) return [];
    const { step, steps, question } = this.taps;
    const { line, position } = this.trial;
    /** @type {Button[]} */
    const buttons = [];
    const move = !question.length && step?.move;
    if (move)
      buttons.push({
        id: "done",
        isMain: true,
        label: `Done: ${move}`,
        act: () => this.#follow([...line, move]),
      });
    if (steps.length > 1) buttons.push({ label: "Back", act: () => this.taps.back() });
    else if (line.length)
      buttons.push({ label: "Step back", act: () => this.#follow(line.slice(0, -1)) });
    const isCurrent = steps.length === 1 && position === facts().position && "playing" in facts();
    if (isCurrent && "mayMove" in facts() && line.length && !step?.isTogether) {
      buttons.push({ label: `Choose ${line[0]}`, act: () => this.#leaveTrial(line[0]) });
    } else if (isCurrent && !("mayMove" in facts()) && line.length > 1 && !step?.madeUp) {
      buttons.push({ label: "Queue this line", act: () => this.#queue(line) });
    }
    return [...buttons, { label: "End the trial", act: () => this.#leaveTrial() }];
  }

  /** @param {string[]} line */
  #queue(line) {
    const pairs = line.slice(0, Math.min(line.length - (line.length % 2), MOST_QUEUED));
    const words = pairs.map((move, index) => `${index % 2 ? "then" : "if"} ${move}`).join(" ");
    if (!confirm(`Play this for you when your turn comes?\n\n${words}`)) return;
    const row = byId("trial-steps");
    row.addEventListener("done", () => this.trial && this.#leaveTrial(), { once: true });
    send(row, `${byId("move-panel").dataset.board}/act`, { do: "queue", line: pairs });
  }
}
