// Turns the rows that ExplorerData.cpp wrote into objects, and takes the cards out of the page.

const raw = JSON.parse(document.getElementById("data").textContent);
const textAt = (index) => raw.texts[index];
const pictureStates = ["same", "added", "removed"];

const files = [];
const fileByPath = new Map();

function fileAt(index) {
  const path = textAt(index);
  if (!fileByPath.has(path)) {
    files.push({path, isCompiled: false, includes: [], includers: []});
    fileByPath.set(path, files.at(-1));
  }
  return fileByPath.get(path);
}

for (const [path, isCompiled] of raw.files)
  fileAt(path).isCompiled = isCompiled;
const fileInRow = (row) => fileAt(raw.files[row][0]);

function includeOf([file, line, spelling, form, target, condition, state]) {
  const include = {
    file: fileAt(file),
    line,
    spelling: textAt(spelling),
    form: textAt(form),
    target: textAt(target) ? fileAt(target) : undefined,
    condition: textAt(condition),
    state: textAt(state),
  };
  include.file.includes.push(include);
  include.target?.includers.push(include);
  return include;
}

const includes = raw.includes.map(includeOf);
/** Those of files that were read only for this page, so that no rule has seen them. */
const ignoredIncludes = new Set(raw.ignoredIncludes.map(includeOf));
const ignoredFiles = new Set(
    [...raw.ignored.flat().map(textAt), ...[...ignoredIncludes].map((each) => each.file.path)]);
const messages = raw.messages.map(([file, text, isUnread]) =>
                                      ({file: textAt(file), text: textAt(text), isUnread}));

const units = raw.units.map(
    ([source, build, entry, ...missing]) =>
        ({source: textAt(source), build: textAt(build), entry, missing: missing.map(textAt)}));

const components = raw.components.map(([name, members, uncompiled]) => {
  for (const member of members)
    fileInRow(member).component = textAt(name);
  return {name: textAt(name), files: members.map(fileInRow), uncompiled};
});

const componentNames = new Set(components.map((each) => each.name));

/** Each kind of finding, with its section of the page, which keeps only its heading. */
const kinds = new Map([...document.querySelectorAll(".kind")].map(
    (part) => [part.dataset.kind, {...part.dataset, part, findings: []}]));

const sets = raw.sets.map(([names]) => names.map(textAt));

const findings = new Map(raw.findings.map(([id, since, set, involved, pair, edit]) => {
  const card = document.getElementById(`finding?id=${textAt(id)}`);
  const [from, to, ...blamed] = pair.map(textAt);
  const finding = {
    id: textAt(id),
    kind: card.parentElement.dataset.kind,
    since: textAt(since),
    card,
    items: sets[set], // Its sources, or the other files that it stands for.
    files: involved.map(textAt),
    from,
    to,
    blamed,                 // For a violation: the file with the include to blame, and its target.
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
  const [isAccepted = false, causes = [], published = [], expected = [], maxNodes, maxDepth,
         nodes = []] = row.slice(6);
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
    maxNodes,
    maxDepth,
    picture: nodes.map(([name, state, parent, edge, isByLimit]) => ({
                         name: textAt(name),
                         state: pictureStates[state],
                         parent,
                         edge: pictureStates[edge],
                         isByLimit,
                       })),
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
