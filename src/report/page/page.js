const binTime = (bin) => (bin === null ? "" : duration(unbin(bin + 0.5)));
const score = (hundredths) => String(Number((hundredths / 100).toFixed(2)));

function showFigures() {
  const figure = (value, label) => html("div", { class: "figure" }, html("b", {}, value), html("span", { class: "quiet" }, label));
  const statuses = Object.entries(data.statuses).sort((a, b) => b[1] - a[1]);
  const medians = [["pushes", whole, "pushes"], ["challenge", score, "challenge"], ["time", binTime, "solve time"]];
  const among = (key) => (data.measured[key] < data.rows ? `, of the ${whole(data.measured[key])} that have one` : "");
  byId("figures").append(
    figure(whole(data.rows), data.race.runners.length ? "rows" : "levels"),
    ...statuses.map(([status, count]) => figure(whole(count), status)),
    ...medians.filter(([key]) => data[key]).map(([key, format, name]) => figure(format(data[key].median), `median ${name}${among(key)}`)),
  );
  byId("unproved").hidden = data.unproved === 0;
  byId("unproved").textContent = `In ${counted(data.unproved, "level")}, the pushes are those of one solution, and are not proved to be the fewest.`;
  byId("figures").hidden = statuses.length === 0 && data.rows > 0;
}

function showCharts() {
  const charts = [
    data.challenge && histogram("Challenge", data.challenge, { format: score, label: "challenge" }),
    data.pushes && histogram("Pushes", data.pushes, { format: whole, label: "pushes", centred: true }),
    data.moves && histogram("Moves", data.moves, { format: whole, label: "moves", centred: true }),
    data.time && histogram("Solve time", data.time, { format: (bin) => duration(unbin(bin)), middle: binTime, label: "time a level", logarithmic: true }),
    data.effort.length && effortChart(data.effort),
    ...raceCharts(data.race.runners),
  ].filter(Boolean);
  const hint = html("p", { class: "quiet" }, "These levels have no results yet. `sokomill solve --metrics` adds them.");
  byId("charts").append(...(charts.length || data.race.runners.length ? charts : [hint]));
}

const others = data.fileCount - data.files.length;
byId("heading").textContent = data.files.join(", ") + (others ? ` and ${whole(others)} more` : "");
document.title = `${byId("heading").textContent} – sokomill report`;
const scoreNote = data.challenge ? " Challenge is a model's estimate, from how a level plays." : "";
byId("footer").textContent = `Made by sokomill ${data.version}.${scoreNote}`;
showFigures();
showSolvers(data.race);
showCharts();
showGrid(data.race);
showFailures(data.gallery.filter((card) => card.cause !== null));
showGallery(data.gallery.filter((card) => card.board !== null));
kept.load();
