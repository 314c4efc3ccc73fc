// The views of the components, and of what lies between two of them.

/** The word for the worst finding between two components; empty if there is none. */
function stateOfCell(cell) {
  const words = {violation: "broken", latent: "latent", older: "older", accepted: "accepted"};
  return words[Object.keys(words).find((kind) =>
                                           cell.findings.some((each) => each.kind === kind))] ??
         "";
}

/** An external rule also speaks of headers and files that are in no component. */
function joinsComponents({from, to}) { return componentNames.has(from) && componentNames.has(to); }

function cellLink(cell, ...label) {
  const state = stateOfCell(cell);
  const count = cell.includes.length || (joinsComponents(cell) && "indirect");
  const attributes = {
    href: address("cell", {from: cell.from, to: cell.to}),
    class: state,
    title: `From ${cell.from} to ${cell.to}`,
  };
  return element("a", attributes, label, count, state && [" ", element("small", {}, state)]);
}

function matrixOf(rows, columns) {
  const heading = (scope, name) => element("th", {scope}, link("components", {name}, name));
  const cellOf = (from, to) => {
    const cell = cells.get(from)?.get(to);
    return element("td", from === to ? {class: "self"} : {}, cell && cellLink(cell));
  };
  const head = element("tr", {}, element("th", {}, "From \\ to"),
                       columns.map((name) => heading("col", name)));
  const body = rows.map(
      (from) => element("tr", {}, heading("row", from), columns.map((to) => cellOf(from, to))));
  const matrix = element("table", columns.length > 8 ? {class: "upright"} : {},
                         element("thead", {}, head), element("tbody", {}, body));
  return element("div", {class: "matrix"}, matrix);
}

function componentTable(some) {
  const all = [...cells.values()].flatMap((row) => [...row.values()]);
  const brokenFirst = (a, b) => (b.findings.length > 0) - (a.findings.length > 0);
  const pairs = (chosen, end) => element(
      "ul", {class: "pairs"},
      chosen.sort(brokenFirst).map((cell) => element("li", {}, cellLink(cell, `${cell[end]}: `))));
  return table(
      ["Component", "Files", "Uses", "Is used by"], some,
      ({name,
        files,
        uncompiled}) => [link("components", {name}, name),
                         [
                           files > 0 && link("files", {component: name}, counted(files, "file")),
                           uncompiled > 0 &&
                               [
                                 ", ", link("files", {component: name, only: "uncompiled"},
                                            `${uncompiled} not compiled`)
                               ]
                         ],
                         pairs(all.filter((cell) => cell.from === name), "to"),
                         pairs(all.filter((cell) => cell.to === name), "from"),
  ]);
}

function componentsView(parameters) {
  const mostCells = 10000; // More would be slow to lay out, and no help to read.
  const present = components.filter((each) => each.files > 0);
  for (const name of cells.keys())
    if (!componentNames.has(name))
      present.push({name, files: 0, uncompiled: 0});
  const draw = (matches) => {
    const some = present.filter(({name}) => matches(name) && (parameters.name ?? name) === name);
    const rows = some.map((each) => each.name);
    const used = new Set(rows.flatMap((from) => [...(cells.get(from)?.keys() ?? [])]));
    const columns = [...new Set([...present.map((each) => each.name), ...used])].filter(
        (name) => used.has(name) || some.length === present.length);
    return [
      tally(some.length, present.length, "component"),
      used.size > 0 && !parameters.name && rows.length * columns.length <= mostCells &&
          matrixOf(rows, columns),
      componentTable(some),
    ];
  };
  return [
    element("h2", {}, parameters.name ? `The component ${parameters.name}` : "Components"),
    paragraph(muted("A number counts the direct includes from one component to another. ",
                    "\u201cIndirect\u201d means that only a chain through other files joins them. ",
                    "Choose one for its includes and findings.")),
    parameters.name ? draw(() => true) : searchable("components", parameters, "name", draw),
  ];
}

function cellView({from, to}) {
  const cell = cells.get(from)?.get(to);
  if (!cell)
    return absent(`include from ${from} to ${to}`);
  const nameLink = (name) => (componentNames.has(name) ? link("components", {name}, name) : name);
  const cutOf = ({file, line, target, relief}) => [placeLink(file, line), " includes ",
                                                   itemLink(target), relief && ` (${relief})`];
  return [
    element("h2", {}, "From ", nameLink(from), " to ", nameLink(to)),
    cell.cuts.map((cut) => section(`What to cut, for ${cut.rule}`, list(cut.steps, cutOf))),
    cell.findings.length > 0 &&
        section(counted(cell.findings.length, "finding"), cardsOf(cell.findings)),
    joinsComponents(cell) &&
        includeSection(counted(cell.includes.length, "direct include"), cell.includes),
  ];
}
