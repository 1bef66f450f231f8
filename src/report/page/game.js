const SYMBOLS = "_#.$*@+"; // In the order of the sprites t0 to t6.

/** A position, drawn in an SVG element that follows every move. */
class Game {
  constructor(board) {
    const rows = board.split("|");
    this.width = rows[0].length;
    this.cells = [...rows.join("")];
    this.player = this.cells.findIndex((symbol) => "@+".includes(symbol));
    this.history = [];
    this.steps = { l: -1, r: 1, u: -this.width, d: this.width };
    const floor = new Set([this.player]);
    for (const at of floor) {
      for (const step of Object.values(this.steps)) if (this.cells[at + step] !== "#") floor.add(at + step);
    }
    this.picture = svg("svg", { viewBox: `0 0 ${16 * this.width} ${16 * rows.length}`, "aria-hidden": true });
    this.sprites = this.cells.map((symbol, at) => {
      const place = { href: `#t${SYMBOLS.indexOf(symbol)}`, x: 16 * (at % this.width), y: 16 * Math.floor(at / this.width) };
      return symbol === "_" && !floor.has(at) ? null : this.picture.appendChild(svg("use", place));
    });
  }

  /** `symbols` are for a plain cell and for a goal. */
  put(at, symbols) {
    this.cells[at] = symbols[Number(".*+".includes(this.cells[at]))];
    this.sprites[at].setAttribute("href", `#t${SYMBOLS.indexOf(this.cells[at])}`);
  }

  walk(step) {
    this.put(this.player, "_.");
    this.player += step;
    this.put(this.player, "@+");
  }

  /** A solved position takes no more moves. */
  move(letter) {
    if (this.solved) return;
    const step = this.steps[letter.toLowerCase()];
    const pushing = "$*".includes(this.cells[this.player + step]);
    if (!"_.".includes(this.cells[this.player + (pushing ? 2 : 1) * step])) return;
    if (pushing) this.put(this.player + 2 * step, "$*");
    this.walk(step);
    this.history.push({ letter: letter.toLowerCase(), step, pushing });
  }

  undo() {
    const last = this.history.pop();
    if (!last) return;
    if (last.pushing) this.put(this.player + last.step, "_.");
    this.walk(-last.step);
    if (last.pushing) this.put(this.player + last.step, "$*");
  }

  get solved() {
    return !this.cells.includes("$");
  }
}

