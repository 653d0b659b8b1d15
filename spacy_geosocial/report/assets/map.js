"use strict";

// The map is a plain Plotly chart in Mercator units. Plotly's own map types fetch their outlines or need WebGL.
const COLOURS = { spot: "#c2410c", area: "214,150,20", areaInk: "#7d5600", sea: "#d7e6f0", land: "#f7f7f4", faint: "#5b6872" };
const STREET_NAMES_DEGREES = 0.6; // the widest view in which streets are named

const mercator = (lat) => (Math.asinh(Math.tan((Math.max(-85, Math.min(85, lat)) * Math.PI) / 180)) * 180) / Math.PI;
// Plotly reads tags and entities in its labels.
const asLabel = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

// By the number of times that a ray from the point crosses the outline.
function holds({ x, y }, pointX, pointY) {
  const crosses = (_, at) =>
    at > 0 && x[at] !== null && x[at - 1] !== null && y[at] > pointY !== y[at - 1] > pointY &&
    pointX < x[at] + ((x[at - 1] - x[at]) * (pointY - y[at])) / (y[at - 1] - y[at]);
  return x.filter(crosses).length % 2 === 1;
}

class PlaceMap {
  constructor(element, data, onChoose) {
    this.element = element;
    this.data = data;
    this.onChoose = onChoose;
    this.shapes = new Map(data.places.filter((place) => place.rings).map((place) => [place, this.path(place.rings)]));
    const line = { mode: "lines", hoverinfo: "skip" };
    this.base = [
      { ...this.path(data.base.land), ...line, fill: "toself", fillcolor: COLOURS.land, line: { color: "#98a3ab", width: 0.8 } },
      { ...this.path(data.base.borders), ...line, line: { color: "#cfcbc0", width: 0.6 } },
    ];
    if (data.streets) {
      const drawn = (name, color, width) => ({ ...this.path(data.streets[name], data.streets), ...line, name: `${name} streets`, line: { color, width } });
      this.base.push(drawn("side", "#d4d2c9", 0.8), drawn("main", "#b3afa2", 1.5));
    }
    this.layout = {
      xaxis: { visible: false, range: [data.box[0], data.box[2]] },
      yaxis: { visible: false, range: [mercator(data.box[1]), mercator(data.box[3])], scaleanchor: "x" },
      margin: { l: 0, r: 0, t: 0, b: 0 },
      plot_bgcolor: COLOURS.sea,
      dragmode: "pan",
      hovermode: "closest",
      showlegend: false,
      font: { family: "system-ui, sans-serif" },
    };
  }

  path(rings, { stepsPerDegree } = this.data) {
    const x = [], y = [];
    for (const steps of rings) {
      for (let index = 0, lon = 0, lat = 0; index < steps.length; index += 2) {
        x.push((lon += steps[index]) / stepsPerDegree);
        y.push(mercator((lat += steps[index + 1]) / stepsPerDegree));
      }
      x.push(null);
      y.push(null);
    }
    return { x, y };
  }

  // `ranked` holds [place, count], the most mentioned first.
  async draw(ranked, chosen) {
    const most = ranked.length ? ranked[0][1] : 1;
    const hover = ([place, count]) =>
      `<b>${asLabel(place.name)}</b> ${asLabel(place.within)}<br>${counted(count, "post")}${place.uncertain ? ", uncertain" : ""}`;
    const width = (place) => this.extent(place)[2] - this.extent(place)[0];
    const areas = ranked.filter(([place]) => place.rings).sort(([a], [b]) => width(b) - width(a));
    const spots = ranked.filter(([place]) => !place.rings);
    const size = (count) => 7 + 33 * Math.sqrt(count / Math.max(spots[0][1], 10));
    const areaTraces = areas.map(([place, count]) => ({
      ...this.shapes.get(place),
      meta: place.id,
      name: "",
      mode: "lines",
      fill: "toself",
      fillcolor: `rgba(${COLOURS.area},${place.uncertain ? 0.01 : 0.03 + (0.15 * count) / most})`,
      // A continent's outline is too coarse to lie along the coasts of a close view.
      line: { color: `rgb(${COLOURS.area})`, width: place === chosen ? 3 : place.kind === "continent" ? 0 : 0.9, dash: place.uncertain ? "dot" : "solid" },
      hoveron: "fills",
      hoverinfo: "text",
      text: hover([place, count]),
    }));
    const courses = (places, color, width) => ({
      ...this.path(places.flatMap((place) => place.course ?? []), this.data.streets ?? this.data),
      mode: "lines",
      hoverinfo: "skip",
      line: { color, width },
    });
    const named = spots.map(([place]) => place);
    const courseTraces = this.data.streets
      ? [courses(named, "rgba(194,65,12,0.3)", 2), courses(named.filter((place) => place === chosen), COLOURS.spot, 3)]
      : [];
    const spotTrace = {
      x: spots.map(([place]) => place.lon),
      y: spots.map(([place]) => mercator(place.lat)),
      customdata: spots.map(([place]) => place.id),
      text: spots.map(hover),
      mode: "markers",
      hoverinfo: "text",
      marker: {
        size: spots.map(([, count]) => size(count)),
        color: spots.map(([place]) => (place.uncertain ? "rgba(255,255,255,0.5)" : "rgba(194,65,12,0.65)")),
        opacity: 1,
        line: {
          color: spots.map(([place]) => (place === chosen ? "#1d2730" : place.uncertain ? COLOURS.spot : "#fff")),
          width: spots.map(([place]) => (place === chosen ? 3 : 1.3)),
        },
      },
    };
    this.labels = [
      ...ranked.map(([place, count]) => ({
        ...place,
        shape: this.shapes.get(place),
        offset: place.rings ? null : size(count) / 2,
        colour: place.rings ? COLOURS.areaInk : "#1d2730",
      })),
      ...this.data.base.towns.map(([name, lon, lat]) => ({ name: `· ${name}`, lon, lat, offset: -4, colour: "#8a949c" })),
      ...(this.data.streets?.names ?? []).map(([name, lon, lat]) => ({ name, lon, lat, offset: -4, colour: "#8a949c", closeUp: true })),
    ];
    const first = !this.element.on;
    const config = { scrollZoom: true, displayModeBar: false, responsive: true, doubleClick: false, showTips: false };
    await Plotly.react(this.element, [...this.base, ...areaTraces, ...courseTraces, spotTrace], this.layout, config);
    if (first) {
      this.element.on("plotly_click", ({ points: [point] }) => this.onChoose(point.customdata ?? point.data.meta));
      this.element.on("plotly_relayout", (change) => "annotations" in change || this.label());
    }
    await this.label();
  }

