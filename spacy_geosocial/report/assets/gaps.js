// What the map cannot show, of all the posts.

const FIRST_GAPS = 10;

// Each name that is in doubt, or was not located, with its posts. The most used comes first.
function doubtedNames(isMeant) {
  const names = new Map();
  for (const post of posts) {
    for (const reading of post.parts) {
      if (!reading.name || !isMeant(reading)) continue;
      const key = `${reading.name.toLowerCase()} ${reading.place?.lat} ${reading.place?.lon}`;
      const { posts: own } = names.get(key) ?? names.set(key, { reading, posts: [] }).get(key);
      if (own.at(-1) !== post) own.push(post);
    }
  }
  return [...names.values()].sort((a, b) => b.posts.length - a.posts.length);
}

function nameItem({ reading, posts: own }) {
  const others = reading.alternatives.map(({ label }) => label).join("; ");
  const correct = linkButton("Correct", () => askCorrection([reading]), { className: "link correct" });
  return element(
    "li",
    { className: "post" },
    element("p", {}, element("b", {}, reading.name), `: ${meaningOf(reading)}. `, others && `It could be ${others}.`),
    note(
      linkButton(counted(own.length, "post"), () => openPosts(reading.name, own)),
      correct,
    ),
  );
}

function gap(id, items, title, explanation, render = postItem) {
  const list = element("ol");
  const summary = element("summary", {}, element("b", {}, figure(items.length)), ` ${title} `, note(explanation));
  const details = element("details", { id, className: items.length ? "" : "none" }, summary, list);
  fillPaged(list, items, render, FIRST_GAPS, render === postItem ? "post" : "name");
  return details;
}

function showGaps() {
  const unplaced = posts.filter(WITH_NO_PLACE.holds);
  const isUrgent = (post) => post.isRequest || post.category.isUrgent;
  const urgent = unplaced.filter(isUrgent).sort((a, b) => b.isRequest - a.isRequest);
  const undated = posts.filter(WITH_NO_TIME.holds);
  const foreign = posts.filter(isForeign);
  const uncertain = doubtedNames(({ doubt }) => doubt === "uncertain");
  const unlocated = doubtedNames(({ doubt }) => doubt === "unplaced");
  const noun = (items, word) => (items.length === 1 ? word : `${word}s`);
  const rest = unplaced.filter((post) => !isUrgent(post));
  fill(
    byId("gaps"),
    gap(
      "urgent-unplaced",
      urgent,
      `urgent ${noun(urgent, "post")} with no place`,
      "They ask for help, or tell of needs or of people missing or trapped.",
    ),
    gap(
      "uncertain-places",
      uncertain,
      `uncertain ${noun(uncertain, "place")}`,
      "The map shows the likeliest meaning.",
      nameItem,
    ),
    gap(
      "unlocated-names",
      unlocated,
      `${noun(unlocated, "name")} not located`,
      "They seem to be places, but the gazetteer lacks them.",
      nameItem,
    ),
    gap(
      "foreign-posts",
      foreign,
      `${noun(foreign, "post")} in other languages`,
      "They are not classed or summarised, and their places may be missed.",
    ),
    gap("other-unplaced", rest, `other ${noun(rest, "post")} with no place`, ""),
    undated.length > 0 &&
      gap("undated-posts", undated, `${noun(undated, "post")} with no time`, "They are not in the timeline."),
  );
}
