const PLOT = { width: 360, height: 210, left: 62, right: 22, top: 8, bottom: 36 };
const COLOURS = ["#2f74de", "#e0801f", "#2f9e6b", "#cf4658", "#8a63d2", "#1c9fb3", "#9a7b4f", "#d062b0"];
// A solver's line has its own dashes and marker too, so that colour is not needed to tell it.
const DASHES = ["none", "7 4", "2 3", "9 3 2 3", "13 4"];
const MARKERS = [
  "M-3.5,0a3.5,3.5 0 1 0 7,0a3.5,3.5 0 1 0 -7,0",
  "M-3,-3h6v6h-6z",
  "M0,-4.5L4,3H-4z",
  "M0,-4.5L4.5,0L0,4.5L-4.5,0z",
  "M0,4.5L4,-3H-4z",
  "M-1.3,-4h2.6v2.7H4v2.6H1.3V4h-2.6V1.3H-4v-2.6h2.7z",
];
const MOST_MARKERS = 8;

/** An axis with round ticks. `unit` is the least step. */
function linearAxis(from, to, label, format, unit = 1) {
  const rough = Math.max((to - from) / 5, unit);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((digit) => digit * power >= rough);
  const ticks = [];
  // Adding 0 turns -0 into 0.
  for (let tick = Math.ceil(from / step) * step + 0; tick <= to; tick += step) ticks.push(tick);
  return { from, to, label, format, ticks };
}

/** An axis over logarithmic bins, from one power of ten to another. */
function logAxis(bins, label, format) {
  const decade = data.binsADecade;
  const from = Math.floor(bins.reduce((a, b) => Math.min(a, b)) / decade) * decade;
  const to = Math.ceil((bins.reduce((a, b) => Math.max(a, b)) + 1) / decade) * decade;
  const step = decade * Math.ceil((to - from) / decade / 6);
  const ticks = [];
  for (let tick = from; tick <= to; tick += step) ticks.push(tick);
  return { from, to, label, format: (bin) => format(unbin(bin)), ticks };
}

/** A titled chart. `draw` gets the two scales and returns the marks. */
function chart(title, note, across, up, draw) {
  const { width, height, left, right, top, bottom } = PLOT;
  const x = (value) => left + ((value - across.from) / (across.to - across.from)) * (width - left - right);
  const y = (value) => height - bottom - ((value - up.from) / (up.to - up.from)) * (height - top - bottom);
  const plot = svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": `${title}: ${note}` });
  for (const tick of up.ticks) {
    plot.append(svg("line", { class: "rule", x1: left, x2: width - right, y1: y(tick), y2: y(tick) }));
    plot.append(svg("text", { x: left - 6, y: y(tick) + 4, "text-anchor": "end" }, up.format(tick)));
  }
  for (const tick of across.ticks) {
    plot.append(svg("text", { x: x(tick), y: height - bottom + 15, "text-anchor": "middle" }, across.format(tick)));
  }
  plot.append(svg("text", { x: (left + width - right) / 2, y: height - 4, "text-anchor": "middle" }, across.label));
  plot.append(svg("text", { transform: `translate(11 ${(top + height - bottom) / 2}) rotate(-90)`, "text-anchor": "middle" }, up.label));
  for (const mark of draw(x, y)) plot.append(mark);
  return html("div", { class: "chart" }, html("h3", {}, title), html("p", { class: "quiet" }, note), plot);
}

function cell(left, right, top, bottom, attributes, tip) {
  const box = { x: left, y: top, width: Math.max(right - left, 0.5), height: bottom - top };
  return svg("rect", { class: "mark", ...box, ...attributes }, svg("title", {}, tip));
}

