// The views that rearrange the page's own content: the overview, the findings and the lists.

const originalSections = [...document.querySelector("main").children];

/** A cause is pictured in its own file's graph, or else in the one with the fewest changes. */
function cardOf(finding) {
  const card = copyOf(finding.card);
  const rank = (graph) => (graph.file === finding.edit[0] ? 0 : graph.picture.length);
  const [graph] =
      finding.graphs.filter((each) => each.picture.length > 0).sort((a, b) => rank(a) - rank(b));
  if (graph) {
    const nodes = excerptOf(graph, finding.edit);
    const more = graph.picture.filter(isChanged).length - nodes.filter(isChanged).length;
    card.append(figureOf(
        graph, nodes, "In the graph of ", graphLink(graph),
        more > 0 && [", with ", link("graph", {path: graph.path}, counted(more, "more change"))],
        "."));
  }
  return card;
}

function cardsOf(some, render = cardOf) {
  const cards = element("div", {});
  return [cards, fillIn(cards, some, render)];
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

/** Whether the card stands for one finding in each of its items. */
function isFolded({kind}) { return kind === "unverified" || kind === "unassigned"; }

function weightOf(finding) { return isFolded(finding) ? finding.items.length : 1; }

function sum(items, valueOf) { return items.reduce((total, each) => total + valueOf(each), 0); }

/**
 * Returns a function that searches all that a finding holds. That gives how many findings match,
 * and the names that match without being on the card.
 */
function findingSearch(matches, words) {
  const hasWord = (name) => words.some((word) => name.toLowerCase().includes(word));
  const hitsInSet = new Map(); // Thousands of findings may share one list of sources.
  return (finding) => {
    if (words.length === 0)
      return {finding, count: weightOf(finding), hits: []};
    const {card, items} = finding;
    if (isFolded(finding)) {
      const heading = card.querySelector("h4").textContent;
      const hits = items.filter((item) => matches(heading, item));
      return {finding, count: hits.length, hits: hits.length < items.length ? hits : []};
    }
    if (!hitsInSet.has(items))
      hitsInSet.set(items, items.filter(hasWord));
    const others = [...finding.files, ...finding.edit, ...finding.graphs.flatMap(namesIn)];
    const text = card.textContent;
    const hits =
        matches(text) ? [] : [...new Set([...hitsInSet.get(items), ...others.filter(hasWord)])];
    return {finding, count: Number(matches(text, hits)), hits};
  };
}

function cardWithHits({finding, hits}) {
  const card = cardOf(finding);
  if (hits.length > 0)
    card.append(element("p", {class: "hits"}, "The search matches ",
                        link("finding", {id: finding.id}, someOf(hits)), "."));
  return card;
}

function findingsView(parameters) {
  const {since} = parameters;
  const draw = (matches, words) => {
    const search = findingSearch(matches, words);
    const results = [...kinds.values()]
                        .map(({kind, one, many, part, findings: ofKind}) => {
                          const all = ofKind.filter((each) => !since || each.since === since);
                          const found = all.map(search).filter((each) => each.count > 0);
                          const [count, total] =
                              [sum(found, (each) => each.count), sum(all, weightOf)];
                          const title = share(count, total, `${total} ${total === 1 ? one : many}`);
                          return {kind, part, found, count, total, title};
                        })
                        .filter((each) => each.total > 0);
    const chosen = results.filter(({kind}) => (parameters.kind ?? kind) === kind);
    const sectionOf = ({kind, part, found, title}) => {
      const copy = copyOf(part);
      copy.querySelector("h3").replaceChildren(link("findings", {...parameters, kind}, title));
      copy.append(element("div", {}, cardsOf(found, cardWithHits)));
      return copy;
    };
    return [
      choices("findings", parameters, "kind",
              [["", "all"], ...results.map(({kind, title}) => [kind, title])]),
      tally(sum(chosen, (each) => each.count), sum(results, (each) => each.total), "finding"),
      chosen.filter((each) => each.count > 0).map(sectionOf),
    ];
  };
  const titles = {new: "New", worse: "Worse", better: "Better", same: "Unchanged"};
  return [
    element("h2", {}, since ? `${titles[since] ?? "No"} findings` : "Findings"),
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
    items.length > 0 && section(headingOfItems(finding), list(items, itemLink)),
    finding.graphs.length > 0 && section(`${counted(finding.graphs.length, "graph")} out of date`,
                                         graphTable(finding.graphs)),
  ];
}

function unitTable(some) {
  const hasMissing = some.some((unit) => unit.missing.length > 0);
  return table(
      ["Source", "Command", ...(hasMissing ? ["Does not find"] : [])], some,
      ({source, build, entry, missing}) => [itemLink(source), `number ${entry} of ${build}`,
                                            ...(hasMissing ? [someOf(missing)] : [])]);
}

function listView(parameters) {
  const [title, names, includeRows, unitRows] = raw.lists[Number(parameters.id)] ?? [];
  if (!names)
    return absent("such list");
  const draw = (matches) => {
    const part = (all, noun, textsOf, render) => {
      const some = all.filter((each) => matches(textsOf(each)));
      return all.length > 0 && section(share(some.length, all.length, counted(all.length, noun)),
                                       some.length > 0 && render(some));
    };
    return [
      part(names.map(textAt), includeRows.length > 0 ? "header" : "item", (name) => name,
           (some) => list(some, itemLink)),
      part(includeRows.map((row) => includes[row]), "include",
           (each) => [each.file.path, each.spelling], includeTable),
      part(unitRows.map((row) => units[row]), "unit",
           (each) => [each.source, each.build, ...each.missing], unitTable),
    ];
  };
  return [element("h2", {}, textAt(title)), searchable("list", parameters, "name", draw)];
}
