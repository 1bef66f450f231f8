// Text from the data only ever becomes a text node.
const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);

function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.filter((child) => child !== null));
  return node;
}
const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const tableRow = (tag, cells) => html("tr", {}, ...cells.map((cell) => html(tag, {}, ...[cell].flat())));

const whole = (value) => value.toLocaleString("en-US");
const brief = (value) => value.toLocaleString("en-US", { notation: "compact", maximumFractionDigits: 1 });
const counted = (value, one, many = `${one}s`) => `${whole(value)} ${value === 1 ? one : many}`;

/** The value at the lower edge of a logarithmic bin. */
const unbin = (bin) => 10 ** (bin / data.binsADecade);

function duration(nanos) {
  const [size, unit] = [[1e9, "s"], [1e6, "ms"], [1e3, "µs"]].find(([size]) => nanos >= size * 0.999) ?? [1, "ns"];
  return `${Number((nanos / size).toPrecision(2))} ${unit}`;
}

