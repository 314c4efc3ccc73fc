// Turns the rows that ExplorerData.cpp wrote into objects, and takes the cards out of the page.

const raw = JSON.parse(document.getElementById("data").textContent);
const textAt = (index) => raw.texts[index];
const pictureStates = ["same", "added", "removed"];

const files = raw.files.map(([path, isCompiled]) =>
                                ({path: textAt(path), isCompiled, includes: [], includers: []}));
const fileByPath = new Map(files.map((file) => [file.path, file]));
const ignoredFiles = new Set(raw.ignored.flat().map(textAt));
const messages = raw.messages.map((row) => row.map(textAt));

const includes = raw.includes.map(([file, line, spelling, form, target, condition, state]) => {
  const include = {
    file: files[file],
    line,
    spelling: textAt(spelling),
    form: textAt(form),
    target: files[target],
    condition: textAt(condition),
    state: textAt(state),
  };
  include.file.includes.push(include);
  include.target?.includers.push(include);
  return include;
});

const components = raw.components.map(([name, members, uncompiled]) => {
  for (const member of members)
    files[member].component = textAt(name);
  return {name: textAt(name), files: members.length, uncompiled};
});

const componentNames = new Set(components.map((each) => each.name));

/** Each kind of finding, with its section of the page, which keeps only its heading. */
const kinds = new Map([...document.querySelectorAll(".kind")].map(
    (part) => [part.dataset.kind, {name: part.dataset.kind, part, findings: []}]));

const findings = new Map(raw.findings.map(([id, set, involved, pair, edit]) => {
  const card = document.getElementById(`finding?id=${textAt(id)}`);
  const [from, to] = pair.map(textAt);
  const finding = {
    id: textAt(id),
    kind: card.parentElement.dataset.kind,
    card,
    items: raw.sets[set][0], // Its sources, or the other files that it stands for.
    files: involved.map(textAt),
    from,
    to,
    edit: edit.map(textAt), // For a cause: the file, and two names for what it includes.
    graphs: [],
  };
  card.remove();
  card.removeAttribute("id");
  kinds.get(finding.kind).findings.push(finding);
  return [finding.id, finding];
}));

const graphs = raw.graphs.map((row) => {
  const [path, file, kind, verdict, evidence, reason] = row.slice(0, 6).map(textAt);
  const [isAccepted = false, causes = [], published = [], expected = [], nodes = []] = row.slice(6);
  const graph = {
    path,
    file,
    kind,
    verdict,
    evidence,
    reason,
    isAccepted,
    causes: causes.map((id) => findings.get(textAt(id))),
    onlyPublished: published.map(textAt),
    onlyExpected: expected.map(textAt),
    picture: nodes.map(
        ([name, state, parent, edge]) =>
            ({name: textAt(name), state: pictureStates[state], parent, edge: pictureStates[edge]})),
  };
  for (const cause of graph.causes)
    cause.graphs.push(graph);
  return graph;
});
const graphByPath = new Map(graphs.map((graph) => [graph.path, graph]));

/** By the including component, then the included one. Either may also be a rule's own pattern. */
const cells = new Map();

function cellAt(from, to) {
  if (!cells.has(from))
    cells.set(from, new Map());
  if (!cells.get(from).has(to))
    cells.get(from).set(to, {from, to, includes: [], findings: [], cuts: []});
  return cells.get(from).get(to);
}

for (const [from, to, ids] of raw.dependencies)
  cellAt(textAt(from), textAt(to)).includes = ids.map((id) => includes[id]);
for (const finding of findings.values())
  if (finding.from !== undefined)
    cellAt(finding.from, finding.to).findings.push(finding);
for (const [from, to, rule, steps] of raw.cuts)
  cellAt(textAt(from), textAt(to)).cuts.push({
    rule: textAt(rule),
    steps:
        steps.map(([file, line, target, relief]) =>
                      ({file: textAt(file), line, target: textAt(target), relief: textAt(relief)})),
  });
