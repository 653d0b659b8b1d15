// Collecting corrections, and writing their file. `run/corrections` reads it.

const NO_PLACE = "no place";
const TYPED = "typed";
const COMMENT_CHARACTERS = 70;

const corrections = {
  added: new Map(),
  isSaved: true,

  add(kind, subject, value, comment) {
    this.added.set(`${kind} ${subject}`, [kind, subject, value, comment]);
    this.isSaved = false;
    this.show();
  },

  show() {
    byId("save-corrections").hidden = !this.added.size && !data.corrections.lines.length;
    byId("save-corrections").textContent = this.added.size
      ? `Save ${counted(this.added.size, "new correction")}`
      : "Save the corrections";
    byId("corrections-note").hidden = !this.added.size;
  },

  // A later line outweighs an earlier one, so the new ones come last.
  save() {
    const oneLine = (text) => text.replace(/[\s\x1c-\x1f\x85]+/g, " ").trim();
    const plain = (text) => oneLine(text.replace(/#(?=\s|$)|=/g, " "));
    const line = ([kind, subject, value, comment]) =>
      `${kind} ${kind === "name" ? plain(subject) : subject} = ${plain(value)}${comment ? `  # ${oneLine(comment)}` : ""}`;
    const head = ["# Give this file to geosocial as --corrections", `version = ${data.corrections.version}`];
    download(
      "corrections.txt",
      [...head, ...[...data.corrections.lines, ...this.added.values()].map(line), ""].join("\n"),
    );
    this.isSaved = true;
  },
};

// Each field gives its control, and what to do if the form is accepted.
function classField(post) {
  const offered = classes.filter((category) => category.name !== "other_languages" || category === post.category);
  const select = element(
    "select",
    {},
    offered.map((it) => new Option(it.title, it.name, false, it === post.category)),
  );
  const accept = () => {
    const { name, isKnown } = offered[select.selectedIndex];
    const start = [...post.text].slice(0, COMMENT_CHARACTERS).join("");
    if (name !== post.category.name)
      corrections.add("text", post.fingerprint, isKnown ? name : `own class ${name}`, start);
  };
  return [element("label", {}, "This post's class is", select), accept];
}

function nameField({ name, place, doubt, alternatives }) {
  const isItself = place?.id && (doubt === null || doubt === "uncertain");
  const known = [...(isItself ? [{ id: place.id, label: fullName(place) }] : []), ...alternatives];
  const typed = element("input", {
    hidden: true,
    placeholder: "Paris, Texas  or  33.66, -95.55",
    ariaLabel: `The place that ${name} means`,
  });
  const select = element(
    "select",
    { onchange: () => (typed.hidden = !(typed.required = select.value === TYPED)) },
    new Option("(leave it as it is)", ""),
    known.map(({ id, label }) => new Option(label, id)),
    new Option("another place…", TYPED),
    new Option(NO_PLACE, NO_PLACE),
  );
  const accept = () => {
    const value = select.value === TYPED ? typed.value.trim() : select.value;
    if (value) corrections.add("name", name, value, known.find(({ id }) => id === value)?.label ?? "");
  };
  return [element("div", {}, element("label", {}, `“${name}” means, in every post,`, select), typed), accept];
}

function askCorrection(names, post) {
  const distinct = new Map(
    names.filter(({ name }) => /[\p{L}\p{N}]/u.test(name)).map((it) => [it.name.toLowerCase(), it]),
  );
  const fields = [...(post ? [classField(post)] : []), ...[...distinct.values()].map(nameField)];
  fill(
    byId("correction-fields"),
    post && element("blockquote", { dir: "auto" }, post.text),
    fields.map(([control]) => control),
  );
  byId("correction-form").onsubmit = () => fields.forEach(([, accept]) => accept());
  byId("correction").showModal();
}

function startCorrections() {
  byId("save-corrections").onclick = () => corrections.save();
  byId("cancel-correction").onclick = () => byId("correction").close();
  addEventListener("beforeunload", (event) => corrections.isSaved || event.preventDefault());
  corrections.show();
}
