// Between a point of the board's picture and the names that the server gives its places.
const COLUMNS = "ABCDEFGHIJKLMNOPQRST";
const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const NEAR_MISS = 14; // pixels

export const picture = () => document.querySelector("#plot > svg");
export const squareSize = (svg = picture()) => Number(svg?.dataset.square ?? 0);
export const elementAt = (place, svg = picture()) => svg.querySelector(`[data-place="${CSS.escape(place)}"]`);

const squareName = (x, y) => (COLUMNS[x] && y >= 0 && y < COLUMNS.length ? `${COLUMNS[x]}${y + 1}` : "");

export function position(square) {
  const [, letter, number] = square.match(/^([A-T])(\d+)$/) ?? [];
  return letter ? [COLUMNS.indexOf(letter), number - 1] : null;
}

export const toPicture = (x, y, svg = picture()) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM().inverse());
export const toScreen = ({ x, y }) => new DOMPoint(x, y).matrixTransform(picture().getScreenCTM());

export function middleOf(element, svg = picture()) {
  const anchor = element.querySelector("[data-anchor]") ?? element.querySelector("circle, rect") ?? element;
  const { x, y, width, height } = anchor.getBoundingClientRect();
  return toPicture(x + width / 2, y + height / 2, svg);
}

// In the picture's own units. Nothing, for a place that is not drawn.
export function centreOf(place) {
  const [element, square, size] = [elementAt(place), position(place), squareSize()];
  if (element) return middleOf(element);
  return size && square ? { x: (square[0] + 0.5) * size, y: (square[1] + 0.5) * size } : null;
}

function drawnAt(x, y) {
  const places = [];
  const top = document.elementsFromPoint(x, y).find((element) => element.closest("#plot [data-place]"));
  for (let element = top; element?.closest("#plot"); element = element.parentElement) {
    places.push(element.dataset.place, element.dataset.also);
  }
  return places.filter(Boolean);
}

// What is under a finger, and then all that it is a part of. Off a map, a near miss counts.
export function placesAt(x, y) {
  const size = squareSize();
  if (size) {
    const point = toPicture(x, y);
    return [...drawnAt(x, y), squareName(Math.floor(point.x / size), Math.floor(point.y / size))].filter(Boolean);
  }
  const tries = [[0, 0], ...Object.values(STEPS)].map(([across, down]) => [across * NEAR_MISS, down * NEAR_MISS]);
  return tries.map(([across, down]) => drawnAt(x + across, y + down)).find((places) => places.length) ?? [];
}

// Where an arrow key leads; nothing for any other key.
export function stepFrom(square, key) {
  if (!(key in STEPS)) return "";
  const [[x, y], [across, down]] = [position(square), STEPS[key]];
  return squareName(x + across, y + down) || square;
}

export function groundAt(square) {
  const [[x, y], grounds] = [position(square), picture().dataset.grounds];
  return grounds ? JSON.parse(grounds)[y * COLUMNS.length + x] : "";
}

export function draw(parent, name, attributes) {
  const shape = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", name));
  for (const [key, value] of Object.entries(attributes)) shape.setAttribute(key, value);
  return shape;
}
