// The views of the published graphs.

function graphLink(graph) { return link("graph", {path: graph.path}, graph.file || graph.path); }

function verdictOf(graph) {
  return [badge(graph.verdict), graph.isAccepted ? [" ", badge("accepted")] : false];
}

/** All that a search for a graph looks at. */
function namesIn(graph) {
  return [graph.file, graph.path, ...graph.onlyExpected, ...graph.onlyPublished];
}

/** The nodes on one side alone, by what became of them. */
function sidesOf(graph) {
  const limited = new Set(graph.picture.filter((node) => node.isByLimit).map((node) => node.name));
  const side =
      (names,
       state) => [{word: state, state, names: names.filter((name) => !limited.has(name))},
                  {word: byLimit({state}), state, names: names.filter((name) => limited.has(name))},
  ];
  return [...side(graph.onlyExpected, "added"), ...side(graph.onlyPublished, "removed")].filter(
      ({names}) => names.length > 0);
}

function describeSides(graph) {
  const sides = sidesOf(graph).map(({word, names}) => `${counted(names.length, "node")} ${word}`);
  return sides.length > 0 ? link("graph", {path: graph.path}, sides.join(", ")) : graph.reason;
}

function graphTable(some) {
  return table(["File", "Graph", "Verdict", "Evidence", "What differs"], some,
               (graph) => [graphLink(graph), graph.kind, verdictOf(graph), graph.evidence,
                           describeSides(graph)]);
}

function graphsView(parameters) {
  const sorted = [...graphs].sort((a, b) => (a.verdict === "fresh") - (b.verdict === "fresh") ||
                                            (a.file > b.file) - (a.file < b.file));
  const draw = (matches) => {
    const found = sorted.filter(
        (each) => matches(namesIn(each), each.kind, each.verdict, each.evidence, each.reason));
    const having = (verdict) => found.filter((each) => !verdict || each.verdict === verdict);
    const verdicts = ["", ...new Set(sorted.map((each) => each.verdict))];
    const some = having(parameters.verdict);
    return [
      choices(
          "graphs", parameters, "verdict",
          verdicts.map((verdict) => [verdict, `${having(verdict).length} ${verdict || "in all"}`])),
      tally(some.length, graphs.length, "graph"), graphTable(some)
    ];
  };
  return [
    element("h2", {}, "Graphs"),
    searchable("graphs", parameters, "file, node, verdict or evidence", draw)
  ];
}

function nodeSection(graph, {word, state, names}) {
  const render = (name) => (name ? itemLink(name) : muted("a node that the docs do not name"));
  const side = state === "added" ? "only in today's graph" : "only in the published graph";
  const heading = word === state ? side : `${word} by ${describeLimit(graph)}`;
  return section(`${counted(names.length, "node")} ${heading}`, list(names, render));
}

function pictureSection(graph) {
  if (graph.picture.length === 0)
    return paragraph("The docs do not tell where in the graph the difference lies.");
  const hasLooseNodes = graph.picture.some((node, index) => index > 0 && node.parent < 0);
  return section(
      "What changed",
      figureOf(graph, graph.picture,
               "The published graph against today's, with one way to each change. ",
               "An arrow points at the included file.",
               hasLooseNodes && " The docs do not tell where an unconnected node belongs."));
}

function graphView({path}) {
  const graph = graphByPath.get(path);
  if (!graph)
    return absent("such graph");
  const name = graph.file ? link("file", {path: graph.file}, graph.file) : "an unknown file";
  return [
    element("h2", {},
            graph.kind === "includes" ? ["What ", name, " includes"] : ["What includes ", name]),
    paragraph(verdictOf(graph), " ", graph.reason),
    paragraph(muted(`The graph is ${graph.path}. Its evidence is: ${graph.evidence}.`)),
    graph.causes.length > 0 &&
        [
          section(counted(graph.causes.length, "cause"),
                  graph.causes.map((cause) => copyOf(cause.card))),
          pictureSection(graph),
        ],
    sidesOf(graph).map((side) => nodeSection(graph, side)),
  ];
}
