// The table of area by day by class. A post counts once, in the area of the place that it is about.

const FIRST_AREAS = 10;
const areaNamed = (name) => ({ code: "", name, within: "", isArea: false });
const [TOO_WIDE, OUTSIDE, UNCERTAIN, UNPLACED] = [
  "Wider than one area",
  data.boundaries.length ? "In none of the areas" : "Area not known",
  "Uncertain place",
  "No place",
].map(areaNamed);

const areaTable = {
  levels: data.levels.map(({ areas }) => areas.map(([code, name, within]) => ({ code, name, within, isArea: true }))),
  level: 0,

  areaOf({ focus }, level = this.level) {
    if (!focus?.isSure) return focus ? UNCERTAIN : UNPLACED;
    const row = focus.place.areas[level];
    return this.levels[level][row] ?? (row === -1 ? TOO_WIDE : OUTSIDE); // as `NoArea` in `areas.py`
  },

  // Pairs of an area and its posts, the fullest first. Those that are no area come last.
  groups(some) {
    const groups = [...Map.groupBy(some, (post) => this.areaOf(post))];
    return groups.sort(([a, some], [b, more]) => b.isArea - a.isArea || more.length - some.length);
  },

  // Pairs of a day's first second, or null, and its posts.
  days(some) {
    const days = Map.groupBy(some, (post) => (post.time === null ? null : Math.floor(post.local / DAY) * DAY));
    return [...days].sort(([a], [b]) => (a ?? Infinity) - (b ?? Infinity));
  },

  get columns() {
    return classes.filter((category) => selection.valueOf("classes").has(category));
  },

  // All the posts, their reposts, and the posts of each class.
  counts(some) {
    const counts = new Map(this.columns.map((category) => [category, 0]));
    for (const { category } of some) counts.set(category, counts.get(category) + 1);
    return [some.length, repostsOf(some), ...counts.values()];
  },

  row(className, heading, some) {
    const cells = this.counts(some).map((count) => element("td", { className: count ? "" : "nought" }, figure(count)));
    return element("tr", { className }, element("th", { scope: "row" }, heading), cells);
  },

  areaRow([area, some]) {
    const { level } = this;
    const choice = { value: area, label: area.name, holds: (post) => this.areaOf(post, level) === area };
    const name = linkButton(area.name, () => selection.toggle("area", choice), {
      key: area,
      ariaPressed: selection.valueOf("area") === area,
    });
    const toggle = element(
      "button",
      { className: "days", ariaExpanded: false, ariaLabel: `${area.name} by day` },
      "By day",
    );
    const row = this.row(area.isArea ? "" : "no-area", [toggle, name, " ", note(area.within || area.code)], some);
    let days;
    toggle.onclick = () => {
      days ??= this.days(some).map(([day, own]) => this.row("day", day === null ? "No time" : dayText(day), own));
      toggle.ariaExpanded = !days[0].isConnected;
      if (days[0].isConnected) days.forEach((day) => day.remove());
      else row.after(...days);
    };
    return row;
  },

  draw() {
    const some = selection.apartFrom("area");
    const groups = this.groups(some);
    const titles = ["Area", "Posts", "Reposts", ...this.columns.map(({ title }) => title)];
    fill(
      byId("area-head"),
      element(
        "tr",
        {},
        titles.map((title) => element("th", { scope: "col" }, title)),
      ),
    );
    fillPaged(
      byId("area-rows"),
      groups.filter(([area]) => area.isArea),
      (group) => this.areaRow(group),
      FIRST_AREAS,
      "area",
    );
    const rest = groups.filter(([area]) => !area.isArea).map((group) => this.areaRow(group));
    fill(byId("area-foot"), rest, this.row("total", "Total", some));
  },

  export() {
    const header = [
      "area_code",
      "area_code_text",
      "area",
      "within",
      "day",
      "time_zone",
      "posts",
      "reposts",
      ...this.columns.map(({ name }) => name),
    ];
    const lines = this.groups(selection.apartFrom("area")).flatMap(([{ code, name, within }, some]) =>
      this.days(some).map(([day, own]) => [
        // A spreadsheet would drop a bare code's leading zeros.
        ...[code, code && `code ${code}`, name, within],
        ...[day === null ? "" : isoOf(day).slice(0, 10), clock.zone.replace(/^[-+]/, "UTC$&"), ...this.counts(own)],
      ]),
    );
    downloadCsv("areas.csv", [header, ...lines]);
  },

  start() {
    // Regions, unless nearly all the posts are in one and its districts tell them apart.
    const located = (level) => posts.map((post) => this.areaOf(post, level)).filter((area) => area.isArea);
    const [regions, districts] = [located(0), this.levels[1] ? located(1) : []];
    const fullest = Math.max(0, ...[...Map.groupBy(regions, (area) => area).values()].map((group) => group.length));
    this.level = Number(fullest > 0.7 * regions.length && districts.length > 0.4 * regions.length);
    const select = byId("level");
    fill(
      select,
      data.levels.map(({ title }, level) => new Option(title, level, false, level === this.level)),
    );
    select.hidden = data.levels.length === 1;
    select.onchange = () => {
      this.level = select.selectedIndex;
      selection.choose({ area: null });
    };
    byId("export-areas").onclick = () => this.export();
  },
};
