// Lays a small directed graph out in columns, so that arrows run from left to right where they can.

/** Whether the arrows lead from one node to another. */
function leads(arrows, from, to) {
  const seen = new Set([from]);
  for (const node of seen)
    for (const arrow of arrows)
      if (arrow.from === node)
        seen.add(arrow.to);
  return seen.has(to);
}

/** Leaves out each arrow that the others imply, trying the last first. */
function reduced(arrows) {
  return arrows.reduceRight((kept, arrow) => {
    const others = kept.filter((each) => each !== arrow);
    return leads(others, arrow.from, arrow.to) ? others : kept;
  }, arrows);
}

/** Returns the columns. An arrow that closes a cycle with those before it runs backwards. */
function columnsOf(boxes, arrows) {
  const forward = [];
  for (const arrow of arrows) {
    const {from, to} = arrow;
    arrow.isBackward = leads(forward, to, from);
    forward.push(arrow.isBackward ? {from: to, to: from, arrow} : {from, to, arrow});
  }
  for (const box of boxes)
    Object.assign(box, {column: 0, neighbours: []});
  for (let round = 0; round < boxes.length; ++round)
    for (const {from, to} of forward)
      to.column = Math.max(to.column, from.column + 1);
  for (const box of boxes) // What nothing points at moves up to its targets.
    if (!forward.some(({to}) => to === box) && forward.some(({from}) => from === box))
      box.column =
          Math.min(...forward.filter(({from}) => from === box).map(({to}) => to.column)) - 1;

  // An arrow has a stop in each column that it passes, so that it never crosses a box.
  const columns = [];
  const place = (stop) => (columns[stop.column] ??= []).push(stop);
  boxes.forEach(place);
  for (const {from, to, arrow} of forward) {
    const passed = Array.from({length: to.column - from.column - 1},
                              (_, index) => ({column: from.column + 1 + index, neighbours: []}));
    passed.forEach(place);
    arrow.stops = [from, ...passed, to];
    arrow.stops.slice(1).forEach((stop, index) => {
      stop.neighbours.push(arrow.stops[index]);
      arrow.stops[index].neighbours.push(stop);
    });
  }
  return columns.filter(Boolean);
}

/** Draws each stop towards its neighbours, which shortens the arrows and untangles most of them. */
function settle(columns) {
  const room = (stop) => (stop.label ? boxHeight + 16 : 12);
  for (const column of columns)
    column.forEach((stop, index) => (stop.middle = (index - column.length / 2) * rowHeight));
  for (let round = 0; round < 24; ++round) {
    for (const column of round % 2 ? [...columns].reverse() : columns) {
      for (const stop of column.filter(({neighbours}) => neighbours.length > 0))
        stop.middle = sum(stop.neighbours, (each) => each.middle) / stop.neighbours.length;
      column.sort((a, b) => a.middle - b.middle);
      const wanted = sum(column, (stop) => stop.middle);
      column.slice(1).forEach((stop, index) => {
        const above = column[index];
        stop.middle = Math.max(stop.middle, above.middle + (room(above) + room(stop)) / 2);
      });
      const drift = (sum(column, (stop) => stop.middle) - wanted) / column.length;
      column.forEach((stop) => (stop.middle -= drift));
    }
  }
}

/** Gives each arrow a height at each stop. Those that meet a box on one side are spread over it. */
function spreadEnds(boxes, arrows) {
  for (const arrow of arrows)
    arrow.heights = arrow.stops.map((stop) => stop.middle);
  for (const box of boxes) {
    for (const [end, next] of [[0, 1], [-1, -2]]) {
      const meeting = arrows.filter(({stops}) => stops.at(end) === box)
                          .sort((a, b) => a.stops.at(next).middle - b.stops.at(next).middle);
      const step = Math.min(10, (boxHeight - 4) / Math.max(meeting.length - 1, 1));
      meeting.forEach(({heights}, index) => heights.splice(
                          end, 1, box.middle + (index - (meeting.length - 1) / 2) * step));
    }
  }
}

/**
 * Gives each box its x, y and width, and each arrow between two of them its `line` and `head`, as
 * SVG paths. Returns the size of the whole.
 */
function layOutInLayers(boxes, arrows) {
  const gap = 56;
  const columns = columnsOf(boxes, arrows);
  settle(columns);
  const stops = columns.flat();
  const top = Math.min(...stops.map((stop) => stop.middle)) - boxHeight / 2 - 2;
  let x = 1;
  for (const column of columns) {
    const width = Math.max(...column.map((stop) => widthOfBox(stop.label ?? "")));
    for (const stop of column)
      Object.assign(stop,
                    {x, width, middle: stop.middle - top, y: stop.middle - top - boxHeight / 2});
    x += width + gap;
  }
  spreadEnds(boxes, arrows);
  for (const arrow of arrows) {
    const {stops: way, heights} = arrow;
    const [start, end] = [way[0].x + way[0].width, way.at(-1).x];
    const curves = way.slice(1).map((stop, index) => {
      const bend = stop.x - gap / 2;
      const [from, to] = heights.slice(index);
      return `H${stop.x - gap + 7}C${bend} ${from} ${bend} ${to} ${stop.x - 7} ${to}`;
    });
    arrow.line = `M${start} ${heights[0]}${curves.join("")}H${end}`;
    arrow.head = arrow.isBackward ? `M${start} ${heights[0]}l7 -3.5v7z`
                                  : `M${end} ${heights.at(-1)}l-7 -3.5v7z`;
  }
  return [x - gap + 1, Math.max(...stops.map((stop) => stop.y)) + boxHeight + 2];
}
