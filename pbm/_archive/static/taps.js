// @ts-check
// Builds one move from taps. It knows no game: the server, or a lesson, says what can be chosen at each step.
"use strict";

/**
 * @typedef {[number, number, number, number]} Area Its centre, width and height.
 * @typedef {{text: string, label: string, area: Area | null, icon: string, decline: string,
 *   keeps_layout: boolean | null, whole: boolean, toggles: boolean, more_areas: Area[]}} Choice
 * @typedef {{picture: string | null, diagram: string, isPreview?: boolean}} Drawing
 * @typedef {{choices: Choice[], move?: string, drawing?: Drawing, news?: string[], standing?: string,
 *   madeUp?: boolean, isTogether?: boolean}} Answer
 * @typedef {Answer & {taps: string[], choice?: Choice, isDeclined?: boolean}} Step
 */

/** In pixels: how far a finger may miss. */
const REACH = 14;

class Taps {
  /** @type {Step[]} */
  steps = [];
  #asking = 0;
  #unanswered = -1;
  #ask;
  #onChange;

  /** @param {(fields: Fields) => Promise<Answer | null>} ask @param {() => void} onChange */
  constructor(ask, onChange) {
    [this.#ask, this.#onChange] = [ask, onChange];
  }

  get step() {
    return this.steps.at(-1);
  }

  /** A choice has been made, and its step has yet to come. */
  get isAsking() {
    return this.#unanswered === this.#asking;
  }

  /** The latest drawing on the way here, if any is not the replay's. */
  get drawing() {
    return this.#drawn?.drawing;
  }

  get #drawn() {
    return this.steps.findLast((step) => step.drawing);
  }

  /** Areas are on the picture before the move. That of the result may be laid out in another way. */
  get areasFit() {
    const before = (this.steps[0]?.drawing ?? replay.drawing)?.picture;
    if (replay.board.sheet.hidden || !before) return false;
    if (!this.drawing?.picture) return true;
    return (
      this.#drawn?.choice?.keeps_layout ??
      String(Board.boxOf(before)) === String(Board.boxOf(this.drawing.picture))
    );
  }

  /** The choices that must be taken or turned down before the move is played. */
  get question() {
    const { step } = this;
    return step?.move && !step.isDeclined ? step.choices.filter((choice) => choice.decline) : [];
  }

  /** @param {Answer} [first] With none, nothing can be tapped. */
  reset(first) {
    this.#asking++;
    this.steps = first ? [{ ...first, taps: [] }] : [];
  }

  /** Asks the server for the first step. */
  begin() {
    return this.#add([], { taps: [] });
  }

  /** @param {Choice} choice */
  choose(choice, from = this.steps.length - 1) {
    const taps = [...this.steps[from].taps, choice.text];
    return this.#add(this.steps.slice(0, from + 1), { taps }, choice);
  }

  /** @param {string} typed */
  type(typed) {
    return this.#add(this.steps.slice(0, 1), { taps: [], typed });
  }

  /** Asks for the preview again, since it also shows what others have done, such as laying a card. */
  async redraw() {
    const { step } = this;
    if (!step?.drawing || !step.move) return;
    const answer = await this.#ask({ taps: [], typed: step.move });
    if (!answer?.drawing || step !== this.step) return;
    step.drawing = { ...answer.drawing, isPreview: true };
    this.#onChange();
  }

  decline() {
    if (this.step) this.step.isDeclined = true;
    this.#onChange();
  }

  back() {
    this.#asking++;
    this.steps.pop();
    this.#onChange();
  }

  /** A tap may go on from the last step, or change an earlier one. @param {number} x @param {number} y */
  tapAt(x, y) {
    // The places are not where this preview has them, so the picture that has them comes back.
    if (!this.areasFit) return this.steps.length > 1 ? this.back() : undefined;
    for (const reach of [0, REACH / replay.board.scale]) {
      for (let from = this.steps.length - 1; from >= 0; from--) {
        const near = this.steps[from].choices.flatMap((choice) =>
          (choice.area ? [choice.area, ...choice.more_areas] : []).flatMap((area) => {
            const [dx, dy] = [Math.abs(x - area[0]), Math.abs(y - area[1])];
            const outside = Math.hypot(
              Math.max(0, dx - area[2] / 2),
              Math.max(0, dy - area[3] / 2),
            );
            return outside <= reach ? [{ choice, area, away: Math.hypot(dx, dy) }] : [];
          }),
        );
        const [nearest] = near.sort((one, other) => one.away - other.away);
        if (nearest) return this.#chooseAt(nearest.choice, nearest.area, from);
      }
    }
  }

  /**
   * One of its `more_areas` may be the place of a next choice, which the tap then picks too,
   * if that was large enough to be aimed at.
   * @param {Choice} choice @param {Area} area @param {number} from
   */
  async #chooseAt(choice, area, from) {
    const isAimed = area !== choice.area && !choice.toggles && !areSmall([{ ...choice, area }]);
    await this.choose(choice, from);
    if (!isAimed || this.isAsking || this.step?.choice !== choice) return;
    const next = this.step.choices.find((each) => String(each.area) === String(area));
    if (next) await this.choose(next);
  }

  /**
   * Of two answers that cross, only that to the later tap counts.
   * @param {Step[]} before @param {{taps: string[], typed?: string}} fields @param {Choice} [choice]
   */
  async #add(before, fields, choice) {
    const asking = ++this.#asking;
    this.#unanswered = asking;
    const answer = await this.#ask(fields);
    if (asking !== this.#asking) return;
    this.#unanswered = -1;
    if (!answer) return;
    if (answer.drawing) answer.drawing.isPreview = before.length > 0;
    this.steps = [...before, { ...answer, taps: fields.taps, choice }];
    this.#onChange();
  }
}
