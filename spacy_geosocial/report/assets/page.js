"use strict";

// Users' text reaches the page only through `textContent` and text nodes.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const places = new Map(data.places.map((place) => [place.id, place]));
const PAGE = 50;
const UNPLACED = "unplaced";

for (const post of data.posts) {
  post.places = new Set(post.parts.filter(Array.isArray).map(([, id]) => places.get(id)).filter(Boolean));
}
const posts = data.posts.toSorted((a, b) => (b.time ?? 0) - (a.time ?? 0));
const timesOf = (some) => some.map((post) => post.time).filter((time) => time !== null).reverse();
const times = timesOf(posts);
const placedCount = posts.filter((post) => post.places.size).length;

// `place` is a place, UNPLACED, or null for every post that is on the map.
const state = { place: null, bin: null, shownPosts: PAGE, shownPlaces: PAGE };
const map = new PlaceMap(byId("map"), data, (id) => toggle("place", places.get(id)));
const timeline = times.length ? new Timeline(byId("timeline"), times, (bin) => toggle("bin", bin)) : null;

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const fullName = (place) => [place.name, place.within].filter(Boolean).join(", ");
const inPeriod = (post) => state.bin === null || (post.time !== null && timeline.binOf(post.time) === state.bin);
const atPlace = (post) => (state.place === UNPLACED ? !post.places.size : state.place ? post.places.has(state.place) : post.places.size);

function rankPlaces() {
  const counts = new Map();
  for (const post of posts.filter(inPeriod)) for (const place of post.places) counts.set(place, (counts.get(place) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || a[0].name.localeCompare(b[0].name));
}

function listPlaces(ranked) {
  const focused = document.activeElement.dataset.place;
  const row = ([place, count]) => {
    const button = element(
      "button",
      { onclick: () => toggle("place", place) },
      element("i", { className: `${place.rings ? "area" : "spot"} ${place.uncertain ? "uncertain" : ""}` }),
      element("span", { className: "name" }, place.name),
      element("small", {}, (place.within || place.kind) + (place.uncertain ? " (uncertain)" : "")),
      element("span", { className: "count" }, count.toLocaleString("en")),
    );
    button.dataset.place = place.id;
    button.setAttribute("aria-pressed", place === state.place);
    button.style.backgroundSize = `${(100 * count) / ranked[0][1]}% 2px`;
    return element("li", {}, button);
  };
  byId("places").replaceChildren(...ranked.slice(0, state.shownPlaces).map(row));
  if (!ranked.length) byId("places").append(element("li", { className: "legend" }, "No place was found."));
  byId("more-places").hidden = ranked.length <= state.shownPlaces;
  if (focused) byId("places").querySelector(`[data-place="${CSS.escape(focused)}"]`)?.focus();
}

function postItem(post) {
  const doubts = [];
  const parts = post.parts.map((part) => {
    if (!Array.isArray(part)) return part;
    const [text, id, doubt] = part;
    const name = id && fullName(places.get(id));
    const meaning = {
      unplaced: "not located",
      approximate: `somewhere in ${name}`,
      around: `somewhere around ${name}`,
      moved: `roughly ${name}`,
      uncertain: `perhaps ${name}`,
    }[doubt];
    if (doubt && text) doubts.push(`${text}: ${meaning}`);
    return element("mark", { className: doubt ?? "", title: meaning ?? name }, text);
  });
  const notes = [post.time === null ? "no time" : `${utc(post.time)} UTC`, ...new Set(doubts)];
  return element("li", {}, element("p", { dir: "auto" }, ...parts), element("small", {}, notes.join(" · ")));
}

function listPosts() {
  const chosen = posts.filter((post) => atPlace(post) && inPeriod(post));
  const where = state.place === UNPLACED ? "not on the map" : state.place ? `naming ${state.place.name}` : "on the map";
  const when = state.bin === null ? "" : `, ${timeline.unit} from ${utc(state.bin)}`;
  byId("posts-title").textContent = `${counted(chosen.length, "post")} ${where}${when}`;
  byId("posts").replaceChildren(...chosen.slice(0, state.shownPosts).map(postItem));
  byId("more-posts").hidden = chosen.length <= state.shownPosts;
  byId("clear").hidden = state.place === null && state.bin === null;
  byId("unplaced").hidden = !byId("clear").hidden || placedCount === posts.length;
  return where;
}

async function update() {
  document.body.ariaBusy = "true";
  const ranked = rankPlaces();
  listPlaces(ranked);
  const where = listPosts();
  await map.draw(ranked, state.place);
  await timeline?.draw(timesOf(posts.filter(atPlace)), where, state.bin);
  if (state.place?.id) await map.reveal(state.place);
  document.body.ariaBusy = "false";
}

function choose(change) {
  Object.assign(state, change, { shownPosts: PAGE });
  byId("evidence").scrollTop = 0;
  return update();
}

function toggle(key, value) {
  return choose({ [key]: state[key] === value ? null : value });
}

byId("clear").onclick = () => choose({ place: null, bin: null });
byId("unplaced").onclick = () => choose({ place: UNPLACED });
byId("unplaced").textContent = `${(posts.length - placedCount).toLocaleString("en")} not on the map`;
byId("more-posts").onclick = () => { state.shownPosts += 4 * PAGE; listPosts(); };
byId("more-places").onclick = () => { state.shownPlaces += 4 * PAGE; listPlaces(rankPlaces()); };
byId("zoom-in").onclick = () => map.zoom(0.5);
byId("zoom-out").onclick = () => map.zoom(2);
byId("main-area").onclick = () => map.showBox(data.box);
byId("whole-world").onclick = () => map.showBox(data.world);

const undated = posts.length - times.length;
byId("summary").textContent = [
  counted(posts.length, "post"),
  `${placedCount.toLocaleString("en")} on the map, at ${counted(places.size, "place")}`,
  times.length && `${utc(times[0])} to ${utc(times.at(-1))} UTC`,
  times.length && undated && `${undated.toLocaleString("en")} with no time`,
].filter(Boolean).join(" · ");
byId("timeline-title").textContent = timeline ? `Posts per ${timeline.unit} (UTC)` : "No timeline: the posts have no times";
update();
