const KEYS = { ArrowLeft: "l", ArrowUp: "u", ArrowRight: "r", ArrowDown: "d" };

/** The dialog in which a level is played, or its solution watched. */
const player = {
  timer: null,
  /** By card, the reader's own game. Only Restart throws one away. */
  games: new Map(),
  /** The game that follows the solution, while that is shown. */
  watched: null,

  /** `cards` are those that Previous and Next go through. */
  open(card, cards) {
    [this.card, this.cards, this.watched] = [card, cards, null];
    if (!this.games.has(card)) this.games.set(card, new Game(card.board));
    byId("name").textContent = cardName(card);
    byId("facts").textContent = [cardCounts(card), cardScore(card), card.cause, cardPlace(card), card.id].filter(Boolean).join(" · ");
    byId("solution").hidden = !card.solution;
    byId("previous").disabled = card === cards[0];
    byId("next").disabled = card === cards.at(-1);
    this.pause();
    if (!byId("player").open) {
      // So the browser's Back closes the dialog, and not the page.
      history.pushState("player", "");
      byId("player").showModal();
    }
    byId("stage").focus();
  },

  turn(by) {
    const card = this.cards[this.cards.indexOf(this.card) + by];
    if (card) this.open(card, this.cards);
  },

  get game() {
    return this.watched ?? this.games.get(this.card);
  },

  restart() {
    if (this.watched === null) this.games.set(this.card, new Game(this.card.board));
    this.watched = null;
    this.pause();
  },

  /** Makes the solution's next move. After its last, it goes back to the start. */
  step() {
    if (this.watched?.solved) this.watched = new Game(this.card.board);
    else (this.watched ??= new Game(this.card.board)).move(this.card.solution[this.watched.history.length]);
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

  /** A reader who has begun a game goes back to it. Any other takes over from wherever the replay has got to. */
  act(action) {
    const goesBack = this.watched !== null && this.games.get(this.card).history.length > 0;
    if (!goesBack) this.games.set(this.card, this.game);
    this.watched = null;
    if (!goesBack) action(this.game);
    this.pause();
    byId("stage").focus();
  },

  keep() {
    kept.toggle(this.card);
    this.describe();
  },

  describe() {
    const { history, solved, picture } = this.game;
    const counts = tally(history.filter((move) => move.pushing).length, history.length);
    if (byId("stage").firstChild !== picture) byId("stage").replaceChildren(picture);
    byId("state").textContent = solved ? `Solved in ${counts}` : counts;
    byId("state").classList.toggle("solved", solved);
    byId("replay").textContent = this.timer === null ? "Play solution" : "Pause";
    byId("restart").textContent = this.watched !== null && this.games.get(this.card).history.length > 0 ? "My game" : "Restart";
    byId("keep").textContent = kept.has(this.card) ? "★" : "☆";
    byId("keep").setAttribute("aria-pressed", kept.has(this.card));
  },
};

const SHORTCUTS = {
  z: () => player.act((game) => game.undo()),
  r: () => player.restart(),
  n: () => player.turn(1),
  p: () => player.turn(-1),
  k: () => player.keep(),
};

byId("close").onclick = () => byId("player").close();
byId("player").onclose = () => {
  player.pause();
  if (history.state === "player" && !byId("player").open) history.back();
};
window.onpopstate = () => byId("player").close();
byId("replay").onclick = () => (player.timer === null ? player.play() : player.pause());
byId("step").onclick = () => {
  player.step();
  player.pause();
};
for (const [id, key] of Object.entries({ undo: "z", restart: "r", next: "n", previous: "p", keep: "k" })) byId(id).onclick = SHORTCUTS[key];
for (const button of document.querySelectorAll("[data-move]")) button.onclick = () => player.act((game) => game.move(button.dataset.move));
document.onkeydown = (event) => {
  if (!byId("player").open || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key in KEYS) player.act((game) => game.move(KEYS[event.key]));
  else if (event.key.toLowerCase() in SHORTCUTS) SHORTCUTS[event.key.toLowerCase()]();
  else return;
  event.preventDefault();
};

