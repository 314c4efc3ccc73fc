// Builds the page's elements. Users' text only ever becomes a text node or an attribute's value.

/** Children may be nodes, texts, nested lists of those, or false or null for nothing. */
function element(tag, attributes, ...children) {
  const isDrawing = tag.startsWith("svg:");
  const made = isDrawing ? document.createElementNS("http://www.w3.org/2000/svg", tag.slice(4))
                         : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes))
    made.setAttribute(name, value);
  for (const child of children.flat(Infinity))
    if (child !== false && child !== null && child !== undefined)
      made.append(child);
  return made;
}

function address(view, parameters = {}) {
  const query = new URLSearchParams(Object.entries(parameters).filter(([, value]) => value));
  const text = String(query).replaceAll("%2F", "/");
  return text ? `#${view}?${text}` : `#${view}`;
}

/** A long path may break anywhere, but not within its line number. */
function withWholeNumbers(text) {
  return text.split(/(:\d+)/).map((part, index) =>
                                      (index % 2 ? element("span", {class: "whole"}, part) : part));
}

function link(view, parameters, ...children) {
  return element(
      "a", {href: address(view, parameters)},
      children.map((each) => (typeof each === "string" ? withWholeNumbers(each) : each)));
}

/** Of a part of the page as it was written. */
function copyOf(part) {
  const copy = part.cloneNode(true);
  for (const each of [copy, ...copy.querySelectorAll("[id]")])
    each.removeAttribute("id"); // Or the browser would scroll there by itself.
  for (const each of copy.querySelectorAll("a"))
    each.replaceChildren(...withWholeNumbers(each.textContent));
  return copy;
}

function placeLink(path, line) {
  return element("span", {class: "place"},
                 link("file", {path, line}, line ? `${path}:${line}` : path));
}

function muted(...children) { return element("span", {class: "muted"}, children); }

function paragraph(...children) { return element("p", {}, children); }

function badge(word) { return element("b", {class: `badge ${word}`}, word); }

function counted(count, noun) { return `${count} ${noun}${count === 1 ? "" : "s"}`; }

/** "a, b, c and 11 more" */
function someOf(names) {
  return names.slice(0, 3).join(", ") + (names.length > 3 ? ` and ${names.length - 3} more` : "");
}

function baseName(path) { return path.slice(path.lastIndexOf("/") + 1); }

/** A heading that stays in view for as long as its content is. */
function section(heading, ...children) {
  return element("section", {}, element("h3", {}, heading), children);
}

const rowsAtFirst = 200;

/** Puts the first items into `parent`. Returns a button for the rest, or false. */
function fillIn(parent, items, render, atFirst = rowsAtFirst) {
  const add = (some) => some.forEach((item) => parent.append(render(item)));
  add(items.slice(0, atFirst));
  if (items.length <= atFirst)
    return false;
  const button = element("button", {}, `Show the other ${items.length - atFirst}`);
  button.addEventListener("click", () => {
    add(items.slice(atFirst));
    parent.children[atFirst].querySelector("a")?.focus();
    button.remove();
  });
  return button;
}

function list(items, render) {
  const bullets = element("ul", {});
  return [bullets, fillIn(bullets, items, (item) => element("li", {}, render(item)))];
}

/**
 * In a narrow window each cell stands on a line of its own, after its heading. A marked row
 * is always shown.
 */
function table(headings, items, cellsOf, isMarked = () => false, atFirst = rowsAtFirst) {
  const body = element("tbody", {});
  const more = fillIn(
      body, items,
      (item) => element("tr", isMarked(item) ? {class: "marked"} : {},
                        cellsOf(item).map((cell, index) => element(
                                              "td", {"data-heading": headings[index]}, cell))),
      Math.max(atFirst, 2 * items.findLastIndex(isMarked)));
  const head = element("tr", {}, headings.map((text) => element("th", {scope: "col"}, text)));
  return [element("table", {class: "rows"}, element("thead", {}, head), body), more];
}

/**
 * A search box above what `draw` makes of the search. The search is the parameter q of the address.
 * `draw` gets a test for whether some texts have all the words between them, and the words.
 */
function searchable(view, parameters, placeholder, draw) {
  const input = element("input", {type: "search", autocomplete: "off", placeholder});
  const results = element("div", {});
  const redraw = () => {
    const words = input.value.toLowerCase().split(/\s+/).filter(Boolean);
    const matches = (...texts) => {
      const text = texts.flat().join(" ").toLowerCase();
      return words.every((word) => text.includes(word));
    };
    results.replaceChildren(element("div", {}, draw(matches, words)));
  };
  input.value = parameters.q ?? "";
  input.addEventListener("input", () => {
    parameters.q = input.value;
    history.replaceState(history.state, "", address(view, parameters));
    redraw();
  });
  redraw();
  return [paragraph(element("label", {}, "Search ", input)), results];
}

/** "2 of 4 files", given "4 files". */
function share(shown, total, whole) { return shown === total ? whole : `${shown} of ${whole}`; }

function tally(shown, total, noun) {
  return element("p", {class: "muted", role: "status"}, share(shown, total, counted(total, noun)));
}

/** A picture keeps its size in a narrow window, and scrolls. */
function figure(width, height, parts, ...caption) {
  return element("figure", {}, element("div", {}, element("svg:svg", {width, height}, parts)),
                 element("figcaption", {}, caption));
}

/** Links that set one parameter, each to one of the values. An empty value stands for all. */
function choices(view, parameters, key, labelled) {
  return element("ul", {class: "counts"}, labelled.map(([value, label]) => {
    const choice = link(view, {...parameters, [key]: value}, label);
    if ((parameters[key] ?? "") === value)
      choice.setAttribute("aria-current", "true");
    return element("li", {}, choice);
  }));
}

function absent(what) {
  return [element("h2", {}, "Not in this report"), paragraph(`This report has no ${what}.`)];
}
