// A grid over the server's picture of a map, which a pointer, the keyboard and a screen reader can walk.
import { Grid } from "./easel.js";
import { SIZE, nameOf, sidesOf } from "./map-sheet.js";

export class Canvas extends Grid {
  inspected = null;

  constructor(element, picture, inspector) {
    super();
    Object.assign(this, { element, picture, inspector });
    this.cells = Array.from({ length: SIZE }, (_, row) => {
      const rank = element.appendChild(document.createElement("div"));
      rank.setAttribute("role", "row");
      return Array.from({ length: SIZE }, (_, column) => {
        const cell = rank.appendChild(document.createElement("div"));
        cell.setAttribute("role", "gridcell");
        Object.assign(cell.dataset, { at: [row, column], square: nameOf([row, column]) });
        cell.setAttribute("aria-label", cell.dataset.square);
        return cell;
      });
    });
    this.moveTo([0, 0], false);
  }

  // The squares beside one, the nearest to the pointer first.
  nearestSides(place, { clientX, clientY }) {
    const distance = (side) => {
      const { x, y, width, height } = this.cellAt(side).getBoundingClientRect();
      return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
    };
    return sidesOf(place).sort((one, other) => distance(one) - distance(other));
  }

  show({ picture, squares, reasons, sheet }) {
    this.picture.innerHTML = picture;
    this.drawn = sheet;
    this.cells.flat().forEach((cell, index) => cell.setAttribute("aria-label", squares[index]));
    for (const cell of this.cells.flat()) cell.dataset.fault = reasons[cell.dataset.square] ?? "";
    this.inspect(this.inspected);
  }

  // Paint is wet until the server has drawn it, so a stroke shows at once, and with no connection.
  wet(sheet) {
    if (!sheet || !this.drawn) return;
    this.cells.forEach((line, row) =>
      line.forEach((cell, column) => {
        const [mark, { square }] = [sheet.marks[row][column], cell.dataset];
        const fresh = mark !== this.drawn.marks[row][column] || sheet.structures[square] !== this.drawn.structures[square];
        cell.className = fresh ? `wet ${this.drawn.paints[mark]}` : "";
      }),
    );
  }

  outline(places) {
    for (const cell of this.element.querySelectorAll("[aria-selected]")) cell.removeAttribute("aria-selected");
    for (const place of places) this.cellAt(place).setAttribute("aria-selected", true);
  }

  inspect(place) {
    this.inspected = place;
    this.inspector.textContent = place ? this.cellAt(place).getAttribute("aria-label") : "Point at a square to inspect it.";
    this.explainFault(place);
  }
}
