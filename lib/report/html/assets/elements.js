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

function link(view, parameters, ...children) {
  return element("a", {href: address(view, parameters)}, children);
}

function placeLink(path, line) {
  return element("span", {class: "place"},
                 link("file", {path, line}, line ? `${path}:${line}` : path));
}

function muted(...children) { return element("span", {class: "muted"}, children); }

function paragraph(...children) { return element("p", {}, children); }

function badge(word) { return element("b", {class: `badge ${word}`}, word); }

function counted(count, noun) { return `${count} ${noun}${count === 1 ? "" : "s"}`; }

function baseName(path) { return path.slice(path.lastIndexOf("/") + 1); }

/** A heading that stays in view for as long as its content is. */
function section(heading, ...children) {
  return element("section", {}, element("h3", {}, heading), children);
}

/** Puts the first items into `parent`. Returns a button for the rest, or false. */
function fillIn(parent, items, render) {
  const atFirst = 200;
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

/** In a narrow window each cell stands on a line of its own, after its heading. */
function table(headings, items, cellsOf, isMarked = () => false) {
  const body = element("tbody", {});
  const more = fillIn(
      body, items,
      (item) => element("tr", isMarked(item) ? {class: "marked"} : {},
                        cellsOf(item).map((cell, index) => element(
                                              "td", {"data-heading": headings[index]}, cell))));
  const head = element("tr", {}, headings.map((text) => element("th", {scope: "col"}, text)));
  return [element("table", {class: "rows"}, element("thead", {}, head), body), more];
}

/**
 * A search box above what `draw` makes of the search. The search is the parameter q of the address.
 * `draw` gets a test for whether a text has all the words.
 */
function searchable(view, parameters, placeholder, draw) {
  const input = element("input", {type: "search", autocomplete: "off", placeholder});
  const results = element("div", {});
  const redraw = () => {
    const words = input.value.toLowerCase().split(/\s+/);
    const matches = (...texts) => {
      const text = texts.join(" ").toLowerCase();
      return words.every((word) => text.includes(word));
    };
    results.replaceChildren(element("div", {}, draw(matches)));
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

function tally(shown, total, noun) {
  return element("p", {class: "muted", role: "status"},
                 shown === total ? counted(total, noun) : `${shown} of ${counted(total, noun)}`);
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
