// The view of what each header and each include adds to the builds' input.

const [headerCosts, includeCosts] = [raw.headerCosts, raw.includeCosts].map(
    (rows = []) =>
        rows.map(([file, unitCount, bytes, line, spelling]) =>
                     ({file: textAt(file), unitCount, bytes, line, spelling: textAt(spelling)})));

const includeCostsByFile = new Map(includeCosts.map(({file}) => [file, []]));
for (const cost of includeCosts)
  includeCostsByFile.get(cost.file).push(cost);

const notSeconds =
    "Bytes are not seconds: a comment weighs as much as a template, so time the build too.";

function byteSize(bytes) {
  const power = Math.min(4, Math.floor(Math.log10(Math.max(bytes, 1) * 1.00005) / 3));
  return power === 0 ? `${bytes} B` : `${(bytes / 1000 ** power).toFixed(1)} ${" kMGT"[power]}B`;
}

function shareOfInput(bytes) {
  return `${(100 * bytes / Math.max(raw.inputBytes, 1)).toFixed(1)}%`;
}

/** The lines of one header never save the same file, so they can stand side by side in its bar. */
function costBar({file, bytes, line}, largest) {
  const width = (part, whole) => `width: ${100 * part / Math.max(whole, 1)}%`;
  const lines = line === undefined ? includeCostsByFile.get(file) ?? [] : [];
  const parts = lines.filter((each) => each.bytes * 200 > largest)
                    .map((each) => element("a", {
                           href: address("file", {path: file, line: each.line}),
                           style: width(each.bytes, bytes),
                           title: `Line ${each.line}, ${each.spelling}: ${byteSize(each.bytes)}`,
                         },
                                           each.spelling));
  return element("div", {class: "bar", style: width(bytes, largest)}, parts);
}

function costTable(heading, some) {
  const cellsOf = (cost) => [
      [placeLink(cost.file, cost.line), cost.spelling && [" ", element("code", {}, cost.spelling)]],
      cost.unitCount,
      `${byteSize(cost.bytes)} (${shareOfInput(cost.bytes)})`,
      costBar(cost, some[0].bytes),
  ];
  return some.length > 0 &&
         element("div", {class: "costs"},
                 table([heading, "Units", "Saves", "Weight"], some, cellsOf, undefined, 15));
}

/** For a file's own view. */
function costSection(path) {
  const header = headerCosts.find((each) => each.file === path);
  const lines = includeCostsByFile.get(path) ?? [];
  return (header !== undefined || lines.length > 0) &&
         section("What it costs",
                 header && paragraph(`A change to it compiles ${header.unitCount} of ${
                                         counted(raw.inputUnits, "unit")} again. `,
                                     `If nothing included it, they would read ${
                                         byteSize(header.bytes)} less. `),
                 costTable("Without this line", lines), paragraph(muted(notSeconds)));
}

function costView(parameters) {
  if (!raw.headerCosts)
    return absent("costs, as those need compile commands");
  const draw = (matches) => {
    const ranking = (all, noun, heading, meaning) => {
      const some = all.filter(({file, spelling}) =>
                                  matches(file, spelling, fileByPath.get(file)?.component));
      return section(share(some.length, all.length, counted(all.length, noun)),
                     paragraph(muted(meaning)), costTable(heading, some));
    };
    return [
      ranking(
          headerCosts, "header", "If nothing included",
          "Each dark part of a bar is what one of the header's own lines brings. The light rest is its text, and what small lines or several lines bring."),
      ranking(includeCosts, "include", "Without this line",
              "A saving does not say that the line can go; incmap cut does."),
    ];
  };
  return [
    element("h2", {}, "Cost"),
    paragraph(`The input of ${counted(raw.inputUnits, "unit")} is ${byteSize(raw.inputBytes)}, `,
              "system headers included. A row says how much of it would no longer be read. ",
              "Rows overlap, so they do not add up."),
    paragraph(element("strong", {}, notSeconds)),
    searchable("cost", parameters, "file, include or component", draw),
  ];
}