  // Names what there is room for in this view, the most mentioned first.
  label() {
    const { clientWidth: width, clientHeight: height } = this.element;
    const [west, east] = this.element.layout.xaxis.range, [south, north] = this.element.layout.yaxis.range;
    const taken = [], annotations = [];
    for (const { name, offset, colour, shape, closeUp, ...point } of this.labels) {
      if (closeUp && east - west > STREET_NAMES_DEGREES) continue;
      let [lon, up] = [point.lon, mercator(point.lat)];
      // An area whose own point is out of view is named at the top of the view, if it is there.
      if (shape && (lon < west || lon > east || up < south || up > north)) {
        const spots = [0.95, 0.9, 0.85].map((share) => [(west + east) / 2, south + share * (north - south)]);
        const free = ([, y]) => !annotations.some((label) => label.y === y);
        [lon, up] = spots.find((spot) => free(spot) && holds(shape, ...spot)) ?? [lon, up];
      }
      const x = ((lon - west) / (east - west)) * width, y = ((up - south) / (north - south)) * height;
      if (x < 0 || x > width || y < 8 || y > height - 8 || annotations.length >= 45) continue;
      const length = 7 * name.length + 4;
      const sides = shape ? [[-length / 2, "center", 0]] : [[offset, "left", offset], [-offset - length, "right", -offset]];
      for (const [from, xanchor, xshift] of offset < 0 ? sides.slice(0, 1) : sides) {
        const [left, right] = [x + from, x + from + length];
        if (left < 0 || right > width || taken.some(([a, b, row]) => a < right && left < b && Math.abs(row - y) < 15)) continue;
        taken.push([left, right, y]);
        const text = shape ? `<i>${asLabel(name)}</i>` : asLabel(name);
        const font = { size: 12, color: colour, shadow: "0 0 3px #fff, 0 0 3px #fff" };
        annotations.push({ x: lon, y: up, text, xanchor, xshift, showarrow: false, font });
        break;
      }
    }
    return Plotly.relayout(this.element, { annotations });
  }

  // West, south, east and north, in the chart's units.
  extent(place) {
    const half = place.isLocal ? 0.02 : 1;
    if (!place.rings) return [place.lon - half, mercator(place.lat) - half, place.lon + half, mercator(place.lat) + half];
    // The longest ring is the mainland; islands across the 180th meridian would stretch the view over the world.
    place.extent ??= (({ x, y }) => {
      const [xs, ys] = [x, y].map((values) => values.slice(0, -1).sort((a, b) => a - b));
      return [xs[0], ys[0], xs.at(-1), ys.at(-1)];
    })(this.path([place.rings.reduce((longest, ring) => (ring.length > longest.length ? ring : longest))]));
    return place.extent;
  }

  show([west, south, east, north]) {
    // Both ranges are widened to the chart's shape here: left to itself, Plotly may crop one.
    const shape = this.element.clientWidth / this.element.clientHeight;
    const half = Math.max(east - west, (north - south) * shape) / 2;
    const [x, y] = [(west + east) / 2, (south + north) / 2];
    return Plotly.relayout(this.element, { "xaxis.range": [x - half, x + half], "yaxis.range": [y - half / shape, y + half / shape] });
  }

  showBox([west, south, east, north]) {
    return this.show([west, mercator(south), east, mercator(north)]);
  }

  // Moves only if the place is out of view.
  reveal(place) {
    const [west, east] = this.element.layout.xaxis.range, [south, north] = this.element.layout.yaxis.range;
    const [left, bottom, right, top] = place.rings ? this.extent(place) : [place.lon, mercator(place.lat), place.lon, mercator(place.lat)];
    if (right < west || left > east || top < south || bottom > north) return this.show(this.extent(place));
  }

  zoom(factor) {
    const [[west, east], [south, north]] = [this.element.layout.xaxis.range, this.element.layout.yaxis.range];
    const [dx, dy] = [((east - west) * (1 - factor)) / 2, ((north - south) * (1 - factor)) / 2];
    return this.show([west + dx, south + dy, east - dx, north - dy]);
  }
}
