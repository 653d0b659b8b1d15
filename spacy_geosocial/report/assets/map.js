// The map: outlines in the world's units under marks in pixels.

const STREET_NAMES_KM = 50; // the widest view in which streets are named
const PATH_STEPS = 1e5; // to a degree: about a metre
const CELL_PIXELS = 3;
const KEPT_CLEAR = 60; // dots that no label covers

class PlaceMap {
  constructor(element) {
    // Browsers draw in single precision, which is too coarse for a street unless the origin is near it.
    this.origin = [(data.box[0] + data.box[2]) / 2, mercator((data.box[1] + data.box[3]) / 2)];
    const layer = (name, rings, steps) => drawing("path", { class: name, d: this.path(rings ?? [], steps) });
    const fine = data.fineStepsPerDegree;
    this.areas = drawing("g", { class: "areas" });
    this.courses = drawing("g", { class: "courses" });
    this.marks = drawing("g");
    const base = [
      layer("land", data.base.land),
      layer("borders", data.base.borders),
      layer("side-streets", data.streets?.side, fine),
      layer("main-streets", data.streets?.main, fine),
      layer("boundaries", data.boundaries, fine),
    ];
    // The base is a picture of its own, so that a choice does not paint it again.
    this.grounds = [base, [this.areas, this.courses]].map((layers) => drawing("g", { class: "ground" }, ...layers));
    this.pictures = this.grounds.map((ground) => element.appendChild(drawing("svg", { "aria-hidden": true }, ground)));
    this.pictures[1].append(this.marks);
    this.viewport = new Viewport(element, data.box, () => this.move());
    Object.assign(this, { counts: new Map(), requests: new Set() });
    this.move();
    this.openingKm = this.viewport.width / this.viewport.pixelsPerKm;
    element.onpointerover = ({ target: { place } }) => (element.title = place ? this.tip(place) : "");
    element.onclick = ({ target: { place }, detail }) => {
      if (place && detail === 1 && !this.viewport.wasDragged) selection.toggle("place", atPlace(place));
    };
  }

  // A ring is a list of steps east and north, the first from 0, 0.
  path(rings, stepsPerDegree = data.stepsPerDegree) {
    const pieces = [];
    for (const steps of rings) {
      for (let at = 0, east = 0, north = 0; at < steps.length; at += 2) {
        const x = (east += steps[at]) / stepsPerDegree - this.origin[0];
        const y = this.origin[1] - mercator((north += steps[at + 1]) / stepsPerDegree);
        pieces.push(`${at ? "L" : "M"}${Math.round(x * PATH_STEPS)} ${Math.round(y * PATH_STEPS)}`);
      }
    }
    return pieces.join("");
  }

  // `ranked` holds pairs of a place and its number of posts, the most named first.
  draw(ranked) {
    this.chosen = selection.valueOf("place");
    this.requests = new Set(selectedRequests("place").flatMap((row) => row.reading?.place ?? []));
    this.counts = new Map(ranked);
    for (const place of this.requests) if (!this.counts.has(place)) this.counts.set(place, 0);
    this.drawOutlines(ranked.filter(([place]) => place.rings));
    const course = ([place]) => {
      place.line ??= drawing("path", { d: this.path(place.course, data.fineStepsPerDegree) });
      return this.styled(place.line, place, "course");
    };
    fill(this.courses, ranked.filter(([place]) => place.course).map(course));
    this.drawMarks();
  }

  drawOutlines(areas) {
    const outline = ([place, count]) => {
      place.outline ??= drawing("path", { d: this.path(place.rings) });
      // A shade that fills the view would pass for the disaster's extent.
      const isPlain = place.uncertain || place.radius > this.openingKm / 2 || place.kind === "country";
      place.outline.style.fillOpacity = isPlain ? 0 : 0.05 + (0.13 * count) / areas[0][1];
      return this.styled(place.outline, place, place.kind);
    };
    fill(this.areas, areas.toSorted(([a], [b]) => b.radius - a.radius).map(outline));
  }

  styled(shape, place, style) {
    shape.setAttribute(
      "class",
      `${style} ${place.uncertain ? "uncertain" : ""} ${place === this.chosen ? "chosen" : ""}`,
    );
    return Object.assign(shape, { place });
  }

