// What lies between each two components: the matrix, and the view of one of its cells.

/** The word for each kind of finding that may lie between two components, the worst first. */
const cellStates = {
  violation: "broken",
  latent: "latent",
  older: "older",
  accepted: "accepted"
};

/** Empty if the cell has no finding. */
function stateOfCell(cell) {
  const worst =
      Object.keys(cellStates).find((kind) => cell.findings.some((each) => each.kind === kind));
  return cellStates[worst] ?? "";
}

function isOpen({kind}) { return kind === "violation" || kind === "latent"; }

/** For sorting: what fails the run comes first, and what has no finding last. */
function rankOfCell(cell) {
  if (cell.findings.some((each) => each.card.matches(".error")))
    return 0;
  return 1 + [...Object.values(cellStates), ""].indexOf(stateOfCell(cell));
}

function worstFirst(some) {
  const ranks = new Map(some.map((cell) => [cell, rankOfCell(cell)]));
  return [...some].sort((a, b) => ranks.get(a) - ranks.get(b));
}

/** An external rule also speaks of headers and files that are in no component. */
function joinsComponents({from, to}) { return componentNames.has(from) && componentNames.has(to); }

/** By the component that it ends in, a shortest chain of includes from the named one. */
function findChains(name) {
  const arrivals =
      new Map(components.find((each) => each.name === name)?.files.map((file) => [file, null]));
  const chains = new Map();
  const chainTo = (file) => {
    const chain = [];
    for (let step = arrivals.get(file); step; step = arrivals.get(step.file))
      chain.unshift(step);
    return chain;
  };
  for (const file of arrivals.keys()) { // Breadth first, as the map grows meanwhile.
    if (file.component !== undefined && file.component !== name && !chains.has(file.component))
      chains.set(file.component, chainTo(file));
    for (const include of file.includes)
      if (include.target && !arrivals.has(include.target) && include.state !== "disabled" &&
          !ignoredIncludes.has(include))
        arrivals.set(include.target, include);
  }
  return chains;
}

const wholeRows = new Map();

/** The cells of a row, with those that only a chain fills. Each row takes a walk over the graph. */
function wholeRow(from) {
  if (!wholeRows.has(from)) {
    const chained = [...findChains(from)].map(
        ([to, chain]) => [to, {from, to, includes: [], findings: [], cuts: [], chain}]);
    wholeRows.set(from, new Map([...chained, ...(cells.get(from) ?? [])]));
  }
  return wholeRows.get(from);
}

/** A compact one has words only for what is open, so that a large matrix stays narrow. */
function cellLink(cell, label, isCompact = false) {
  const state = stateOfCell(cell);
  const count = cell.includes.length || (joinsComponents(cell) && (isCompact ? "~" : "indirect"));
  const attributes = {
    href: address("cell", {from: cell.from, to: cell.to}),
    class: state,
    title: `From ${cell.from} to ${cell.to}`,
  };
  const hasWord = state && (!isCompact || cell.findings.some(isOpen));
  return element("a", attributes, label, count, hasWord && [" ", element("small", {}, state)]);
}

/** False if it would be empty, or slow to lay out and no help to read. */
function matrixOf(rowNames, allNames) {
  const mostRows = 100;
  if (rowNames.length > mostRows)
    return false;
  const used = new Set(rowNames.flatMap((from) => [...wholeRow(from).keys()]));
  const columnNames = [...new Set([...allNames, ...used])].filter(
      (name) => used.has(name) || rowNames.length === allNames.length);
  if (used.size === 0 || rowNames.length * columnNames.length > mostRows ** 2)
    return false;

  const isCompact = columnNames.length > 12;
  const leading = isCompact ? openCells().flatMap(({from, to}) => [from, to]) : [];
  const [rows, columns] = [rowNames, columnNames].map(
      (names) => [...new Set([...leading.filter((name) => names.includes(name)), ...names])]);
  const heading = (scope, name) => element("th", {scope}, componentLink(name));
  const cellOf = (from, to) => {
    const cell = wholeRow(from).get(to);
    return element("td", from === to ? {class: "self"} : {}, cell && cellLink(cell, "", isCompact));
  };
  const head = element("tr", {}, element("th", {}, "From \\ to"),
                       columns.map((name) => heading("col", name)));
  const body = rows.map(
      (from) => element("tr", {}, heading("row", from), columns.map((to) => cellOf(from, to))));
  const matrix = element("table", columns.length > 8 ? {class: "upright"} : {},
                         element("thead", {}, head), element("tbody", {}, body));
  return element(
      "div", {class: "wide"},
      paragraph(muted(
          "A number counts the direct includes from one component to another. ",
          isCompact ? "A ~" : "\u201cIndirect\u201d",
          " means that only a chain through other files joins them, and an empty cell that nothing does.",
          isCompact && " A grey frame holds accepted or older findings.")),
      element("div", {class: "matrix"}, matrix));
}

/** The matrix scrolls within the page, so its headings must also give way to the navigation bar. */
addEventListener("scroll", () => {
  const matrix = document.querySelector(".matrix");
  const covered = document.querySelector("nav").getBoundingClientRect().bottom -
                  matrix?.getBoundingClientRect().top;
  matrix?.querySelector("thead").style.setProperty("--covered", `${Math.max(0, covered)}px`);
});

function cellView({from, to, change}) {
  const cell = wholeRow(from).get(to);
  const changes = changeSection({from, to, change});
  if (!cell && !changes)
    return absent(`include from ${from} to ${to}`);
  const cutOf = ({file, line, target, relief}) => [placeLink(file, line), " includes ",
                                                   itemLink(target), relief && ` (${relief})`];
  const {cuts = [], findings: found = [], includes: direct = [], chain} = cell ?? {};
  return [
    element("h2", {}, "From ", componentLink(from), " to ", componentLink(to)),
    changes,
    removedSection(from, to),
    cuts.map((cut) => section(`What to cut, for ${cut.rule}`, list(cut.steps, cutOf))),
    found.length > 0 && section(counted(found.length, "finding"), cardsOf(found)),
    joinsComponents({from, to}) &&
        section(counted(direct.length, "direct include"), includeTable(direct)),
    chain &&
        section(
            "A shortest chain",
            paragraph(muted(
                "The sources hold this chain, though it may be that no build takes all of it.")),
            includeTable(chain)),
  ];
}
