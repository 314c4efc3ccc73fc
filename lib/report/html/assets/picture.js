// Draws what changed in a graph. The nodes form trees, so no line crosses another.

const rowHeight = 28;
const boxHeight = 22;
const letterWidth = 7.3; // Of the 12px monospace font.

function widthOfBox(label) { return label.length * letterWidth + 14; }

function roomForPicture() { return document.querySelector("main").clientWidth - 40; }

function isChanged(node) { return node.state !== "same" || node.edge !== "same"; }

/** For a node that came or went only because Doxygen cuts the graph off. */
function byLimit({state}) { return state === "added" ? "let in" : "pushed out"; }

function describeLimit({maxNodes, maxDepth}) {
  return `Doxygen's node limit (DOT_GRAPH_MAX_NODES = ${maxNodes})` +
         (maxDepth > 0 ? ` or depth limit (MAX_DOT_GRAPH_DEPTH = ${maxDepth})` : "");
}

/** The first few changes that follow from a cause's edit, and the way to them. */
function excerptOf(graph, [file, ...included]) {
  const mostChanges = 8;
  const nodes = graph.picture;
  const follows = [];
  for (const node of nodes) {
    const ends = [nodes[node.parent]?.name, node.name];
    const [from, to] = graph.kind === "includes" ? ends : ends.reverse();
    follows.push(follows[node.parent] || (from === file && included.includes(to)));
  }
  const hasEdit = follows.includes(true);
  const changes =
      [...nodes.keys()].filter((index) => isChanged(nodes[index]) && (follows[index] || !hasEdit));
  const kept = new Set();
  for (let index of changes.slice(0, mostChanges))
    for (; index >= 0; index = nodes[index].parent)
      kept.add(index);
  const order = [...kept].sort((a, b) => a - b);
  return order.map((index) => ({...nodes[index], parent: order.indexOf(nodes[index].parent)}));
}

/** A sign says what the colour says. Namesakes keep their folders. */
function boxesOf(nodes) {
  const pathsByName = new Map();
  for (const {name} of nodes)
    pathsByName.set(baseName(name), (pathsByName.get(baseName(name)) ?? new Set()).add(name));
  const boxes = [];
  for (const node of nodes) {
    const label = {same: "", added: "+ ", removed: "\u2212 "}[node.state] +
                  (pathsByName.get(baseName(node.name)).size > 1 ? node.name
                                                                 : baseName(node.name)) +
                  (node.state === "same" && node.edge !== "same" ? ` (include ${node.edge})` : "") +
                  (node.isByLimit ? ` (${byLimit(node)})` : "");
    const above = boxes[node.parent];
    const box = {...node, label, above, below: [], depth: above ? above.depth + 1 : 0};
    box.width = widthOfBox(label);
    above?.below.push(box);
    boxes.push(box);
  }
  return boxes;
}

/** In columns if those fit into `room`, and otherwise indented. Returns whether they fit. */
function layOut(boxes, room) {
  const gap = 30;
  const widths = [];
  for (const box of boxes)
    widths[box.depth] = Math.max(widths[box.depth] ?? 0, box.width + gap);
  const lefts = [1];
  widths.forEach((width, depth) => lefts.push(lefts[depth] + width));
  const inColumns = lefts.at(-1) - gap < room;
  let row = -1;
  for (const open = boxes.filter((box) => !box.above).reverse(); open.length > 0;) {
    const box = open.pop();
    row += inColumns && box.above?.below[0] === box ? 0 : 1;
    box.x = inColumns ? lefts[box.depth] : 1 + box.depth * 22;
    box.y = 1 + row * rowHeight;
    open.push(...[...box.below].reverse());
  }
  return inColumns;
}

/** The arrow points at the included file. */
function drawEdge(box, inColumns, pointsDown) {
  const {above} = box;
  const y = box.y + boxHeight / 2;
  const [startX, startY] = inColumns ? [above.x + above.width, above.y + boxHeight / 2]
                                     : [above.x + 8, above.y + boxHeight];
  const line = `M${startX} ${startY}${inColumns ? `H${box.x - 16}` : ""}V${y}H${box.x}`;
  const backwards = inColumns ? "l7 -3.5v7z" : "l-3.5 6h7z";
  const head = pointsDown ? `M${box.x} ${y}l-7 -3.5v7z` : `M${startX} ${startY}${backwards}`;
  return element("svg:g", {class: `edge ${box.edge}`}, element("svg:path", {d: line}),
                 element("svg:path", {class: "head", d: head}));
}

function drawBox(box, style, href) {
  const parts = [
    element("svg:title", {}, box.name),
    element("svg:rect", {x: box.x, y: box.y, width: box.width, height: boxHeight, rx: 3}),
    element("svg:text", {x: box.x + 7, y: box.y + 15}, box.label),
  ];
  return element(href ? "svg:a" : "svg:g", {class: `node ${style}`, ...(href && {href})}, parts);
}

function figureOf(graph, nodes, ...caption) {
  const boxes = boxesOf(nodes);
  const inColumns = layOut(boxes, roomForPicture());
  const width = boxes.reduce((most, box) => Math.max(most, box.x + box.width + 1), 0);
  const height = boxes.reduce((most, box) => Math.max(most, box.y + boxHeight + 1), 0);
  // Unchanged lines go last, as they share their start with changed ones.
  const edges = boxes.filter((box) => box.above)
                    .sort((a, b) => (a.edge === "same") - (b.edge === "same"))
                    .map((box) => drawEdge(box, inColumns, graph.kind === "includes"));
  const drawn =
      boxes.map((box) => drawBox(box, box.state + (box.isByLimit ? " by-limit" : ""),
                                 fileByPath.has(box.name) && address("file", {path: box.name})));
  const words = [...new Set(nodes.filter((node) => node.isByLimit).map(byLimit))];
  return figure(
      width, height, [edges, drawn], caption, " A + is added, and a \u2212 is removed.",
      words.length > 0 &&
          ` A node that is ${words.join(" or ")} is reached both before and after the edit; ${
              describeLimit(graph)} decides whether it is drawn.`);
}
