function showSolvers({ runners, leftOut }) {
  const time = (bin) => (bin === null ? "failed" : binTime(bin));
  byId("solvers").hidden = runners.length === 0;
  byId("standings").append(tableRow("th", ["Solver", "Verdicts", "Median, about", "95%, about"]));
  runners.forEach((runner, at) => {
    const verdicts = Object.entries(runner.verdicts).map(([verdict, count]) => `${whole(count)} ${verdict}`).join(", ");
    byId("standings").append(tableRow("td", [[lineSample(at), runner.name], verdicts, time(runner.median), time(runner.slow)]));
  });
  if (leftOut) byId("solvers").append(html("p", { class: "quiet" }, `${counted(leftOut, "row")} of further solvers are left out.`));
}

function showGrid({ runners, grid: { lines, isCut } }) {
  const hasFailure = (line) => Object.values(line.cells).some((cell) => cell.verdict !== "ok");

  function result(cell) {
    if (cell === undefined) return "";
    if (cell.verdict !== "ok") return html("span", { class: "bad", title: cell.cause ?? "" }, cell.verdict);
    const pushes = cell.pushes === null ? "" : ` ${counted(cell.pushes, "push", "pushes")}`;
    return [cell.micros === null ? "ok" : duration(cell.micros * 1e3), html("span", { class: "quiet" }, pushes)];
  }

  byId("by-level").hidden = lines.length === 0;
  byId("grid-note").textContent = isCut ? "The first levels, and later ones on which a solver failed." : "";
  byId("grid-head").append(tableRow("th", ["Level", ...runners.map((runner) => runner.name)]));
  byId("only-failed").parentElement.hidden = !lines.some(hasFailure);
  const chosen = () => lines.filter((line) => !byId("only-failed").checked || hasFailure(line));
  const row = (line) => tableRow("td", [cardName(line), ...runners.map((_, at) => result(line.cells[at]))]);
  byId("only-failed").onchange = paged(byId("grid"), byId("more-grid"), LINES_A_PAGE, chosen, row);
}

