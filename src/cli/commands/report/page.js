const CARDS_A_PAGE = 24;
const binTime = (bin) => (bin === null ? "" : duration(unbin(bin + 0.5)));
const score = (hundredths) => String(Number((hundredths / 100).toFixed(2)));
const leadingScore = data.challenge ? "challenge" : "difficulty";

function showFigures() {
  const figure = (value, label) => html("div", { class: "figure" }, html("b", {}, value), html("span", { class: "quiet" }, label));
  const statuses = Object.entries(data.statuses).sort((a, b) => b[1] - a[1]);
  const medians = [["pushes", whole, "pushes"], [leadingScore, score, leadingScore], ["time", binTime, "solve time"]];
  byId("figures").append(
    figure(whole(data.rows), data.race.runners.length ? "rows" : "levels"),
    ...statuses.map(([status, count]) => figure(whole(count), status)),
    ...medians.filter(([key]) => data[key]).map(([key, format, name]) => figure(format(data[key].median), `median ${name}`)),
  );
  byId("figures").hidden = statuses.length === 0 && data.rows > 0;
}

function showSolvers({ runners, leftOut }) {
  const row = (tag, cells) => html("tr", {}, ...cells.map((cell) => html(tag, {}, ...[cell].flat())));
  byId("solvers").hidden = runners.length === 0;
  byId("standings").append(row("th", ["Solver", "Verdicts", "Median, about", "95%, about"]));
  runners.forEach((runner, at) => {
    const swatch = html("span", { class: "swatch", style: `background: ${COLOURS[at % COLOURS.length]}` });
    const verdicts = Object.entries(runner.verdicts).map(([verdict, count]) => `${whole(count)} ${verdict}`).join(", ");
    byId("standings").append(row("td", [[swatch, runner.name], verdicts, binTime(runner.median), binTime(runner.slow)]));
  });
  if (leftOut) byId("solvers").append(html("p", { class: "quiet" }, `${counted(leftOut, "row")} of further solvers are left out.`));
}

function showCharts() {
  const charts = [
    data.challenge && histogram("Challenge", data.challenge, { format: score, label: "challenge" }),
    data.pushes && histogram("Pushes", data.pushes, { format: whole, label: "pushes", centred: true }),
    data.moves && histogram("Moves", data.moves, { format: whole, label: "moves", centred: true }),
    data.difficulty && histogram("Difficulty", data.difficulty, { format: score, label: "difficulty" }),
    data.time && histogram("Solve time", data.time, { format: (bin) => duration(unbin(bin)), middle: binTime, label: "time a level", logarithmic: true }),
    data.effort.length && effortChart(data.effort),
    ...raceCharts(data.race.runners),
  ].filter(Boolean);
  const hint = html("p", { class: "quiet" }, "These levels have no results yet. `sokomill solve --metrics` adds them.");
  byId("charts").append(...(charts.length || data.race.runners.length ? charts : [hint]));
}

function showGallery(cards) {
  const orders = { challenge: "challenge", difficulty: "difficulty", pushes: "pushes", moves: "moves", micros: "solve time", index: "index" };
  const known = Object.entries(orders).filter(([key]) => cards.some((card) => card[key] !== null));
  byId("sort").append(...known.map(([key, name]) => html("option", { value: key }, name)));
  let [shown, falling] = [CARDS_A_PAGE, known.length > 1];

  function button(card) {
    const extras = [cardScore(card), card.micros !== null && duration(card.micros * 1e3)];
    const lines = [cardCounts(card), extras.filter(Boolean).join(", ")].map((line) => html("span", { class: "quiet" }, line));
    const node = html("button", { class: "card", type: "button" }, new Game(card.board).picture, html("b", {}, cardName(card)), ...lines);
    node.onclick = () => player.open(card);
    return node;
  }

  function draw() {
    const key = byId("sort").value;
    cards.sort((a, b) => (a[key] === null) - (b[key] === null) || (a[key] - b[key]) * (falling ? -1 : 1) || a.index - b.index);
    byId("gallery").replaceChildren(...cards.slice(0, shown).map(button));
    byId("reverse").textContent = falling ? "↓ highest first" : "↑ lowest first";
    byId("more").hidden = shown >= cards.length;
  }

  byId("levels").hidden = cards.length === 0;
  const sample = cards.length < data.rows ? `A sample of ${whole(cards.length)}, with the extremes. ` : "";
  byId("sampled").textContent = `${sample}Click a level to replay or play it.`;
  byId("sort").onchange = draw;
  byId("reverse").onclick = () => draw((falling = !falling));
  byId("more").onclick = () => draw((shown += 2 * CARDS_A_PAGE));
  draw();
}

const others = data.fileCount - data.files.length;
byId("heading").textContent = data.files.join(", ") + (others ? ` and ${whole(others)} more` : "");
document.title = `${byId("heading").textContent} – sokomill report`;
const scoreNotes = {
  challenge: " Challenge is a model's estimate, from how a level plays. Difficulty is an older one that counts the walls' look too, and is kept for the seeds and files that depend on it.",
  difficulty: " Difficulty is a model's estimate.",
};
byId("footer").textContent = `Made by sokomill ${data.version}.${data[leadingScore] ? scoreNotes[leadingScore] : ""}`;
showFigures();
showSolvers(data.race);
showCharts();
showGallery(data.gallery);
