/** The levels that the reader has marked. They are remembered for the page's address, where the browser allows it. */
const kept = {
  store: `sokomill ${location.pathname}`,
  keys: new Set(),
  key: (card) => `${card.file} ${card.number} ${card.id}`,

  load() {
    try {
      this.keys = new Set(JSON.parse(localStorage.getItem(this.store)));
    } catch {
      // The marks then last as long as the page.
    }
    this.describe();
  },

  has(card) {
    return this.keys.has(this.key(card));
  },

  toggle(card) {
    if (!this.keys.delete(this.key(card))) this.keys.add(this.key(card));
    try {
      localStorage.setItem(this.store, JSON.stringify([...this.keys]));
    } catch {
      // As above.
    }
    this.describe();
  },

  cards() {
    return data.gallery.filter((card) => card.board !== null && this.has(card));
  },

  describe() {
    const count = this.cards().length;
    byId("download").textContent = `Download ${whole(count)} kept`;
    byId("download").disabled = count === 0;
    for (const node of byId("gallery").children) node.classList.toggle("kept", this.has(node.card));
  },

  xsb(card) {
    const rows = card.board.split("|").map((row) => row.replaceAll("_", " ").trimEnd().replace(/^$/, "-"));
    const title = card.title ? [`Title: ${card.title.replace(/[\p{Cc}\u2028\u2029]/gu, " ")}`] : [];
    return [...rows, ...title, ...(card.solution ? ["Solution", card.solution] : []), ""].join("\n");
  },

  download() {
    const href = URL.createObjectURL(new Blob([this.cards().map(this.xsb).join("\n")], { type: "text/plain" }));
    html("a", { href, download: "kept.xsb" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },
};

byId("download").onclick = () => kept.download();

