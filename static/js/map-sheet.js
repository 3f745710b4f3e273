// A map as it is painted. It knows no rules: the server reads, draws and surveys every one.
export const SIZE = 20;
const BLANK = ".";

const COLUMNS = Array.from({ length: SIZE }, (_, column) => String.fromCharCode(65 + column));
const inOrder = (one, other) => [one, other].sort((a, b) => a[0] - b[0] || a[1] - b[1]);

export const nameOf = ([row, column]) => COLUMNS[column] + (row + 1);
export const doorBetween = (one, other) => inOrder(one, other).map(nameOf).join("-");

export function boxOf(one, other) {
  const [[top, bottom], [left, right]] = [0, 1].map((axis) => [one[axis], other[axis]].sort((a, b) => a - b));
  const span = (from, to) => Array.from({ length: to - from + 1 }, (_, step) => from + step);
  return span(top, bottom).flatMap((row) => span(left, right).map((column) => [row, column]));
}

export function sidesOf([row, column]) {
  const sides = [[row - 1, column], [row, column + 1], [row + 1, column], [row, column - 1]];
  return sides.filter((place) => place.every((index) => index >= 0 && index < SIZE));
}

export class Sheet {
  // The fields are those of `sheet` in ground/maps/report.py.
  constructor(fields) {
    Object.assign(this, structuredClone(fields));
  }

  with(changes) {
    return new Sheet({ ...this, ...changes });
  }

  markAt([row, column]) {
    return this.marks[row][column];
  }

  hasWall(one, other) {
    const marks = [this.markAt(one), this.markAt(other)];
    return marks[0] !== marks[1] && !marks.includes(BLANK);
  }

  // A door goes when its wall does.
  marked(places, mark) {
    const sheet = new Sheet(this);
    for (const [row, column] of places) sheet.marks[row][column] = mark;
    const open = new Set(places.flatMap((place) => sidesOf(place).filter((side) => !sheet.hasWall(place, side)).map((side) => doorBetween(place, side))));
    return sheet.with({ doors: sheet.doors.filter((door) => !open.has(door)) });
  }

  built(place, structure) {
    return this.with({ structures: { ...this.structures, [nameOf(place)]: structure } });
  }

  // A structure is taken before the terrain under it.
  erased(places) {
    const sheet = this.marked(places.filter((place) => !this.structures[nameOf(place)]), BLANK);
    for (const place of places) delete sheet.structures[nameOf(place)];
    return sheet;
  }

  landed(one, other) {
    const box = boxOf(one, other);
    return this.with({ landing: `${nameOf(box[0])}:${nameOf(box.at(-1))}` });
  }

  withDoorToggled(one, other) {
    const door = doorBetween(one, other);
    if (this.doors.includes(door)) return this.with({ doors: this.doors.filter((each) => each !== door) });
    return this.hasWall(one, other) ? this.with({ doors: [...this.doors, door] }) : this;
  }

  get text() {
    const grid = [`   ${COLUMNS.join(" ")}`, ...this.marks.map((line, row) => `${String(row + 1).padStart(2)} ${line.join(" ")}`)];
    const sitesOf = (type) => Object.keys(this.structures).filter((square) => this.structures[square] === type).join(", ");
    const built = [...new Set(Object.values(this.structures))].map((type) => `${this.headings[type]}: ${sitesOf(type)}`);
    const planet = () => [`SDF: ${this.sdf}`, `Landing: ${this.landing}`, ...built];
    const deck = () => [...Object.entries(this.rooms).map(([letter, name]) => `Room ${letter}: ${name}`), `Doors: ${this.doors.join(", ")}`];
    return [...grid, "", ...(this.kind === "deck" ? deck() : planet())].join("\n");
  }
}
