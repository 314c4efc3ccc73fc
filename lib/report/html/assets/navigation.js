// Shows the view that the address names. Back and Forward bring a view back as it was left.

/** Each with the entry of the navigation bar that it belongs to. */
const views = new Map([
  ["overview", [overview, "overview"]],
  ["findings", [findingsView, "findings"]],
  ["finding", [findingView, "findings"]],
  ["change", [changeView, "change"]],
  ["scope", [() => originalSection("scope"), "scope"]],
  ["list", [listView, "scope"]],
  ["graphs", [graphsView, "graphs"]],
  ["graph", [graphView, "graphs"]],
  ["components", [componentsView, "components"]],
  ["cell", [cellView, "components"]],
  ["cost", [costView, "cost"]],
  ["files", [filesView, "files"]],
  ["file", [fileView, "files"]],
]);

const main = document.querySelector("main");
const reportTitle = document.title;
const visits = new Map(); // By the state of the browser's history entry.
let currentVisit = null;

function leave(visit) {
  const matrix = visit.page.querySelector(".matrix");
  const focused = document.activeElement;
  const [top, matrixLeft, matrixTop] = [scrollY, matrix?.scrollLeft, matrix?.scrollTop];
  visit.restore = () => {
    focused.focus({preventScroll: true});
    matrix?.scrollTo(matrixLeft, matrixTop);
    scrollTo(0, top);
  };
}

/** A link from far down the page opens its view at the top, just under the navigation bar. */
function arrive(page) {
  page.focus({preventScroll: true});
  const header = document.querySelector("header");
  scrollTo(0, Math.min(scrollY, header.offsetTop + header.offsetHeight));
  page.querySelector("tr.marked, h3.marked")?.scrollIntoView({block: "nearest"});
}

function showAddress() {
  const [, name, query] = location.hash.match(/^#?([^?]*)\??(.*)$/);
  const [render, entry] = views.get(name || "overview") ?? [() => absent("such view"), ""];
  if (currentVisit)
    leave(currentVisit);
  if (!visits.has(history.state)) {
    history.replaceState(Math.random(), "");
    const parameters = Object.fromEntries(new URLSearchParams(query));
    visits.set(history.state, {page: element("div", {tabindex: -1}, render(parameters))});
  }
  currentVisit = visits.get(history.state);
  main.replaceChildren(currentVisit.page);
  for (const each of document.querySelectorAll("nav a"))
    each.setAttribute("aria-current", each.hash === `#${entry}` ? "page" : "false");
  const heading = entry !== "overview" && main.querySelector("h2");
  document.title = heading ? `${heading.textContent} - ${reportTitle}` : reportTitle;
  if (currentVisit.restore)
    currentVisit.restore();
  else if (name)
    arrive(currentVisit.page);
}

document.documentElement.classList.add("with-script");
main.removeAttribute("id");
history.scrollRestoration = "manual";
addEventListener("hashchange", showAddress);
showAddress();
