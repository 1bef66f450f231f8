const CARDS_A_PAGE = 24;
const LINES_A_PAGE = 10;

const cardName = (card) => card.title || `Index ${card.index}`;
const tally = (pushes, moves) => `${counted(pushes, "push", "pushes")}, ${counted(moves, "move")}`;
const OPTIMA = { pushes: "fewest pushes", moves: "fewest moves", "pushes-moves": "fewest pushes", "moves-pushes": "fewest moves" };
const cardCounts = (card) =>
  card.cause === null && card.pushes !== null && card.moves !== null
    ? `${tally(card.pushes, card.moves)} (${OPTIMA[card.optimal] ?? "no proved optimum"})`
    : (card.status ?? "");
const cardPlace = (card) => `${card.file}, level ${whole(card.number)}${card.source ? `; from ${card.source}` : ""}, index ${card.index}`;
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
    if (card.board !== null) name.onclick = () => player.open(card, chosen().filter((other) => other.board !== null));
    const text = card.text === null ? null : html("pre", {}, card.text.replaceAll("|", "\n"));
    return tableRow("td", [[name, text], card.status, card.cause, cardPlace(card)]);
  }
  byId("failures").hidden = cards.length === 0;
  byId("failed-note").textContent =
    cards.length < data.failed ? `${whole(cards.length)} of ${counted(data.failed, "row")}, with some of each status.` : `${counted(data.failed, "row")}.`;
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
    const node = html("button", { class: kept.has(card) ? "card kept" : "card", type: "button" }, new Game(card.board).picture, html("b", {}, cardName(card)), ...lines);
    node.card = card;
    node.onclick = () => player.open(card, sorted());
    return node;
  }

  function sorted() {
    const key = byId("sort").value;
    byId("reverse").textContent = falling ? "↓ highest first" : "↑ lowest first";
    return chosen().sort((a, b) => (a[key] === null) - (b[key] === null) || (a[key] - b[key]) * (falling ? -1 : 1) || a.index - b.index);
  }

  byId("levels").hidden = cards.length === 0;
  const isBenchmark = data.race.runners.length > 0;
  const share = isBenchmark ? whole(cards.length) : `${whole(cards.length)} of the ${counted(data.rows, "level")}`;
  const whatIsShown = data.isSample
    ? `A random sample, with the failed levels and the extremes of pushes and challenge: ${share}. `
    : cards.length < data.rows && !isBenchmark ? `${share}; the others are invalid or too large to draw. ` : "";
  byId("sampled").textContent = `${whatIsShown}Click a level to play it, to watch its solution, or to keep it.`;
  const draw = paged(byId("gallery"), byId("more"), CARDS_A_PAGE, sorted, button);
  byId("sort").onchange = byId("status").onchange = draw;
  byId("reverse").onclick = () => {
    falling = !falling;
    draw();
  };
}

