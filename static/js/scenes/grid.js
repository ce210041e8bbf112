// As much of rules/geometry.py as a ruler needs. The server measures whatever the rules use.
const PITCH = Math.sqrt(3) / 2;

function nearestHex(across, along) {
  const first = Math.floor(across / PITCH);
  const [one, other] = [first, first + 1].map((column) => [column, Math.round(along - column / 2)]);
  const gap = ([column, row]) => Math.hypot(column * PITCH - across, row + column / 2 - along);
  return gap(one) <= gap(other) ? one : other;
}

export class Grid {
  constructor({ tiling, size, x, y, scale, decimals }) {
    Object.assign(this, { tiling, size: +size, x: +x, y: +y, scale: +scale, fineness: 10 ** decimals, hexes: tiling.startsWith("hex") });
  }

  cell({ x, y }) {
    const [across, down] = [(x - this.x) / this.size, (y - this.y) / this.size];
    if (this.tiling === "hex-columns") return nearestHex(across, down);
    if (this.tiling === "hex-rows") return nearestHex(down, across).reverse();
    return this.tiling === "squares" ? [Math.round(across), Math.round(down)] : [across, down];
  }

  centre([across, down]) {
    if (this.tiling === "hex-columns") [across, down] = [across * PITCH, down + across / 2];
    if (this.tiling === "hex-rows") [across, down] = [across + down / 2, down * PITCH];
    return { x: Math.round(this.x + across * this.size), y: Math.round(this.y + down * this.size) };
  }

  // A token that spans an even number of squares goes on a corner.
  snap(point, span = 1) {
    if (this.tiling !== "squares" || span % 2) return this.centre(this.cell(point));
    const { x, y } = this.corner(point);
    return { x: Math.round(x), y: Math.round(y) };
  }

  // Of a square, or with parts of its halves.
  corner(point, parts = 1) {
    const [step, half] = [this.size / parts, this.size / 2];
    const line = (at, origin) => origin - half + Math.round((at - origin + half) / step) * step;
    return { x: line(point.x, this.x), y: line(point.y, this.y) };
  }

  // Across the grain of hexes, steps zigzag, so that a token keeps its line.
  step(point, right, down) {
    if (!this.hexes) return { x: point.x + right * this.size, y: point.y + down * this.size };
    const [a, b] = this.cell(point);
    const zigzag = (from, by) => Math.floor(from / 2) - Math.floor((from + by) / 2);
    if (this.tiling === "hex-columns") return this.centre([a + right, b + down + zigzag(a, right)]);
    return this.centre([a + right + zigzag(b, down), b + down]);
  }

  // Along a way of two or more points. Only the sum is rounded.
  distance(...way) {
    const cells = way.map((point) => this.cell(point));
    const leg = ([a, b], [c, d]) => (this.hexes ? Math.max(...[c - a, d - b, c - a + d - b].map(Math.abs)) : Math.hypot(c - a, d - b));
    return this.inUnits(cells.slice(1).reduce((sum, cell, place) => sum + leg(cells[place], cell), 0));
  }

  inUnits(cells) {
    return Math.round(cells * this.scale * this.fineness) / this.fineness;
  }

  // The outline of everywhere within a distance, as a path around the origin.
  reach(distance) {
    const radius = (distance / this.scale) * this.size;
    if (!this.hexes) return `M${-radius} 0a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;
    const turn = this.tiling === "hex-columns" ? 0.5 : 0;
    const corners = [0, 1, 2, 3, 4, 5].map((side) => ((side + turn) * Math.PI) / 3);
    return `M${corners.map((angle) => `${radius * Math.cos(angle)} ${radius * Math.sin(angle)}`).join("L")}Z`;
  }
}
