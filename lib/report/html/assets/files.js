// The views of the files and their includes.

function spellingOf({form, spelling}) {
  return {quoted: `"${spelling}"`, angled: `<${spelling}>`, import: spelling}[form];
}

function remarksOn(include) {
  if (raw.fromMaps)
    return "as the published graphs show";
  const states = {
    compiled: "",
    uncompiled: raw.hasBuild ? "not compiled" : "",
    guessed: `${raw.hasBuild ? "not compiled; " : ""}the target is a guess`,
    disabled: "disabled",
  };
  return [
    ignoredFiles.has(include.file.path) && "ignored",
    include.form === "import" && "an import",
    include.line === 0 && "forced by the command line",
    include.condition && `when ${include.condition}`,
    states[include.state],
  ].filter(Boolean)
      .join("; ");
}

function includeTable(some, isMarked) {
  const unresolved = raw.hasBuild ? " (not found)" : " (not in the project)";
  const cellsOf =
      (include) => [placeLink(include.file.path, include.line),
                    include.target ? link("file", {path: include.target.path}, include.target.path)
                                   : [element("code", {}, spellingOf(include)), muted(unresolved)],
                    remarksOn(include),
  ];
  return some.length > 0 && table(["Place", "Includes", "Remarks"], some, cellsOf, isMarked);
}

function includerSections({path, includers}) {
  const unread = [...new Set(messages.filter((each) => each.isUnread).map((each) => each.file))];
  const namesakes = [...includes, ...ignoredIncludes].filter(
      ({target, spelling}) => !target && `/${path}`.endsWith(`/${spelling}`));
  return [
    section(`It is the target of ${counted(includers.length, "include")}`, includeTable(includers),
            path.startsWith("/") && !raw.hasOutsideIncludes &&
                paragraph(muted("Includes in files outside the project are not counted.")),
            unread.length > 0 &&
                paragraph(muted(
                    `Includes in what could not be read are not counted: ${someOf(unread)}.`))),
    namesakes.length > 0 &&
        section(`${counted(namesakes.length, "include")} without a known target may mean it`,
                includeTable(namesakes)),
  ];
}

/** What the reader must know before trusting the two lists. */
function factsAbout(path, file) {
  if (!file)
    return "This is no source file of the project today, so it has no includes to list.";
  if (path.startsWith("/") && !raw.hasOutsideIncludes)
    return "It lies outside the project, so only its includes that lead back in are listed.";
  if (ignoredFiles.has(path))
    return "The configuration ignores it.";
  return [
    file.component !== undefined &&
        ["It belongs to ", link("components", {name: file.component}, file.component), ". "],
    file.component === undefined && components.length > 0 && "It is in no component. ",
    raw.hasBuild &&
        (file.isCompiled ? "A given build compiles it." : "No given build compiles it."),
  ];
}

function fileView({path = "", line, change}) {
  const file = fileByPath.get(path);
  const holders = new Set(sets.filter((names) => names.includes(path)));
  const related =
      [...findings.values()].filter((each) => each.files.includes(path) || holders.has(each.items));
  const drawn = graphs.filter((each) => each.file === path);
  return [
    element("h2", {}, path),
    paragraph(factsAbout(path, file)),
    messages.filter((each) => each.file === path).map((each) => paragraph(each.text)),
    changeSection({path, change}),
    file &&
        [
          section(`It has ${counted(file.includes.length, "include")}`,
                  includeTable(file.includes, (include) => String(include.line) === line)),
          includerSections(file),
        ],
    costSection(path),
    drawn.length > 0 && section(counted(drawn.length, "graph"), graphTable(drawn)),
    related.length > 0 && section(counted(related.length, "finding"), cardsOf(related)),
  ];
}

function filesView(parameters) {
  const {component, only} = parameters;
  const chosen = files.filter((file) => (component ? file.component === component
                                                   : raw.fromMaps || !file.path.startsWith("/")) &&
                                        (only !== "uncompiled" || !file.isCompiled));
  const draw = (matches) => {
    const some = chosen.filter((file) => matches(file.path, file.component));
    const cellsOf = ({path,
                      component: name,
                      includes,
                      includers}) => [link("file", {path}, path),
                                      name !== undefined && link("components", {name}, name),
                                      link("file", {path}, includes.length),
                                      link("file", {path}, includers.length),
    ];
    return [
      tally(some.length, chosen.length, "file"),
      table(["File", "Component", "Includes", "Is included"], some, cellsOf)
    ];
  };
  return [
    element("h2", {}, "Files", component && ` of ${component}`, only && " that are not compiled"),
    searchable("files", parameters, "path or component", draw),
  ];
}