/** `format` spells a bin's edge and `middle` its contents. Whole numbers are `centred` under their bars. */
function histogram(title, { start, step, bars, least, median, most }, { format, middle = format, label, centred, logarithmic }) {
  const [shift, end] = [centred ? -0.5 : 0, start + step * bars.length];
  const across = logarithmic
    ? logAxis([start, end - 1], label, duration)
    : linearAxis(start + shift - step / 2, end + shift + step / 2, label, format);
  const up = linearAxis(0, Math.max(...bars) * 1.05, "levels", brief);
  const note = `from ${middle(least)} to ${middle(most)}, median ${middle(median)}`;
  return chart(title, note, across, up, (x, y) =>
    bars.flatMap((count, at) => {
      const from = start + at * step;
      const range = centred && step === 1 ? format(from) : `${format(from)} to ${format(from + step - (centred ? 1 : 0))}`;
      const [left, right, top] = [x(from + shift) + 0.4, x(from + step + shift) - 0.4, Math.min(y(count), y(0) - 1)];
      return count ? [cell(left, right, top, y(0), {}, `${range}: ${counted(count, "level")}`)] : [];
    }),
  );
}

function effortChart(cells) {
  const across = logAxis(cells.map(([states]) => states), "states expanded", brief);
  const up = logAxis(cells.map(([, time]) => time), "solve time", duration);
  const most = cells.reduce((most, [, , count]) => Math.max(most, count), 0);
  return chart("Time against states expanded", "stronger colour holds more levels", across, up, (x, y) =>
    cells.map(([states, time, count]) => {
      const tip = `about ${brief(unbin(states))} states in ${duration(unbin(time + 0.5))}: ${counted(count, "level")}`;
      const opacity = 0.25 + (0.75 * Math.log1p(count)) / Math.log1p(most);
      return cell(x(states), x(states + 1), y(time + 1), y(time), { opacity }, tip);
    }),
  );
}

/** The line of solver number `at` through `spots`, with markers on the `marked` ones. */
function solverLine(at, spots, marked) {
  const colour = COLOURS[at % COLOURS.length];
  const style = { fill: "none", stroke: colour, "stroke-width": 2, "stroke-dasharray": DASHES[at % DASHES.length] };
  const marker = ([x, y]) => svg("path", { d: MARKERS[at % MARKERS.length], transform: `translate(${x} ${y})`, fill: colour });
  return svg("g", {}, svg("polyline", { points: spots.join(" "), ...style }), ...marked.map(marker));
}

const lineSample = (at) => svg("svg", { class: "sample", viewBox: "0 0 44 12", "aria-hidden": true }, solverLine(at, [[0, 6], [44, 6]], [[22, 6]]));

/** One line a solver, and a legend. `points` gives its [across, time bin] pairs. */
function solverChart(title, note, runners, across, points) {
  const up = logAxis(runners.flatMap((runner) => points(runner).map(([, time]) => time)), "time a level", duration);
  const node = chart(title, note, across, up, (x, y) =>
    runners.map((runner, at) => {
      const spots = points(runner).map(([a, time]) => [x(a), y(time + 0.5)]);
      const line = solverLine(at, spots, spots.filter((_, place) => (spots.length - 1 - place) % Math.ceil(spots.length / MOST_MARKERS) === 0));
      line.append(svg("title", {}, runner.name));
      return line;
    }),
  );
  node.append(html("ul", { class: "legend quiet" }, ...runners.map((runner, at) => html("li", {}, lineSample(at), runner.name))));
  return node;
}

function raceCharts(runners) {
  const solved = Math.max(0, ...runners.map((runner) => runner.verdicts.ok ?? 0));
  if (runners.every((runner) => runner.cactus.length === 0)) return [];
  const cactus = (runner) => runner.cactus.map(([time, count]) => [count, time]);
  const bySize = (runner) => runner.bySize.map(([cells, time]) => [Math.log10(cells) * data.binsADecade, time]);
  const sizes = runners.flatMap((runner) => bySize(runner).map(([bin]) => bin));
  return [
    solverChart("Cactus plot", "right answers, each solver's quickest first", runners, linearAxis(0, solved, "levels", brief), cactus),
    sizes.length && solverChart("Time against size", "the median, where at least half were right", runners, logAxis(sizes, "cells on the board", brief), bySize),
  ];
}

