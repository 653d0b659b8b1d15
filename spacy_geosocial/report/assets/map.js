// The map: outlines in the world's units under marks in pixels.

const STREET_NAMES_KM = 50; // the widest view in which streets are named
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
    this.ground = drawing(
      "g",
      { class: "ground" },
      layer("land", data.base.land),
      layer("borders", data.base.borders),
      layer("side-streets", data.streets?.side, fine),
      layer("main-streets", data.streets?.main, fine),
      layer("boundaries", data.boundaries, fine),
      this.areas,
      this.courses,
    );
    this.picture = element.appendChild(drawing("svg", { "aria-hidden": true }, this.ground, this.marks));
    this.viewport = new Viewport(element, data.box, () => this.move());
    this.picture.onclick = ({ target: { place }, detail }) => {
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
        pieces.push(`${at ? "L" : "M"}${Math.round(x * 1e5)} ${Math.round(y * 1e5)}`);
      }
    }
    return pieces.join("");
  }

  draw(ranked) {
    this.ranked = ranked;
    this.chosen = selection.valueOf("place");
    this.requests = new Set(selectedRequests("place").map((row) => row.reading?.place).filter(Boolean));
    const areas = ranked.filter(([place]) => place.rings);
    const outline = ([place, count]) => {
      place.outline ??= Object.assign(drawing("path", { d: this.path(place.rings) }, drawing("title")), { place });
      place.outline.firstChild.textContent = this.tip(place, count);
      // A country that is shaded hides the coast, and tells little.
      const isVast = place.kind === "country" || place.kind === "continent";
      place.outline.setAttribute("class", `${place.kind} ${this.stylesOf(place)}`);
      place.outline.style.fillOpacity = place.uncertain || isVast ? 0 : 0.05 + (0.13 * count) / areas[0][1];
      return place.outline;
    };
    fill(this.areas, areas.toSorted(([a], [b]) => b.radius - a.radius).map(outline));
    const course = ([place]) => {
      place.line ??= drawing("path", { d: this.path(place.course, data.fineStepsPerDegree) });
      place.line.setAttribute("class", this.stylesOf(place));
      return place.line;
    };
    fill(this.courses, ranked.filter(([place]) => place.course).map(course));
    this.move();
  }

  stylesOf(place) {
    return `${place.uncertain ? "uncertain" : ""} ${place === this.chosen ? "chosen" : ""}`;
  }

  tip(place, count) {
    const notes = [counted(count, "post"), place.uncertain && "uncertain", this.requests.has(place) && "help is asked for"];
    return `${fullName(place)}: ${notes.filter(Boolean).join(", ")}`;
  }

  move() {
    const { viewport } = this;
    const { width, height, scale, x, y } = viewport;
    const shift = [width / 2 + (this.origin[0] - x) * scale, height / 2 - (this.origin[1] - y) * scale];
    this.picture.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.ground.setAttribute("transform", `translate(${shift}) scale(${scale / 1e5})`);

    const most = Math.max(10, this.ranked.find(([place]) => !place.rings)?.[1] ?? 0);
    const listed = new Set(this.ranked.map(([place]) => place));
    const inView = [...this.ranked, ...[...this.requests].filter((place) => !listed.has(place)).map((place) => [place, 0])]
      .map(([place, count]) => {
        const radius = place.rings ? 0 : 3 + 14 * Math.sqrt(count / most);
        return { place, count, radius, name: place.name, pixel: viewport.pixelOf(place), style: place.rings ? "area" : "spot" };
      })
      .filter(({ pixel }) => viewport.holds(pixel, 20));
    const spots = inView.filter(({ radius }) => radius);
    const mark = ({ place, count }, tag, attributes) =>
      Object.assign(drawing(tag, attributes, drawing("title", {}, count ? this.tip(place, count) : fullName(place))), { place });
    const dot = (spot) => mark(spot, "circle", { class: `dot ${this.stylesOf(spot.place)}`, cx: spot.pixel[0], cy: spot.pixel[1], r: spot.radius });
    const flag = (spot) => mark(spot, "path", { class: "request", d: `M${spot.pixel[0]} ${spot.pixel[1] - 7}l7 12h-14z` });

    const taken = spots.slice(0, KEPT_CLEAR).map(({ pixel: [x, y], radius }) => [x - radius, y - radius, x + radius, y + radius]);
    const isFirst = ({ place }) => place === this.chosen || this.requests.has(place);
    const candidates = [...inView.filter(isFirst), ...inView.filter((it) => !isFirst(it)), ...this.landmarks()];
    const labels = labelsFor(candidates, viewport, [[0, 0, 230, 44], [0, height - 30, 120, height], ...taken]);
    const flags = spots.filter(({ place }) => this.requests.has(place)).map(flag);
    fill(this.marks, this.reach(), spots.map(dot), flags, labels, scaleBar(viewport));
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
