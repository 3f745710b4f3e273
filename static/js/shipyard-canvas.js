// Shows a painting, and the server's survey of it, as a grid that the keyboard and a screen reader can walk.
import { Grid } from "./easel.js";

const TILE = document.getElementById("tile").content.firstElementChild;

function child(parent, role, className) {
  const element = parent.appendChild(document.createElement("div"));
  element.className = className;
  element.setAttribute(...(role ? ["role", role] : ["aria-hidden", "true"]));
  return element;
}

export class Canvas extends Grid {
  findings = new Map();

  constructor(element, inspector, nouns) {
    super();
    Object.assign(this, { element, inspector, nouns, columnNames: element.dataset.columns.split(" ") });
  }

  build(rows, columns) {
    const focused = this.element.contains(document.activeElement);
    this.element.replaceChildren();
    this.element.style.setProperty("--columns", columns);
    this.element.style.setProperty("--rows", rows);
    const ruler = child(this.element, null, "rank");
    this.columnRulers = Array.from({ length: columns + 1 }, () => child(ruler, null, "ruler")).slice(1);
    this.rowRulers = [];
    this.cells = Array.from({ length: rows }, (_, row) => {
      const rank = child(this.element, "row", "rank");
      this.rowRulers.push(child(rank, null, "ruler"));
      return Array.from({ length: columns }, (_, column) => {
        const cell = child(rank, "gridcell", "cell");
        cell.dataset.at = [row, column];
        return cell;
      });
    });
    const scroller = this.element.parentElement;
    scroller.scrollTo((scroller.scrollWidth - scroller.clientWidth) / 2, (scroller.scrollHeight - scroller.clientHeight) / 2);
    this.moveTo(this.cursor && this.cellAt(this.cursor) ? this.cursor : [rows >> 1, columns >> 1], focused);
  }

  // The server counts from the corner of the tiles, and the sheet from its own.
  annotate({ tiles, blasts }, { top, left }) {
    const onSheet = ([row, column]) => [row + top, column + left];
    const reaches = blasts.map((cells) => cells.map(onSheet));
    this.findings = new Map(tiles.map((tile) => [String(onSheet(tile.cell)), { ...tile, reach: reaches[tile.blast] }]));
  }

  draw(painting) {
    if (painting.rows !== this.cells.length || painting.columns !== this.cells[0].length) this.build(painting.rows, painting.columns);
    const { top, left, height, width } = painting.box;
    this.columnRulers.forEach((ruler, column) => (ruler.textContent = column >= left && column < left + width ? this.columnNames[column - left] : ""));
    this.rowRulers.forEach((ruler, row) => (ruler.textContent = row >= top && row < top + height ? row - top + 1 : ""));
    painting.cells.forEach((line, row) =>
      line.forEach((part, column) => {
        const key = String([row, column]);
        if (this.findings.get(key)?.part !== part) this.findings.delete(key);
        const [letter, number] = [this.columnRulers[column].textContent, this.rowRulers[row].textContent];
        this.drawCell(this.cells[row][column], letter && number ? letter + number : "", part, this.findings.get(key));
      }),
    );
    this.inspect(this.inspected);
  }

  drawCell(cell, name, part, found) {
    const what = part ? this.nouns[part] : "Empty";
    const words = [name ? `${name}: ${what}.` : `${what}.`, ...(found?.notes ?? [])].join(" ");
    const faces = found?.faces.join(" ") ?? "";
    if (cell.ariaLabel === words && cell.dataset.faces === faces) return;
    cell.setAttribute("aria-label", words);
    cell.dataset.faces = faces;
    cell.classList.toggle("faulty", Boolean(found?.fault));
    cell.dataset.fault = found?.fault ?? "";
    if (cell.dataset.part === part) return;
    cell.dataset.part = part;
    cell.replaceChildren();
    if (!part) return;
    const tile = cell.appendChild(TILE.cloneNode(true));
    tile.classList.add(`part-${part}`);
    tile.querySelector("use").setAttribute("href", `${this.element.dataset.icons}#${part}`);
  }

  // Says what is in a cell, and lights up what it would take with it.
  inspect(place) {
    this.inspected = place;
    for (const cell of this.element.querySelectorAll(".doomed")) cell.classList.remove("doomed");
    for (const reached of this.findings.get(String(place))?.reach ?? []) this.cellAt(reached)?.classList.add("doomed");
    const cell = place && this.cellAt(place);
    this.inspector.textContent = cell?.dataset.part ? cell.getAttribute("aria-label") : "Point at a tile to inspect it.";
    this.explainFault(place);
  }
}