  tip(place) {
    const count = this.counts.get(place);
    const notes = [
      count && counted(count, "post"),
      place.uncertain && "uncertain",
      this.requests.has(place) && "help is asked for",
    ];
    return `${fullName(place)}: ${notes.filter(Boolean).join(", ")}`;
  }

  move() {
    const { width, height, scale, x, y } = this.viewport;
    const shift = [width / 2 + (this.origin[0] - x) * scale, height / 2 - (this.origin[1] - y) * scale];
    for (const picture of this.pictures) picture.setAttribute("viewBox", `0 0 ${width} ${height}`);
    for (const ground of this.grounds)
      ground.setAttribute("transform", `translate(${shift}) scale(${scale / PATH_STEPS})`);
    this.drawMarks();
  }

  drawMarks() {
    const inView = this.placesInView();
    const spots = inView.filter(({ radius }) => radius);
    const dot = ({ place, pixel: [cx, cy], radius: r }) => this.styled(drawing("circle", { cx, cy, r }), place, "dot");
    const flag = ({ place, pixel: [x, y] }) =>
      this.styled(drawing("path", { d: `M${x} ${y - 7}l7 12h-14z` }), place, "request");
    const flags = spots.filter(({ place }) => this.requests.has(place)).map(flag);

    const isFirst = ({ place }) => place === this.chosen || this.requests.has(place);
    const candidates = [
      ...inView.slice(0, 3),
      ...inView.slice(3).toSorted((a, b) => isFirst(b) - isFirst(a)),
      ...this.landmarks(),
    ];
    const [buttons, scaleBox] = [
      [0, 0, 230, 44],
      [0, this.viewport.height - 30, 120, this.viewport.height],
    ];
    const dots = spots
      .slice(0, KEPT_CLEAR)
      .map(({ pixel: [x, y], radius }) => [x - radius, y - radius, x + radius, y + radius]);
    const labels = labelsFor(candidates, this.viewport, [buttons, scaleBox, ...dots]);
    fill(this.marks, this.reach(), spots.map(dot), flags, labels, scaleBar(this.viewport));
  }

  // A dot that another would hide is left for a closer view.
  placesInView() {
    const most = Math.max(10, [...this.counts].find(([place]) => !place.rings)?.[1] ?? 0);
    const inView = [];
    const cells = new Set();
    for (const [place, count] of this.counts) {
      const pixel = this.viewport.pixelOf(place);
      const cell = `${pixel.map((at) => Math.round(at / CELL_PIXELS))} ${!place.rings} ${this.requests.has(place)}`;
      if (!this.viewport.holds(pixel, 20) || (cells.has(cell) && place !== this.chosen)) continue;
      cells.add(cell);
      const radius = place.rings ? 0 : 3 + 14 * Math.sqrt(count / most);
      inView.push({ place, pixel, radius, name: place.name, style: place.rings ? "area" : "spot" });
    }
    return inView;
  }

  // Towns and streets to steer by.
  landmarks() {
    const isClose = this.viewport.width / this.viewport.pixelsPerKm < STREET_NAMES_KM;
    const named = [...data.base.towns, ...((isClose && data.streets?.names) || [])];
    return named.map(([name, lon, lat]) => ({ name, pixel: this.viewport.pixelOf({ lon, lat }), style: "landmark" }));
  }

  // How far from the chosen dot the spot that is meant may lie.
  reach() {
    if (!this.chosen?.radius || this.chosen.rings || this.chosen.course) return null;
    const [cx, cy] = this.viewport.pixelOf(this.chosen);
    return drawing("circle", { class: "reach", cx, cy, r: this.chosen.radius * this.viewport.pixelsPerKm });
  }

  // Moves only if the place is out of view.
  reveal(place) {
    if (this.viewport.holds(this.viewport.pixelOf(place))) return;
    const tall = Math.min(Math.max(place.radius * (place.rings ? 1.2 : 8), 1) / 111.2, 60);
    const wide = tall / Math.cos((Math.min(Math.abs(place.lat), 70) * Math.PI) / 180);
    this.viewport.show([place.lon - wide, place.lat - tall, place.lon + wide, place.lat + tall]);
  }
}
