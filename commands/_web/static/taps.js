// Builds one move from taps. It knows no game: the server says what can be chosen at each step.
"use strict";
class Taps {
  // In pixels: how far a finger may miss, and the least size of a place that is easy to hit.
  static REACH = 14;
  static COMFORT = 26;

  // Each is the server's answer, with the `taps` that led to it and the `choice` that was last.
  steps = [];
  #asking = 0;

  // `ask(fields)` gets a step from the server, and `onChange` follows each one.
  constructor(board, ask, onChange) {
    Object.assign(this, { board, ask, onChange });
  }

  get step() {
    return this.steps.at(-1);
  }

  stop() {
    this.#asking++;
    this.steps = [];
    byId("marks").replaceChildren();
  }

  begin() {
    return this.#add([], { taps: [] });
  }

  choose(choice, from = this.steps.length - 1) {
    const taps = [...this.steps[from].taps, choice.text];
    return this.#add(this.steps.slice(0, from + 1), { taps }, choice);
  }

  type(typed) {
    return this.#add(this.steps.slice(0, 1), { taps: [], typed });
  }

  back() {
    this.#asking++;
    this.steps.pop();
    this.onChange();
  }

  // A tap may go on from the last step, or change the mind about an earlier one.
  tapAt(x, y) {
    const away = ({ area: [ax, ay, width, height] }) =>
      Math.hypot(Math.max(0, Math.abs(x - ax) - width / 2), Math.max(0, Math.abs(y - ay) - height / 2));
    const fromCentre = ({ area: [ax, ay] }) => Math.hypot(x - ax, y - ay);
    for (const reach of [0, Taps.REACH / this.board.scale]) {
      for (let from = this.steps.length - 1; from >= 0 && this.areasFit; from--) {
        const near = this.steps[from].choices.filter((choice) => choice.area && away(choice) <= reach);
        const [nearest] = near.sort((one, other) => fromCentre(one) - fromCentre(other));
        if (nearest) return this.choose(nearest, from);
      }
    }
  }

  // Areas are on the picture before the move. That of the result may be laid out in another way.
  get areasFit() {
    return !this.board.sheet.hidden && String(this.board.box) === String(this.steps[0]?.box);
  }

  // The latest drawing on the way here.
  get drawing() {
    return this.steps.findLast((step) => step.drawing)?.drawing;
  }

  mark() {
    const group = (name, choices) => {
      const svg = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
      const marks = svg("g");
      marks.setAttribute("class", name);
      for (const [x, y, width, height] of choices.map((choice) => choice?.area).filter(Boolean)) {
        const shape = { x: x - width / 2, y: y - height / 2, width, height, rx: Math.min(width, height) / 5 };
        for (const layer of ["halo", "line"]) {
          const rect = marks.appendChild(svg("rect"));
          for (const [key, value] of Object.entries({ ...shape, class: layer })) rect.setAttribute(key, value);
        }
      }
      return marks;
    };
    const open = group(this.steps.length > 1 ? "open" : "first", this.step.choices);
    // A picture of the result shows the choice by itself, unless that lies face down.
    const place = this.steps.findLast((step) => step.choice?.area)?.choice;
    const chosen = group("chosen", this.step.drawing && !this.step.isTogether ? [] : [place]);
    byId("marks").replaceChildren(...(this.areasFit ? [chosen, open] : []));
  }

  // Once a first tap has said where on a crowded board the move is, that part is enlarged.
  zoomIn() {
    const areas = this.step.choices.map((choice) => choice.area).filter(Boolean);
    if (this.steps.length < 2 || !areas.length || !this.areasFit) return;
    const { board } = this;
    const middle = (axis) => {
      const places = areas.map((area) => area[axis]);
      return (Math.min(...places) + Math.max(...places)) / 2;
    };
    const size = Math.min(...areas.map(([, , width, height]) => Math.max(width, height))) * board.scale;
    if (size < Taps.COMFORT / 1.5) board.zoomTo((board.zoom * Taps.COMFORT) / size);
    if (board.canPan) board.centreOn(middle(0), middle(1));
  }

  // Of two answers that cross, only that to the later tap counts.
  async #add(before, fields, choice) {
    const asking = ++this.#asking;
    const answer = await this.ask(fields);
    if (!answer || asking !== this.#asking) return;
    const box = answer.drawing?.picture && Board.boxOf(answer.drawing.picture);
    this.steps = [...before, { ...answer, taps: fields.taps, choice, box }];
    this.onChange();
  }
}
