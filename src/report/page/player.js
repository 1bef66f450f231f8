const KEYS = { ArrowLeft: "l", ArrowUp: "u", ArrowRight: "r", ArrowDown: "d" };

/** The dialog in which a level is played, or its solution watched. */
const player = {
  timer: null,

  open(card) {
    this.card = card;
    byId("name").textContent = cardName(card);
    byId("facts").textContent = [cardCounts(card), cardScore(card), card.cause, card.id].filter(Boolean).join(" · ");
    byId("solution").hidden = card.solution === null;
    this.restart();
    byId("player").showModal();
  },

  restart() {
    this.game = new Game(this.card.board);
    byId("stage").replaceChildren(this.game.picture);
    this.pause();
  },

  /** Makes the solution's next move. From a position off the solution, or at its end, it goes back to the start. */
  step() {
    const { history, solved } = this.game;
    const moves = this.card.solution.toLowerCase();
    const isOnTheWay = !solved && history.every((move, at) => move.letter === moves[at]);
    if (isOnTheWay) this.game.move(moves[history.length]);
    else while (history.length) this.game.undo();
  },

  play() {
    this.timer = setInterval(() => this.tick(), Math.max(20, Math.min(180, 12000 / this.card.solution.length)));
    this.tick();
  },

  tick() {
    this.step();
    if (this.game.solved) this.pause();
    else this.describe();
  },

  pause() {
    clearInterval(this.timer);
    this.timer = null;
    this.describe();
  },

  /** The reader takes over, from wherever the replay has got to. */
  act(action) {
    action(this.game);
    this.pause();
  },

  describe() {
    const { history, solved } = this.game;
    const counts = tally(history.filter((move) => move.pushing).length, history.length);
    byId("state").textContent = solved ? `Solved in ${counts}` : counts;
    byId("state").classList.toggle("solved", solved);
    byId("replay").textContent = this.timer === null ? "Play solution" : "Pause";
  },
};

byId("close").onclick = () => byId("player").close();
byId("player").onclose = () => player.pause();
byId("replay").onclick = () => (player.timer === null ? player.play() : player.pause());
byId("step").onclick = () => player.act(() => player.step());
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

