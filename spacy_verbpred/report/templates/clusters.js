const PAGE = 30;
const ROWS = 6;
const byId = (id) => document.getElementById(id);
const clusters = JSON.parse(byId("data").textContent);
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const uses = (senses) => senses.reduce((sum, [, count]) => sum + count, 0);
let waiting = [];

function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

// Each cluster that the query finds, with its senses that match. The strictest test that finds anything wins.
function find(asked) {
  const named = clusters.filter(({ number, label }) => !asked || asked === label || asked === String(number));
  const verb = (name) => name.slice(0, name.lastIndexOf("."));
  if (named.length && !named[0].senses.some(([name]) => verb(name) === asked)) return named.map((one) => [one, []]);
  const tests = [
    ([name]) => name === asked || verb(name) === asked,
    ([name, , typed, , subjects, objects]) =>
      name.startsWith(asked) || [...typed, ...subjects, ...objects].some((text) => text.split(/[(), ]+/).includes(asked)),
    ([name, , typed]) => name.includes(asked) || typed.some((text) => text.includes(asked)),
  ];
  for (const test of tests) {
    const found = clusters.map((one) => [one, one.senses.filter(test)]).filter(([, senses]) => senses.length);
    if (found.length) return found.sort(([, a], [, b]) => uses(b) - uses(a));
  }
  return clusters.filter(({ label, coarse }) => `${label} ${coarse}`.includes(asked)).map((one) => [one, []]);
}

function lines(lists) {
  const filled = Object.entries(lists).filter(([, words]) => words.length);
  return filled.map(([name, words]) => element("div", "", element("b", "", `${name} `), words.join(" · ")));
}

function card([{ number, label, coarse, senses }, found]) {
  const row = (sense) =>
    element(
      "tr",
      found.includes(sense) ? "found" : "",
      element("td", "", sense[0]),
      element("td", "number", sense[1].toLocaleString("en")),
      element("td", "near", sense[3].join(", ")),
      element("td", "", ...lines({ subjects: sense[4], objects: sense[5], types: sense[2] })),
    );
  const first = senses.filter((sense, i) => i < ROWS || found.includes(sense));
  const table = element("table", "", ...first.map(row));
  const facts = `cluster ${number} · ${counted(uses(senses), "use")} · part of ${coarse}`;
  const all = element("button", "", `All ${senses.length} senses`);
  all.hidden = first.length === senses.length;
  all.addEventListener("click", () => {
    table.replaceChildren(...senses.map(row));
    all.hidden = true;
  });
  return element("article", "card", element("h2", "", label, element("small", "", facts)), table, all);
}

function more() {
  byId("clusters").append(...waiting.splice(0, PAGE).map(card));
  byId("more").hidden = !waiting.length;
}

function show() {
  waiting = find(byId("search").value.trim().toLowerCase().replace(/\s+/g, " "));
  byId("matches").textContent = counted(waiting.length, "cluster");
  byId("clusters").replaceChildren();
  more();
}

byId("search").addEventListener("input", show);
byId("more").addEventListener("click", more);
show();
