// @ts-check
// Marks the places that can be tapped, and keeps them in view.
"use strict";

/** In pixels: the least size of a place that is easy to hit. */
const COMFORT = 26;
const MOST_MARKED = 24;

/** @param {(Choice | undefined)[]} choices @returns {Area[]} */
const areasOf = (choices) => choices.flatMap((choice) => (choice?.area ? [choice.area] : []));

/** In pixels on the screen, of the smallest. @param {Area[]} areas */
const sizeOf = (areas) =>
  Math.min(...areas.map(([, , width, height]) => Math.max(width, height))) * replay.board.scale;

/** Whether any of their places is hard to hit. @param {Choice[]} choices */
const areSmall = (choices) => sizeOf(areasOf(choices)) < COMFORT / 1.5;

/** Marks on nearly every cell, as in Go, would hide the board. @param {Step} step */
const isWideOpen = ({ choice, choices }) =>
  !choice &&
  choices.filter((each) => each.area && each.whole && !each.toggles).length > MOST_MARKED;

/** @param {string} name @param {Area[]} areas */
function group(name, areas) {
  /** @param {string} tag */
  const svg = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const marks = svg("g");
  marks.setAttribute("class", name);
  for (const [x, y, width, height] of areas) {
    const shape = {
      x: x - width / 2,
      y: y - height / 2,
      width,
      height,
      rx: Math.min(width, height) / 5,
    };
    for (const layer of ["halo", "line"]) {
      const rect = marks.appendChild(svg("rect"));
      for (const [key, value] of Object.entries({ ...shape, class: layer }))
        rect.setAttribute(key, String(value));
    }
  }
  return marks;
}

/** @param {Taps} taps */
function mark({ step, steps, areasFit }) {
  if (!step || !areasFit) return byId("marks").replaceChildren();
  // A picture of the result shows the choice by itself, unless that lies face down.
  const place =
    step.drawing && !step.isTogether
      ? undefined
      : steps.findLast((each) => each.choice?.area)?.choice;
  // What a tap marks shows in the picture, and a ring on every group would look like a mark too.
  const places = isWideOpen(step) ? [] : areasOf(step.choices.filter((each) => !each.toggles));
  const open = group(steps.length > 1 ? "open" : "first", places);
  byId("marks").replaceChildren(group("chosen", areasOf([place])), open);
}

/**
 * For each new step. All its places come into view, and small ones are enlarged after a first tap.
 * @param {Taps} taps
 */
function follow({ step, steps, areasFit }) {
  const { board } = replay;
  if (!step || board.sheet.hidden) return;
  if (!areasFit) {
    // A board that grows at its edge has the move near the place that was tapped.
    const tapped = step.choices.length || step.choice?.icon ? undefined : step.choice?.area;
    return tapped ? board.centreOn(tapped[0], tapped[1]) : board.zoomTo(1);
  }
  // Whoever marks things must see them all, and can mend a slip with another tap.
  const next = step.choices.filter((choice) => !(choice.icon || choice.toggles));
  // A finger easily misses one cell of a large board, and the next tap should be able to mend that.
  const mayHaveMissed = steps.length > 1 && isWideOpen(steps[0]) && areSmall(steps[0].choices);
  const areas = areasOf(mayHaveMissed && !next.length ? [step.choice] : next);
  if (!areas.length) return;
  const [across, down] = [0, 1].map((axis) => {
    const low = Math.min(...areas.map((area) => area[axis] - area[axis + 2]));
    const high = Math.max(...areas.map((area) => area[axis] + area[axis + 2]));
    return { middle: (low + high) / 2, length: (high - low) * board.scale };
  });
  const size = sizeOf(areas);
  const wanted = steps.length > 1 && size < COMFORT / 1.5 ? COMFORT / size : 1;
  const { clientWidth, clientHeight } = byId("viewer");
  const factor = Math.min(wanted, clientWidth / across.length, clientHeight / down.length);
  board.zoomTo(board.zoom * factor);
  if (board.canPan) board.centreOn(across.middle, down.middle);
}
