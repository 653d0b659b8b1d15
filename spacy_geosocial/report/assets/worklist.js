// The ranked requests for help.

const FIRST_ROWS = 10;

const needTag = (row) =>
  element("span", { className: "need" }, row.needs.map((need, at) => (at ? need.toLowerCase() : need)).join(", "));
const gist = (post) => post.text.replace(/^(?:[\s.:"“]|[RM]T\b|\[handle\])+/, "");
const openRequest = (row) => openPosts(`${row.needs[0]}: ${whereText(row)}`, row.posts);

function whereText({ address, reading, isSure }) {
  if (!reading) return address ? `${address} (not located)` : "No place";
  const name = `${reading.doubt === "geotag" ? "Sent from " : ""}${reading.place.name}${isSure ? "" : " (uncertain)"}`;
  // The address may end in the place itself, as the post spells it.
  const isItself = reading.name && reading.doubt !== "approximate" && address.endsWith(reading.name);
  return isItself ? address.slice(0, -reading.name.length) + name : between([address, name], ", ").join("");
}

// The classes are not asked: a request that the classifier has put elsewhere is still one.
function selectedRequests(...ignored) {
  const tests = FACETS.filter((facet) => facet !== "classes" && !ignored.includes(facet)).flatMap(
    (facet) => selection.choices[facet] ?? [],
  );
  return worklist.filter((row) => row.posts.some((post) => tests.every(({ holds }) => holds(post))));
}

function requestRow(row) {
  const cell = (label, ...children) => element("td", { className: label }, ...children);
  const { place } = row.reading ?? {};
  const reposts = repostsOf(row.posts);
  const independent = linkButton(counted(row.independent, "independent post"), () => openRequest(row));
  return element(
    "tr",
    {},
    cell("rank", row.rank),
    cell("needs", needTag(row)),
    cell(
      "spot",
      element("b", {}, whereText(row)),
      place &&
        note(
          between([`within ${distanceText(row.radius)}`, place.within, place.isOutside && "outside the area"], " · "),
        ),
    ),
    cell("time", timeText(row.time)),
    cell("sources", independent, reposts > 0 && note(counted(reposts, "repost"))),
    cell("words", element("span", { dir: "auto" }, gist(row.posts[0])), " ", postLink(row.posts[0])),
  );
}

function listRequests() {
  const rows = selectedRequests();
  const some = rows.length < worklist.length ? `${figure(rows.length)} of ` : "";
  byId("help-count").textContent = `${some}${counted(worklist.length, "request")}${some && " fit the choices above"}`;
  byId("worklist").parentElement.hidden = byId("export-worklist").disabled = !rows.length;
  fillPaged(byId("worklist"), rows, requestRow, FIRST_ROWS, "request");
}

function exportRequests() {
  const header =
    "rank score need address place within latitude longitude radius_km uncertain time independent_posts posts reposts link text other_texts other_links post_ids";
  const line = (row) => {
    const [latest, ...others] = row.posts;
    const { place } = row.reading ?? {};
    return [
      ...[row.rank, row.score, row.needs.join("; "), row.address],
      ...[place?.name, place?.within, place?.lat, place?.lon, row.radius, place && (row.isSure ? "no" : "yes")],
      ...[stamp(row.time), row.independent, row.posts.length, repostsOf(row.posts), latest.link, latest.text],
      others.map((post) => post.text).join("\n"),
      others
        .map((post) => post.link)
        .filter(Boolean)
        .join("\n"),
      row.ids.map((id) => `id ${id}`).join("; "), // a spreadsheet would round a bare number
    ];
  };
  downloadCsv(data.contacts ? "worklist-with-contacts.csv" : "worklist.csv", [
    header.split(" "),
    ...selectedRequests().map(line),
  ]);
}
