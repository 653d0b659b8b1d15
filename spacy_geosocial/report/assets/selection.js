// What the reader has chosen, and the posts that it leaves.

// A choice has a `label` and a test, `holds(post)`. Its `value` tells whether a control is the one that made it.
const FACETS = ["classes", "place", "period", "subEvent", "search", "area"];

const selection = {
  choices: {},
  listeners: [],

  valueOf(facet) {
    return this.choices[facet]?.value;
  },

  choose(changes) {
    Object.assign(this.choices, changes);
    const tests = FACETS.flatMap((facet, bit) => (this.choices[facet] ? [[1 << bit, this.choices[facet].holds]] : []));
    this.failed = new Uint8Array(posts.length);
    for (const [bit, holds] of tests) for (const post of posts) if (!holds(post)) this.failed[post.number] |= bit;
    this.posts = posts.filter((post) => !this.failed[post.number]);
    keepingFocus(() => this.listeners.forEach((listener) => listener()));
  },

  toggle(facet, choice) {
    this.choose({ [facet]: this.valueOf(facet) === choice.value ? null : choice });
  },

  // A control counts the posts that all the other choices leave, so that its own alternatives stay in view.
  apartFrom(facet, some = posts) {
    const others = ~(1 << FACETS.indexOf(facet));
    return some.filter((post) => !(this.failed[post.number] & others));
  },

  reset(changes = {}) {
    this.choices = {};
    this.choose({ classes: ofClasses(openingClasses), ...changes });
  },
};

const openingClasses = classes.filter((category) => category.opens);

function ofClasses(chosen) {
  const value = new Set(chosen);
  return { value, holds: (post) => value.has(post.category) };
}

function atPlace(place) {
  return { value: place, label: place.name, holds: (post) => post.places.includes(place) };
}

function ofSubEvent(event) {
  const members = new Set(event.posts);
  return { value: event, label: event.text, holds: (post) => members.has(post) };
}

const WITH_NO_PLACE = { value: "none", label: "No place", holds: (post) => !post.places.length };
const WITH_NO_TIME = { value: "none", label: "No time", holds: (post) => post.time === null };

const plainText = (text) =>
  (/[\u00c0-\u2019]/.test(text)
    ? text
        .normalize("NFD")
        .replace(/[\u0300-\u036f]/g, "")
        .replaceAll("’", "'")
    : text
  ).toLowerCase();
for (const post of posts) post.plain = plainText(post.text);

// Every word, or "phrase in quotes", anywhere in a post: also inside a hashtag.
function withWords(query) {
  const words = [...plainText(query).matchAll(/["“]([^"”]+)["”]|[^\s"“”]+/g)].map(([word, phrase]) => phrase ?? word);
  const holds = (post) => words.every((word) => post.plain.includes(word));
  return words.length ? { value: query, label: `“${query.trim()}”`, holds } : null;
}
