// The views that rearrange the page's own content: the overview, the findings and the lists.

const originalSections = [...document.querySelector("main").children];

function copyOf(part) {
  const copy = part.cloneNode(true);
  for (const each of [copy, ...copy.querySelectorAll("[id]")])
    each.removeAttribute("id"); // Or the browser would scroll there by itself.
  return copy;
}

/** A cause is pictured in its own file's graph, or else in the one with the fewest changes. */
function cardOf(finding) {
  const card = finding.card.cloneNode(true);
  const rank = (graph) => (graph.file === finding.edit[0] ? 0 : graph.picture.length);
  const [graph] =
      finding.graphs.filter((each) => each.picture.length > 0).sort((a, b) => rank(a) - rank(b));
  if (graph) {
    const nodes = excerptOf(graph, finding.edit);
    const more = graph.picture.filter(isChanged).length - nodes.filter(isChanged).length;
    card.append(figureOf(
        graph, nodes, "In the graph of ", graphLink(graph),
        more > 0 && [", with ", link("graph", {path: graph.path}, counted(more, "more change"))],
        ". A + is added, and a \u2212 is removed."));
  }
  return card;
}

function cardsOf(some) {
  const cards = element("div", {});
  return [cards, fillIn(cards, some, cardOf)];
}

/** Shows the first few of each kind, so that no kind is pushed out of sight. */
function overview() {
  const sections = originalSections.map(copyOf);
  for (const part of sections.flatMap((each) => [...each.querySelectorAll(".kind")])) {
    const all = kinds.get(part.dataset.kind).findings;
    const shown = all.slice(0, all[0].card.matches(".error, .warning") ? 5 : 2);
    part.append(...shown.map(cardOf));
    if (shown.length < all.length)
      part.append(paragraph(link("findings", {kind: part.dataset.kind},
                                 `Show all ${part.querySelector("h3").textContent}`)));
  }
  return sections;
}

function originalSection(id) {
  const part = originalSections.find((each) => each.id === id);
  return part ? copyOf(part) : absent("such section");
}

function findingsView(parameters) {
  const draw = (matches) => {
    const parts = [];
    let shown = 0;
    for (const kind of kinds.values()) {
      const some =
          kind.findings.filter((each) => (!parameters.kind || kind.name === parameters.kind) &&
                                         (!parameters.q || matches(each.card.textContent)));
      shown += some.length;
      if (some.length === 0)
        continue;
      const part = copyOf(kind.part);
      part.append(element("div", {}, cardsOf(some)));
      parts.push(part);
    }
    const titles =
        [...kinds.values()].map((kind) => [kind.name, kind.part.querySelector("h3").textContent]);
    return [
      choices("findings", parameters, "kind", [["", "all"], ...titles]),
      tally(shown, findings.size, "finding"), parts
    ];
  };
  return [
    element("h2", {}, "Findings"),
    searchable("findings", parameters, "file, component, rule or commit", draw)
  ];
}

/** A link, if the report knows a file or a graph of that name. */
function itemLink(name) {
  if (graphByPath.has(name))
    return link("graph", {path: name}, name);
  return fileByPath.has(name) ? link("file", {path: name}, name) : name;
}

function headingOfItems(finding) {
  const count = finding.items.length;
  if (finding.from === undefined)
    return counted(count, finding.kind === "unverified" ? "graph" : "file");
  return `${counted(count, "file")} from which the chain is followed`;
}

function findingView({id}) {
  const finding = findings.get(id);
  if (!finding)
    return absent("such finding");
  const {from, to, items} = finding;
  return [
    element("h2", {}, "Finding"),
    cardOf(finding),
    from !== undefined && paragraph(link("cell", {from, to}, `Everything from ${from} to ${to}`)),
    items.length > 0 && section(headingOfItems(finding), list(items.map(textAt), itemLink)),
    finding.graphs.length > 0 && section(`${counted(finding.graphs.length, "graph")} out of date`,
                                         graphTable(finding.graphs)),
  ];
}

function listView(parameters) {
  const [title, indices] = raw.lists[Number(parameters.id)] ?? [];
  if (!indices)
    return absent("such list");
  const draw = (matches) => {
    const some = indices.map(textAt).filter((name) => matches(name));
    return [tally(some.length, indices.length, "item"), list(some, itemLink)];
  };
  return [element("h2", {}, textAt(title)), searchable("list", parameters, "name", draw)];
}
