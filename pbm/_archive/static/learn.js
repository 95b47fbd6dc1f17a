// @ts-check
// Plays lessons or puzzles. The page holds every tap and every verdict: see site_lessons.py.
"use strict";
/**
 * @typedef {{isRight: boolean, outcome: string, reason: string, news: string, drawing: number,
 *   following: Task | null}} Verdict
 * @typedef {{ask: string, drawing: number, choices: Record<string, Choice[]>,
 *   previews: Record<string, number>, verdicts: Record<string, Verdict>,
 *   solution: {move: string, outcome: string}}} Task
 * @typedef {{key: string, title: string, idea: string, task: Task}} Lesson
 */

class Lessons {
  static END = "-end";
  static BUTTONS_SHOWN = 8;

  board = new Board();
  /** That of the task, on which the places to tap lie. @type {Drawing | null} */
  drawing = null;
  taps = new Taps(
    async (fields) => this.#stepAfter(/** @type {string[]} */ (fields.taps)),
    () => this.#afterTap(),
  );
  at = 0;
  /** @type {Task} */
  task;
  /** On the answer that the board shows. @type {Verdict | null} */
  verdict = null;
  #data;
  #store = `solved ${location.pathname}`;
  /** @type {Set<string>} */
  #solved = new Set();

  /** @param {{parts: string[], diagrams: number[][], pictures: number[][] | null, lessons: Lesson[]}} data */
  constructor(data) {
    this.#data = data;
    this.task = data.lessons[0].task;
    try {
      this.#solved = new Set(JSON.parse(localStorage.getItem(this.#store) ?? "[]"));
    } catch {} // a browser may refuse storage, and the address still holds the place
    this.board.onTap = (x, y) => {
      if (!this.verdict) this.taps.tapAt(x, y);
      else if (!this.verdict.isRight) this.#ask(this.task);
    };
  }

