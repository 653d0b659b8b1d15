// The controls that are lists: classes, places, sub-events, and what has been chosen.

const FIRST_PLACES = 20;
const FIRST_SUB_EVENTS = 20;

function listClasses() {
  const counts = new Map(classes.map((category) => [category, 0]));
  for (const { category } of selection.apartFrom("classes")) counts.set(category, counts.get(category) + 1);
  const chosen = selection.valueOf("classes");
  const choose = (some) => selection.choose({ classes: ofClasses(some) });
  const chip = (category) => {
    const onclick = () => choose(classes.filter((other) => chosen.has(other) !== (other === category)));
    const count = element("span", { className: "count" }, figure(counts.get(category)));
    return element(
      "button",
      { key: category, className: "chip", ariaPressed: chosen.has(category), onclick },
      category.title,
      " ",
      count,
    );
  };
  const [label, some] = chosen.size === classes.length ? ["None", []] : ["All classes", classes];
  fill(
    byId("classes"),
    classes.map(chip),
    linkButton(label, () => choose(some), { key: "every class" }),
  );
}

function countedRow(facet, choice, count, most, ...children) {
  const button = element(
    "button",
    {
      key: choice.value,
      ariaPressed: selection.valueOf(facet) === choice.value,
      onclick: () => selection.toggle(facet, choice),
    },
    ...children,
    element("span", { className: "count" }, figure(count)),
  );
  button.style.backgroundSize = `${(100 * count) / most}% 2px`;
  return element("li", {}, button);
}

function listPlaces(ranked) {
  const row = ([place, count]) =>
    countedRow(
      "place",
      atPlace(place),
      count,
      ranked[0][1],
      element("i", { className: `${place.rings ? "area" : "spot"} ${place.uncertain ? "uncertain" : ""}` }),
      element("span", { className: "name" }, place.name),
      note((place.uncertain ? "uncertain · " : "") + (place.within || place.kind)),
    );
  const chosenAt = ranked.findIndex(([place]) => place === selection.valueOf("place"));
  fillPaged(byId("places"), ranked, row, Math.max(FIRST_PLACES, Math.min(chosenAt + 1, 500)), "place");
  if (!ranked.length) fill(byId("places"), element("li", { className: "empty" }, "No place was found."));
}

function listSubEvents() {
  const left = subEvents
    .map((event) => [event, selection.apartFrom("subEvent", event.posts)])
    .filter(([, some]) => some.length);
  left.sort(([, a], [, b]) => b.length - a.length);
  const row = ([event, some]) => {
    const ranked = rankPlaces(some).filter(([place]) => !place.uncertain && !place.isOutside);
    const where = ranked
      .slice(0, 2)
      .map(([place]) => place.name)
      .join(", ");
    return countedRow(
      "subEvent",
      ofSubEvent(event),
      some.length,
      left[0][1].length,
      element("span", { className: "name" }, event.text),
      note(where),
    );
  };
  fillPaged(byId("sub-events"), left, row, FIRST_SUB_EVENTS, "sub-event");
  if (!left.length) fill(byId("sub-events"), element("li", { className: "empty" }, "None in these posts."));
}

function listChoices() {
  const made = FACETS.filter((facet) => selection.choices[facet]?.label);
  const chip = (facet) => {
    const { label } = selection.choices[facet];
    return element(
      "button",
      {
        key: facet,
        className: "choice",
        ariaLabel: `Remove ${label}`,
        onclick: () => selection.choose({ [facet]: null }),
      },
      label,
    );
  };
  const chosen = selection.valueOf("classes");
  const isOpening = !made.length && classes.every((category) => chosen.has(category) === category.opens);
  fill(
    byId("choices"),
    made.map(chip),
    !isOpening && linkButton("Start again", () => selection.reset(), { key: "reset" }),
  );
  byId("selected").textContent = `Showing ${postsAndReposts(selection.posts)}`;
  if (!selection.choices.search && byId("search").value.trim() && document.activeElement !== byId("search"))
    byId("search").value = "";

  const left = selection.apartFrom("place");
  const unplaced = left.filter(WITH_NO_PLACE.holds).length;
  const button = linkButton(`${figure(unplaced)} with no place`, () => selection.toggle("place", WITH_NO_PLACE), {
    key: "unplaced",
  });
  fill(byId("placed"), between([`${counted(left.length - unplaced, "post")} on the map`, unplaced && button], ", "));
}
