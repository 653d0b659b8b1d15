// The first screen, which is about all the posts whatever is chosen below it.

const NAMED_PLACES = 6;
const FIRST_REQUESTS = 4;

function explore(choices) {
  selection.reset(choices);
  byId("explore").scrollIntoView();
  byId("selected").focus({ preventScroll: true });
}

// Left out are guesses, places outside the area, and a country or region whose parts are named often enough.
function placeLinks(ranked, choices = {}) {
  const sure = ranked.filter(([place]) => !place.uncertain && !place.isOutside && place.kind !== "continent");
  const partsOf = ({ name }) => sure.filter(([{ within }]) => within.split(", ").includes(name));
  const isWhole = ([place, count]) =>
    ["country", "region"].includes(place.kind) && sum(partsOf(place), ([, own]) => own) > count / 2;
  const named = Map.groupBy(
    sure.slice(0, 30).filter((pair) => !isWhole(pair)),
    ([place]) => place.name,
  );
  const link = ([[place, count]]) =>
    element(
      "span",
      {},
      linkButton(place.name, () => explore({ place: atPlace(place), ...choices })),
      ` (${figure(count)})`,
    );
  return between([...named.values()].slice(0, NAMED_PLACES).map(link), ", ");
}

function sentenceList({ sentences, optimal }) {
  const item = ({ text, posts: sources, time, note: doubt }) => {
    const notes = [
      time !== null && timeText(time),
      doubt && element("b", {}, doubt),
      sources.length > 1 && counted(sources.length, "post"),
    ];
    const button = element(
      "button",
      { className: "sentence", dir: "auto", onclick: () => openPosts(text, sources) },
      text,
      " ",
      note(between(notes, " · ")),
    );
    return element("li", {}, button);
  };
  return element(
    "ul",
    {},
    sentences.map(item),
    !optimal && element("li", {}, note("The best summary found in the time allowed.")),
  );
}

function showSummaries() {
  const summary = (category) => {
    const own = posts.filter((post) => post.category === category);
    const count = own.length
      ? linkButton(counted(own.length, "post"), () => explore({ classes: ofClasses([category]) }))
      : note("no posts");
    return element("article", {}, element("h3", {}, category.title, " ", count), sentenceList(category.summary));
  };
  const others = classes.filter((category) => !category.opens);
  fill(byId("summaries"), openingClasses.map(summary));
  fill(byId("other-summaries"), others.map(summary));
  byId("other-classes").hidden = !others.length;
  const aside = posts.filter((post) => !post.category.opens).length;
  byId("other-classes").firstElementChild.textContent =
    `${counted(aside, "more post")}: ${others.map((it) => it.title.toLowerCase()).join("; ")}`;
  const links = placeLinks(rankPlaces(posts.filter((post) => post.category.opens)));
  fill(byId("where-named"), element("b", {}, "Where: "), links.length ? links : "no place is named beyond doubt.");
}

function showNews() {
  byId("news").hidden = !data.news;
  if (!data.news) return;
  const { hours, since, summary } = data.news;
  const span = hours === 1 ? "hour" : `${hours} hours`;
  const period = {
    value: "new",
    label: `The last ${span}`,
    from: clock.local(since),
    to: Infinity,
    holds: (post) => post.time !== null && post.time >= since,
  };
  const reports = posts.filter((post) => post.category.opens && post.time !== null);
  const [recent, earlier] = [reports.filter(period.holds), reports.filter((post) => !period.holds(post))];
  const known = new Set(
    posts.filter((post) => post.time !== null && !period.holds(post)).flatMap((post) => post.places),
  );
  const links = placeLinks(
    rankPlaces(recent).filter(([place]) => !known.has(place)),
    { period },
  );
  const before = earlier.filter((post) => post.time >= since - hours * HOUR).length;
  fill(
    byId("news-body"),
    element(
      "p",
      {},
      `In the ${span} up to the newest post: `,
      recent.length
        ? linkButton(`${counted(recent.length, "post")} on impact and needs`, () => explore({ period }))
        : "no post on impact or needs",
      before > 0 && `, against ${figure(before)} in the ${span} before`,
      !recent.length && earlier.length ? `. The latest is of ${timeText(earlier[0].time)}.` : ".",
    ),
    sentenceList(summary),
    links.length > 0 && element("p", {}, element("b", {}, "Named for the first time: "), links),
  );
}

function showRising() {
  const item = ({ kind, name, expected, posts: behind }) => {
    const titles = {
      hashtag: () => name,
      place: () => fullName(places[name]),
      class: () => classes.find((category) => category.name === name).title,
    };
    const title = titles[kind]();
    const usual = expected < 1 ? "under 1" : figure(Math.round(expected));
    return element(
      "li",
      {},
      element(
        "button",
        { className: "sentence", onclick: () => openPosts(title, behind) },
        element("b", { dir: "auto" }, title),
        ` ${counted(behind.length, "post")} against ${usual} expected `,
        note(`${timeText(behind.at(-1).time)} to ${timeText(behind[0].time)}`),
      ),
    );
  };
  byId("rising").hidden = !data.rising.length;
  fill(byId("bursts"), data.rising.map(item));
}

function showTopRequests() {
  const item = (row) =>
    element(
      "li",
      {},
      element(
        "button",
        { className: "sentence", onclick: () => openRequest(row) },
        needTag(row),
        " ",
        element("b", {}, whereText(row)),
        " ",
        note(timeText(row.time)),
        element("span", { className: "quote", dir: "auto" }, gist(row.posts[0])),
      ),
    );
  fill(byId("top-requests"), worklist.slice(0, FIRST_REQUESTS).map(item));
  const link = element("a", { href: "#help" }, counted(worklist.length, "request"));
  const unplaced = worklist.filter((row) => !row.reading).length;
  fill(
    byId("request-count"),
    worklist.length ? [link, unplaced > 0 && `, ${figure(unplaced)} with no place`] : "No request for help was found.",
  );
}

function showOverview() {
  showSummaries();
  showNews();
  showRising();
  showTopRequests();
}
