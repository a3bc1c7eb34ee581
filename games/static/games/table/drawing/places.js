/** Places the seats round the table, clockwise from the viewer's, by fractions of the room that a seat can move in. */

/** How many seats share the near row, by the number of seats. It is odd, so that the viewer is in the middle. */
const NEAR_ROW = [1, 1, 1, 1, 1, 1, 3, 3, 3, 5, 5];

/** The seats on the left of the oval, by the number of seats. The right side mirrors them. */
const OVAL = /** @type {Record<number, [number, number][]>} */ ({
  3: [[0.1, 0.1]],
  4: [[0, 0.5]],
  5: [
    [0, 0.62],
    [0.25, 0],
  ],
  6: [
    [0.02, 0.76],
    [0.02, 0.24],
  ],
  7: [
    [0.05, 0.82],
    [0, 0.34],
    [0.3, 0],
  ],
  8: [
    [0.16, 0.96],
    [0, 0.5],
    [0.16, 0.04],
  ],
  9: [
    [0.22, 0.99],
    [0, 0.66],
    [0.03, 0.22],
    [0.35, 0],
  ],
  10: [
    [0.23, 1],
    [0, 0.69],
    [0, 0.31],
    [0.23, 0],
  ],
});

/** A place around an oval, for large screens. @param {number} step seats after the viewer's @param {number} seats */
export function onOval(step, seats) {
  if (step === 0) return { x: 0.5, y: 1 };
  if (step * 2 === seats) return { x: 0.5, y: 0 };
  const left = step * 2 < seats;
  const [x, y] = OVAL[seats][(left ? step : seats - step) - 1];
  return { x: left ? x : 1 - x, y };
}

/**
 * A place in one of two facing rows, for phones. `x` is the seat's centre, and `share` its part of the row.
 * @param {number} step
 * @param {number} seats
 */
export function inRows(step, seats) {
  const near = NEAR_ROW[seats];
  const far = seats - near;
  const beside = (near - 1) / 2;
  if (step > beside && step <= beside + far) return { x: (step - beside - 0.5) / far, y: 0, share: 1 / far };
  return { x: 0.5 + (step <= beside ? -step : seats - step) / near, y: 1, share: 1 / near };
}
