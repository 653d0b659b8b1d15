// Posts as the reader sees them: in a list, or in a dialog over the page.

const FIRST_POSTS = 25;

function meaningOf({ place, doubt }) {
  const name = place && fullName(place);
  const doubts = {
    unplaced: "not located",
    approximate: `somewhere in ${name}`,
    around: `somewhere around ${name}`,
    moved: `roughly ${name}`,
    uncertain: `perhaps ${name}`,
    geotag: `sent from ${name}`,
  };
  return doubts[doubt] ?? name;
}

function postLink({ link }) {
  return link && element("a", { href: link, target: "_blank", rel: "noopener noreferrer" }, "Open the post");
}

function postItem(post) {
  const marked = (part) =>
    typeof part === "string"
      ? part
      : part.name && element("mark", { className: part.doubt ? "doubt" : "", title: meaningOf(part) }, part.name);
  const doubts = readingsOf(post)
    .filter((it) => it.doubt)
    .map((it) => (it.name ? `${it.name}: ` : "") + meaningOf(it));
  const notes = [
    timeText(post.time),
    post.category.title,
    post.isRequest && element("b", { className: "urgent" }, "asks for help"),
    post.byline,
    post.reposts && counted(post.reposts, "repost"),
    ...new Set(doubts),
    postLink(post),
  ];
  const correct = linkButton("Correct", () => askCorrection(readingsOf(post), post), { className: "link correct" });
  return element(
    "li",
    { className: "post" },
    element("p", { dir: "auto" }, post.parts.map(marked)),
    note(between(notes, " · "), correct),
  );
}

function openPosts(title, some) {
  fill(byId("sources-title"), title, note(postsAndReposts(some)));
  fillPaged(byId("sources-list"), some, postItem, FIRST_POSTS, "post");
  byId("sources").showModal();
}

function listSelectedPosts() {
  fillPaged(byId("posts"), selection.posts, postItem, FIRST_POSTS, "post");
  if (!selection.posts.length)
    fill(byId("posts"), element("li", { className: "empty" }, "No post fits these choices."));
}
