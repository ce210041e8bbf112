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

  snap(point) {
    return this.centre(this.cell(point));
  }

  // Across the grain of hexes, steps zigzag, so that a token keeps its line.
  step(point, right, down) {
    const [a, b] = this.cell(point);
    const zigzag = (from, by) => Math.floor(from / 2) - Math.floor((from + by) / 2);
    if (this.tiling === "hex-columns") return this.centre([a + right, b + down + zigzag(a, right)]);
    if (this.tiling === "hex-rows") return this.centre([a + right + zigzag(b, down), b + down]);
    return this.centre([a + right, b + down]);
  }

  distance(start, end) {
    const [[a, b], [c, d]] = [this.cell(start), this.cell(end)];
    const cells = this.hexes ? Math.max(...[c - a, d - b, c - a + d - b].map(Math.abs)) : Math.hypot(c - a, d - b);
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
