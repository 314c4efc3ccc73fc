// The view of the components: the pairs that break a rule, a picture, the matrix and a table.

const allCells = [...cells.values()].flatMap((row) => [...row.values()]);

function openCells() { return worstFirst(allCells.filter((cell) => cell.findings.some(isOpen))); }

function componentLink(name) {
  return componentNames.has(name) || cells.has(name) ? link("components", {name}, name) : name;
}

function openPairs(some) {
  const cellsOf = (cell) => {
    const pair = {from: cell.from, to: cell.to};
    const open = cell.findings.filter(isOpen);
    const {card} = open[0];
    const place = card.querySelector(".marked .place") ?? card.querySelector(".place");
    return [
      link("cell", pair, `${cell.from} \u2192 ${cell.to}`),
      [badge(stateOfCell(cell)), " ", link("cell", pair, counted(open.length, "open finding"))],
      place && copyOf(place),
    ];
  };
  return some.length > 0 &&
         section(`${counted(some.length, "pair")} with open findings`,
                 table(["Pair", "State", "First line to blame"], some, cellsOf, undefined, 8));
}

/** The arrows that hold an include to blame. One that no arrow holds stands for its whole chain. */
function blamedArrows() {
  const arrows = new Map();
  for (const finding of openCells().flatMap((cell) => cell.findings.filter(isOpen))) {
    const [from, to] = finding.blamed.map((path) => fileByPath.get(path)?.component);
    const holder = cells.get(from)?.get(to);
    const cell = holder?.includes.length > 0 ? holder : cellAt(finding.from, finding.to);
    if (joinsComponents(cell) && cell.from !== cell.to)
      arrows.set(cell, cell.includes.length > 0 ? "blamed" : "blamed chained");
  }
  return arrows;
}

/** Of many components, it draws only those with open findings. */
function componentPicture(names) {
  const [mostBoxes, mostArrows] = [30, 90];
  const blamed = blamedArrows();
  const involved = new Set([...openCells(), ...blamed.keys()].flatMap(({from, to}) => [from, to]));
  const chosen = names.length > mostBoxes ? names.filter((name) => involved.has(name)) : names;
  const tooMany = paragraph(
      muted("There is too much here for a picture. Search for fewer components, or open one."));
  if (chosen.length > mostBoxes || (chosen.length === 0 && names.length > 0))
    return tooMany;

  const boxes = new Map(chosen.map((name) => [name, {name, label: name}]));
  const arrowsOf = (some) =>
      some.filter(({from, to}) => from !== to && boxes.has(from) && boxes.has(to))
          .sort((a, b) => b.includes.length - a.includes.length)
          .map((cell) => ({cell, from: boxes.get(cell.from), to: boxes.get(cell.to)}));
  const others = arrowsOf(allCells.filter((cell) => cell.includes.length > 0 && !blamed.has(cell)));
  const kept = reduced(others);
  const arrows = [...kept, ...arrowsOf([...blamed.keys()])];
  if (arrows.length === 0)
    return false;
  if (arrows.length > mostArrows)
    return tooMany;

  const joined = [...new Set(arrows.flatMap(({from, to}) => [from, to]))];
  const [width, height] = layOutInLayers(joined, arrows, roomForPicture());
  const drawArrow = ({cell: {from, to, includes: direct}, cell, line, head}) => element(
      "svg:a", {class: `edge ${blamed.get(cell) ?? "same"}`, href: address("cell", {from, to})},
      element("svg:title", {}, `${from} \u2192 ${to}: ${counted(direct.length, "direct include")}`),
      element("svg:path", {class: "reach", d: line}), element("svg:path", {d: line}),
      element("svg:path", {class: "head", d: head}));
  const styles = new Set(arrows.map(({cell}) => blamed.get(cell)));
  const undrawn = names.filter((name) => !joined.includes(boxes.get(name)));
  return figure(
      width, height,
      [
        arrows.map(drawArrow),
        joined.map((box) => drawBox(box, "same", address("components", {name: box.name})))
      ],
      "An arrow points at the included component, and opens its includes.",
      styles.has("blamed") && " A thick red one holds an include to blame.",
      styles.has("blamed chained") && " A dashed red one is a forbidden chain through other files.",
      kept.length < others.length &&
          ` Left out: ${counted(others.length - kept.length, "arrow")} that longer paths imply.`,
      undrawn.length > 0 && ` Not drawn, having no ${
                                chosen === names ? "arrow here"
                                                 : "open finding"}: ${someOf(undrawn)}.`);
}

function componentTable(some) {
  const pairs = (chosen, end) => element(
      "ul", {class: "pairs"},
      worstFirst(chosen).map((cell) => element("li", {}, cellLink(cell, `${cell[end]}: `))));
  const cellsOf = ({
    name,
    files: members,
    uncompiled
  }) => [componentLink(name),
         [
           members.length > 0 && link("files", {component: name}, counted(members.length, "file")),
           uncompiled > 0 &&
               [
                 ", ",
                 link("files", {component: name, only: "uncompiled"}, `${uncompiled} not compiled`)
               ],
         ],
         pairs(allCells.filter((cell) => cell.from === name), "to"),
         pairs(allCells.filter((cell) => cell.to === name), "from"),
  ];
  return table(["Component", "Files", "Uses", "Is used by"], some, cellsOf);
}

function componentsView(parameters) {
  const present = components.filter((each) => each.files.length > 0);
  for (const name of cells.keys())
    if (!componentNames.has(name))
      present.push({name, files: [], uncompiled: 0});
  const namesOf = (some) => some.map((each) => each.name);
  const touching = (some, names) => some.filter(({from, to}) => names.has(from) || names.has(to));
  const draw = (some) => {
    const names = new Set(namesOf(some));
    const near =
        some.length === 1 ? touching(allCells, names).flatMap(({from, to}) => [from, to]) : names;
    const picture = componentPicture([...new Set(near)].filter((name) => componentNames.has(name)));
    return [
      openPairs(touching(openCells(), names)),
      picture && section("Who includes whom", picture),
      matrixOf([...names], namesOf(present)),
      componentTable(some),
    ];
  };
  if (parameters.name) {
    const named = [...present, ...components].find(({name}) => name === parameters.name);
    return named ? [element("h2", {}, `The component ${named.name}`), draw([named])]
                 : absent("such component");
  }
  return [
    element("h2", {}, "Components"),
    searchable("components", parameters, "name",
               (matches) => {
                 const some = present.filter(({name}) => matches(name));
                 return [tally(some.length, present.length, "component"), draw(some)];
               }),
  ];
}