  /** The one that the address names, or else the first that is not solved. */
  open() {
    const { lessons } = this.#data;
    const key = location.hash.slice(1);
    const named = lessons.findIndex((lesson) => lesson.key === key);
    const next = lessons.findIndex((lesson) => !this.#solved.has(lesson.key));
    const isEnd = key === Lessons.END;
    this.at = named < 0 ? Math.max(0, next) : named;
    [byId("lesson").hidden, byId("end").hidden] = [isEnd, !isEnd];
    this.#markSteps(isEnd ? -1 : this.at);
    if (isEnd) return;
    const { title, idea, task } = lessons[this.at];
    const number = byId("steps").children[this.at].textContent;
    byId("title").textContent = `${byId("lesson").dataset.noun} ${number}: ${title}`;
    // The server has escaped these texts, and marked the moves in them as code.
    byId("idea").innerHTML = idea;
    this.board.reset();
    this.#ask(task);
  }

  /** @param {number} current */
  #markSteps(current) {
    this.#data.lessons.forEach(({ key }, index) => {
      const link = byId("steps").children[index];
      link.classList.toggle("done", this.#solved.has(key));
      if (index === current) link.setAttribute("aria-current", "step");
      else link.removeAttribute("aria-current");
    });
  }

  /** @param {Task} task */
  #ask(task, { keepsVerdict = false } = {}) {
    [this.task, this.verdict] = [task, null];
    this.drawing = Board.drawingIn(this.#data, task.drawing);
    byId("ask").innerHTML = task.ask;
    if (!keepsVerdict) byId("verdict").replaceChildren();
    this.taps.reset(this.#stepAfter([]));
    this.#render();
  }

  /** @param {string[]} taps @returns {Answer} */
  #stepAfter(taps) {
    const { choices, previews, verdicts } = this.task;
    const [begun, before] = [taps.at(-1) ?? "", taps.at(-2) ?? ""];
    const isWhole = choices[before].some((choice) => choice.text === begun && choice.whole);
    return {
      choices: choices[begun],
      move: isWhole && begun in verdicts ? begun : "",
      drawing: begun in previews ? Board.drawingIn(this.#data, previews[begun]) : undefined,
    };
  }

  #afterTap() {
    const { step } = this.taps;
    const isFinal = step?.choices.every((choice) => step.isDeclined && choice.decline);
    if (step?.move && isFinal) this.#answer(step.move);
    else this.#render();
  }

  /** @param {string} move */
  #answer(move, outcome = this.task.verdicts[move].outcome) {
    const verdict = this.task.verdicts[move];
    const said = byId("verdict");
    said.innerHTML = `<b></b> ${verdict.reason} `;
    said.firstChild.textContent = outcome;
    said.append(verdict.news);
    said.className = verdict.isRight ? "right" : "wrong";
    if (verdict.following) return this.#ask(verdict.following, { keepsVerdict: true });
    if (verdict.isRight) this.#noteSolved();
    this.verdict = verdict;
    this.taps.reset();
    this.board.zoomTo(1);
    this.#render();
  }

  #noteSolved() {
    this.#solved.add(this.#data.lessons[this.at].key);
    this.#markSteps(this.at);
    try {
      localStorage.setItem(this.#store, JSON.stringify([...this.#solved]));
    } catch {}
  }

  #render() {
    const { taps, verdict } = this;
    const hadFocus = byId("answering").contains(document.activeElement);
    const shown = verdict
      ? Board.drawingIn(this.#data, verdict.drawing)
      : (taps.drawing ?? this.drawing);
    this.board.show(shown, verdict ? "The position after the answer" : "The position to move in");
    mark(taps);
    follow(taps);
    const { step, question } = taps;
    const choices = (step?.choices ?? []).filter((choice) => !(step?.isDeclined && choice.decline));
    // A learner cannot guess the ways in which a whole move goes on, so each gets its words.
    const offBoard = question.length
      ? question
      : choices.filter((choice) => step?.move || choice.icon || !choice.area || !taps.areasFit);
    const isFew = offBoard.length <= Lessons.BUTTONS_SHOWN;
    /** @param {Choice} choice @returns {Button} */
    const button = (choice) => ({ ...choice, act: () => taps.choose(choice) });
    const listed = choices.filter((choice) => !(isFew && offBoard.includes(choice)));
    const decline = question
      .slice(0, 1)
      .map(({ decline }) => ({ label: decline, act: () => taps.decline() }));
    putButtons("choices", [...(isFew ? offBoard.map(button) : []), ...decline]);
    putButtons("listed", listed.map(button));
    putButtons("ways", this.#ways());
    byId("more-ways").hidden = !listed.length;
    if (!isFew) byId("more-ways").open = true;
    byId("prompt").textContent = this.#prompt(offBoard.length < choices.length);
    if (hadFocus && !byId("answering").contains(document.activeElement))
      byId("said").focus({ preventScroll: true });
    if (byId("verdict").hasChildNodes() || taps.steps.length > 1)
      byId("ways").scrollIntoView({ block: "nearest" });
  }

  /** @param {boolean} canTap */
  #prompt(canTap) {
    const { step, question } = this.taps;
    if (!step) return "";
    if (question.length) return `${step.move} is not played yet. Choose first:`;
    const pick = canTap ? "Tap the board." : "Choose one.";
    if (step.move) return `${step.move} is not played yet. It can also go on.`;
    if (step.choice) return `${step.choice.label}. ${pick}`;
    // After a right move, the next task may have come out of sight above the board.
    return byId("verdict").hasChildNodes() ? byId("ask").textContent : pick;
  }

  /** @returns {Button[]} */
  #ways() {
    const { task, taps, verdict } = this;
    const following = this.#data.lessons[this.at + 1];
    const goOn = () => {
      location.hash = following?.key ?? Lessons.END;
    };
    if (verdict?.isRight)
      return [{ id: "next", label: following ? "Next" : "Finish", isMain: true, act: goOn }];
    /** @type {Button[]} */
    const ways = [];
    const move = !taps.question.length && taps.step?.move;
    if (move)
      ways.push({ id: "play", label: `Play ${move}`, isMain: true, act: () => this.#answer(move) });
    if (taps.steps.length > 1) return [...ways, { label: "Back", act: () => taps.back() }];
    if (verdict) ways.push({ label: "Try again", isMain: true, act: () => this.#ask(task) });
    const showMe = () => this.#answer(task.solution.move, task.solution.outcome);
    return [...ways, { label: "Show me", act: showMe }, { label: "Skip", act: goOn }];
  }
}

Board.unpack(byId("lessons").textContent).then((data) => {
  const lessons = new Lessons(data);
  // The scripts for taps and marks find the board and its drawing under this name.
  Object.assign(globalThis, { replay: lessons });
  lessons.open();
  window.onhashchange = () => {
    lessons.open();
    byId(byId("end").hidden ? "title" : "end").focus({ preventScroll: true });
    scrollTo(0, 0);
  };
});
