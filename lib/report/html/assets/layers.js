// Lays a small directed graph out in layers, so that most arrows run one way: to the right, or
// down.

/** Whether the arrows lead from one node to another. */
function leads(arrows, from, to) {
  const seen = new Set([from]);
  for (const node of seen)
    for (const arrow of arrows)
      if (arrow.from === node)
        seen.add(arrow.to);
  return seen.has(to);
}

/** Turns round each arrow that would close a cycle with those before it. */
function withoutCycles(arrows) {
  const forward = [];
  for (const arrow of arrows) {
    const {from, to} = arrow;
    arrow.isBackward = leads(forward, to, from);
    forward.push(arrow.isBackward ? {from: to, to: from, arrow} : {from, to, arrow});
  }
  return forward;
}

/**
 * Leaves out each arrow that others imply. The weightiest must come first. A path with a backward
 * arrow does not stand in for a forward one, or one stray include could hide a project's layers.
 */
function reduced(arrows) {
  const needed = (some, besides) => some.reduceRight((kept, arrow) => {
    const others = kept.filter((each) => each !== arrow);
    return leads([...besides, ...others], arrow.from, arrow.to) ? others : kept;
  }, some);
  withoutCycles(arrows);
  const forward = needed(arrows.filter((arrow) => !arrow.isBackward), []);
  return [...forward, ...needed(arrows.filter((arrow) => arrow.isBackward), forward)];
}

function layersOf(boxes, arrows) {
  const forward = withoutCycles(arrows);
  for (const box of boxes)
    Object.assign(box, {layer: 0, neighbours: []});
  for (let round = 0; round < boxes.length; ++round)
    for (const {from, to} of forward)
      to.layer = Math.max(to.layer, from.layer + 1);
  for (const box of boxes) // What nothing points at moves up to its targets.
    if (!forward.some(({to}) => to === box) && forward.some(({from}) => from === box))
      box.layer = Math.min(...forward.filter(({from}) => from === box).map(({to}) => to.layer)) - 1;

  // An arrow has a stop in each layer that it passes, so that it never crosses a box.
  const layers = [];
  const place = (stop) => (layers[stop.layer] ??= []).push(stop);
  boxes.forEach(place);
  for (const {from, to, arrow} of forward) {
    const passed = Array.from({length: to.layer - from.layer - 1},
                              (_, index) => ({layer: from.layer + 1 + index, neighbours: []}));
    passed.forEach(place);
    arrow.stops = [from, ...passed, to];
    arrow.stops.slice(1).forEach((stop, index) => {
      stop.neighbours.push(arrow.stops[index]);
      arrow.stops[index].neighbours.push(stop);
    });
  }
  return layers.filter(Boolean);
}

/** Draws each stop towards its neighbours, which shortens the arrows and untangles most of them. */
function settle(layers) {
  const room = (stop) => (stop.label ? stop.breadth + 16 : 12);
  for (const layer of layers)
    layer.forEach((stop, index) => (stop.middle = (index - layer.length / 2) * rowHeight));
  for (let round = 0; round < 24; ++round) {
    for (const layer of round % 2 ? [...layers].reverse() : layers) {
      for (const stop of layer)
        stop.middle = sum(stop.neighbours, (each) => each.middle) / stop.neighbours.length;
      layer.sort((a, b) => a.middle - b.middle);
      const wanted = sum(layer, (stop) => stop.middle);
      layer.slice(1).forEach((stop, index) => {
        const before = layer[index];
        stop.middle = Math.max(stop.middle, before.middle + (room(before) + room(stop)) / 2);
      });
      const drift = (sum(layer, (stop) => stop.middle) - wanted) / layer.length;
      layer.forEach((stop) => (stop.middle -= drift));
    }
  }
}

/** Says where each arrow passes each stop. Those that meet one side of a box are spread over it. */
function spreadEnds(boxes, arrows) {
  for (const arrow of arrows)
    arrow.passes = arrow.stops.map((stop) => stop.middle);
  for (const box of boxes) {
    for (const [end, next] of [[0, 1], [-1, -2]]) {
      const meeting = arrows.filter(({stops}) => stops.at(end) === box)
                          .sort((a, b) => a.stops.at(next).middle - b.stops.at(next).middle);
      const step = Math.min(10, (box.breadth - 4) / Math.max(meeting.length - 1, 1));
      meeting.forEach(({passes}, index) => passes.splice(
                          end, 1, box.middle + (index - (meeting.length - 1) / 2) * step));
    }
  }
}

/** `point` turns a place along the layers and one across them into x and y. */
function traceArrow(arrow, gap, point) {
  const {stops, passes} = arrow;
  const [start, end] = [stops[0].start + stops[0].length, stops.at(-1).start];
  const curves = stops.slice(1).map((stop, index) => {
    const [from, to, bend] = [passes[index], passes[index + 1], stop.start - gap / 2];
    return `L${point(stop.start - gap + 7, from)}` +
           `C${point(bend, from)} ${point(bend, to)} ${point(stop.start - 7, to)}`;
  });
  arrow.line = `M${point(start, passes[0])}${curves.join("")}L${point(end, passes.at(-1))}`;
  const [tip, across, back] = arrow.isBackward ? [start, passes[0], 7] : [end, passes.at(-1), -7];
  arrow.head = `M${point(tip, across)}L${point(tip + back, across - 3.5)} ${
      point(tip + back, across + 3.5)}z`;
}

function layOutOneWay(boxes, arrows, isDownward) {
  const gap = isDownward ? 34 : 56;
  const point = (along, across) => (isDownward ? [across, along] : [along, across]);
  const layers = layersOf(boxes, arrows);
  let start = 1;
  for (const layer of layers) {
    const widest = Math.max(...layer.map((stop) => widthOfBox(stop.label ?? "")));
    for (const stop of layer) {
      stop.width = isDownward ? widthOfBox(stop.label ?? "") : widest;
      [stop.length, stop.breadth] = point(stop.width, boxHeight);
      stop.start = start;
    }
    start += layer[0].length + gap;
  }
  settle(layers);
  const stops = layers.flat();
  const edge = Math.min(...stops.map((stop) => stop.middle - stop.breadth / 2)) - 2;
  for (const stop of stops) {
    stop.middle -= edge;
    [stop.x, stop.y] = point(stop.start, stop.middle - stop.breadth / 2);
  }
  spreadEnds(boxes, arrows);
  arrows.forEach((arrow) => traceArrow(arrow, gap, point));
  return point(start - gap + 1,
               Math.max(...stops.map((stop) => stop.middle + stop.breadth / 2)) + 2);
}

/**
 * Gives each box its x, y and width, and each arrow its `line` and `head`, as SVG paths. Every box
 * needs an arrow. Returns the size of the whole, which runs down if that fits `room` better.
 */
function layOutInLayers(boxes, arrows, room) {
  const [downward, sideways] = [true, false].map((way) => layOutOneWay(boxes, arrows, way)[0]);
  return layOutOneWay(boxes, arrows, sideways > Math.max(room, downward));
}
