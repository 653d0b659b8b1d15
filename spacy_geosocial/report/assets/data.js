// The embedded data, with its positions turned into references. `content.py` writes it.

const data = JSON.parse(byId("data").textContent);
const { places, classes, subEvents, worklist } = data;

const readings = data.readings.map(([name, place, doubt, isSure, alternatives]) => ({
  name,
  place: places[place],
  doubt,
  isSure,
  alternatives: alternatives.map(([id, label]) => ({ id, label })),
}));

// The distinct originals, the newest first.
const posts = data.posts.map(([parts, time, category, reposts, focus, fingerprint, link, byline], number) => {
  const post = {
    number,
    parts,
    time,
    category: classes[category],
    reposts,
    focus: readings[focus],
    fingerprint,
    link,
    byline,
  };
  post.text = "";
  post.places = [];
  parts.forEach((part, at) => {
    if (typeof part === "string") return (post.text += part);
    const { name, place } = (parts[at] = readings[part]);
    post.text += name;
    if (place && !post.places.includes(place)) post.places.push(place);
  });
  post.isRequest = false;
  return post;
});

for (const holder of [
  ...worklist,
  ...subEvents,
  ...data.rising,
  ...[data.news, ...classes].flatMap((it) => it?.summary.sentences ?? []),
]) {
  holder.posts = holder.posts.map((number) => posts[number]);
}
worklist.forEach((row, at) => {
  Object.assign(row, { rank: at + 1, reading: readings[row.reading] });
  for (const post of row.posts) post.isRequest = true;
});

const readingsOf = (post) => post.parts.filter((part) => typeof part !== "string");
const isForeign = (post) => post.category.name === "other_languages";
const fullName = (place) => [place.name, place.within].filter(Boolean).join(", ");
const repostsOf = (some) => sum(some, (post) => post.reposts);

function postsAndReposts(some) {
  const reposts = repostsOf(some);
  return counted(some.length, "post") + (reposts ? ` (and ${counted(reposts, "repost")})` : "");
}

// Pairs of a place and the number of these posts that name it, the most named first.
function rankPlaces(some) {
  const counts = new Map();
  for (const post of some) for (const place of post.places) counts.set(place, (counts.get(place) ?? 0) + 1);
  return [...counts].sort(([a, many], [b, more]) => more - many || a.radius - b.radius);
}
