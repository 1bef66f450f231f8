const SYMBOLS = "_#.$*@+"; // In the order of the sprites t0 to t6.
const KEYS = { ArrowLeft: "l", ArrowUp: "u", ArrowRight: "r", ArrowDown: "d" };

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

  move(letter) {
    const step = this.steps[letter.toLowerCase()];
    const pushing = "$*".includes(this.cells[this.player + step]);
    if (!"_.".includes(this.cells[this.player + (pushing ? 2 : 1) * step])) return;
    if (pushing) this.put(this.player + 2 * step, "$*");
    this.walk(step);
    this.history.push({ step, pushing });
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

const cardName = (card) => card.title || `Index ${card.index}`;
const tally = (pushes, moves) => `${counted(pushes, "push", "pushes")}, ${counted(moves, "move")}`;
const cardCounts = (card) => (card.pushes === null || card.moves === null ? (card.status ?? "") : tally(card.pushes, card.moves));

/** Rows from before there was `challenge` have only `difficulty`. */
function cardScore(card) {
  const name = ["challenge", "difficulty"].find((name) => card[name] !== null);
  return name ? `${name} ${card[name].toFixed(1)}` : "";
}

/** The dialog in which a level is replayed or played. */
const player = {
  open(card) {
    this.card = card;
    byId("name").textContent = cardName(card);
    byId("facts").textContent = [cardCounts(card), cardScore(card), card.id].filter(Boolean).join(" · ");
    byId("replay").disabled = card.solution === null;
    byId("player").showModal();
    if (card.solution === null) this.restart();
    else this.replay();
  },

  restart() {
    this.stop();
    this.game = new Game(this.card.board);
    byId("stage").replaceChildren(this.game.picture);
    this.describe();
  },

  replay() {
    this.restart();
    const moves = this.card.solution;
    this.timer = setInterval(() => {
      const next = moves[this.game.history.length];
      if (next) this.game.move(next);
      else this.stop();
      this.describe();
    }, Math.max(20, Math.min(140, 9000 / moves.length)));
  },

  stop() {
    clearInterval(this.timer);
  },

  /** The reader takes over, from wherever the replay has got to. */
  act(action) {
    this.stop();
    action(this.game);
    this.describe();
  },

  describe() {
    const { history, solved } = this.game;
    const counts = tally(history.filter((move) => move.pushing).length, history.length);
    byId("state").textContent = solved ? `Solved in ${counts}` : counts;
    byId("state").classList.toggle("solved", solved);
  },
};

byId("close").onclick = () => byId("player").close();
byId("player").onclose = () => player.stop();
byId("replay").onclick = () => player.replay();
byId("restart").onclick = () => player.restart();
byId("undo").onclick = () => player.act((game) => game.undo());
for (const button of document.querySelectorAll("[data-move]")) button.onclick = () => player.act((game) => game.move(button.dataset.move));
document.onkeydown = (event) => {
  if (!byId("player").open || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key in KEYS) player.act((game) => game.move(KEYS[event.key]));
  else if (event.key.toLowerCase() === "z") player.act((game) => game.undo());
  else if (event.key.toLowerCase() === "r") player.restart();
  else return;
  event.preventDefault();
};

