// What a change does, in its own view and in those of the files and components that it touches.

/** The lines of the page's own section, each with the parameters of the view that it leads to. */
const changeLines = [...document.querySelectorAll("[id^='change?'] a")].map(
    (anchor) => ({
      ...Object.fromEntries(new URLSearchParams(anchor.hash.split("?")[1])),
      heading: anchor.closest("section").firstChild.textContent,
      text: anchor.textContent,
    }));

function changeView({part}) {
  const page = element("div", {}, originalSection("change"));
  for (const heading of page.querySelectorAll("h3"))
    heading.classList.toggle("marked", heading.textContent === part);
  return page;
}

/** The lines that lead to a view. The one that the reader followed is marked. */
function changeSection({path, from, to, change}) {
  const lines =
      changeLines.filter((each) => each.path === path && each.from === from && each.to === to);
  return lines.length > 0 &&
         section(
             "What the change does here",
             table(["Kind", "Change"], lines,
                   ({heading,
                     text}) => [link("change", {part: heading}, heading), withWholeNumbers(text)],
                   (each) => each.change === change));
}

/**
 * A file that is gone has no component, so a dependency that is gone brings its own first include.
 */
function removedSection(from, to) {
  const joins = (file, target) => fileByPath.get(textAt(file))?.component === from &&
                                  fileByPath.get(textAt(target))?.component === to;
  const rows = [
    ...raw.removedDependencies.filter((row) => textAt(row[0]) === from && textAt(row[1]) === to)
        .map((row) => row.slice(2)),
    ...raw.removedIncludes.filter(([file, , target]) => joins(file, target)),
  ];
  const distinct = [...new Map(rows.map((row) => [String(row), row])).values()];
  return distinct.length > 0 &&
         section(`${counted(distinct.length, "include")} that joined them before the change`,
                 table(["File", "Line before", "Included"], distinct,
                       ([file, line,
                         target]) => [itemLink(textAt(file)), line, itemLink(textAt(target))]));
}
