const CARDS_A_PAGE = 24;
const LINES_A_PAGE = 10;

const cardName = (card) => card.title || `Index ${card.index}`;
const tally = (pushes, moves) => `${counted(pushes, "push", "pushes")}, ${counted(moves, "move")}`;
const cardCounts = (card) => (card.cause === null && card.pushes !== null && card.moves !== null ? tally(card.pushes, card.moves) : (card.status ?? ""));
const cardScore = (card) => (card.challenge === null ? "" : `challenge ${card.challenge.toFixed(1)}`);

/** Offers the statuses of `cards` in a `select`, and returns a function that gives the cards of the chosen one. */
function statusFilter(select, cards) {
  const statuses = [...new Set(cards.map((card) => card.status).filter(Boolean))].sort();
  select.append(html("option", { value: "" }, "all"), ...statuses.map((status) => html("option", { value: status }, status)));
  select.parentElement.hidden = statuses.length < 2;
  return () => cards.filter((card) => select.value === "" || card.status === select.value);
}

/** Puts the first nodes of a list in `place`, and more at each click on `button`. Returns the function that starts anew. */
function paged(place, button, aPage, items, node) {
  let shown = 0;
  function draw(count) {
    const all = items();
    shown = count;
    place.replaceChildren(...all.slice(0, shown).map(node));
    button.hidden = shown >= all.length;
  }
  button.onclick = () => draw(shown + 4 * aPage);
  draw(aPage);
  return () => draw(aPage);
}

function showFailures(cards) {
  function line(card) {
    const name = card.board === null ? html("span", {}, cardName(card)) : html("button", { class: "link", type: "button" }, cardName(card));
    if (card.board !== null) name.onclick = () => player.open(card);
    return tableRow("td", [name, card.status, card.cause, `${card.source}, index ${card.index}`]);
  }
  byId("failures").hidden = cards.length === 0;
  byId("failed-note").textContent =
    cards.length < data.failed ? `The first ${whole(cards.length)} of ${counted(data.failed, "row")}, with some of each status.` : `${counted(data.failed, "row")}.`;
  const chosen = statusFilter(byId("failed-status"), cards);
  byId("failed-status").onchange = paged(byId("failed"), byId("more-failed"), LINES_A_PAGE, chosen, line);
}

function showGallery(cards) {
  const orders = { challenge: "challenge", pushes: "pushes", moves: "moves", micros: "solve time", index: "index" };
  const known = Object.entries(orders).filter(([key]) => cards.some((card) => card[key] !== null));
  byId("sort").append(...known.map(([key, name]) => html("option", { value: key }, name)));
  const chosen = statusFilter(byId("status"), cards);
  let falling = known.length > 1;

  function button(card) {
    const extras = [cardScore(card), card.micros !== null && duration(card.micros * 1e3)].filter(Boolean).join(", ");
    const lines = [cardCounts(card), card.cause ?? extras].map((line) => html("span", { class: "quiet" }, line));
    const node = html("button", { class: "card", type: "button" }, new Game(card.board).picture, html("b", {}, cardName(card)), ...lines);
    node.onclick = () => player.open(card);
    return node;
  }

  function sorted() {
    const key = byId("sort").value;
    byId("reverse").textContent = falling ? "↓ highest first" : "↑ lowest first";
    return chosen().sort((a, b) => (a[key] === null) - (b[key] === null) || (a[key] - b[key]) * (falling ? -1 : 1) || a.index - b.index);
  }

  byId("levels").hidden = cards.length === 0;
  const sample = data.gallery.length < data.rows && !data.race.runners.length ? `A sample of ${whole(cards.length)}, with the highest and the lowest. ` : "";
  byId("sampled").textContent = `${sample}Click a level to play it, or to watch its solution.`;
  const draw = paged(byId("gallery"), byId("more"), CARDS_A_PAGE, sorted, button);
  byId("sort").onchange = byId("status").onchange = draw;
  byId("reverse").onclick = () => {
    falling = !falling;
    draw();
  };
}

