"use strict";

const BIN_SECONDS = { minute: 60, "10 minutes": 600, hour: 3600, "6 hours": 21600, day: 86400, week: 604800, "4 weeks": 2419200, "52 weeks": 31449600 };
const MOST_BINS = 120;
const MOST_BINS_FOR_FEW_POSTS = 30;

const utc = (seconds) => new Date(seconds * 1000).toISOString().slice(0, 16).replace("T", " ");

class Timeline {
  // `times` are those of all the posts, in order.
  constructor(element, times, onChoose) {
    this.element = element;
    this.onChoose = onChoose;
    // A few stray dates must not squeeze the event into one bar, so the width suits the middle of the times.
    const span = times[Math.floor(0.99 * (times.length - 1) + 0.5)] - times[Math.floor(0.01 * times.length)];
    const most = Math.min(MOST_BINS, Math.max(MOST_BINS_FOR_FEW_POSTS, times.length / 4));
    const bins = Object.entries(BIN_SECONDS);
    [this.unit, this.seconds] = bins.find(([, seconds]) => span / seconds <= most) ?? bins.at(-1);
    this.all = this.count(times);
  }

  binOf(time) {
    return Math.floor(time / this.seconds) * this.seconds;
  }

  count(times) {
    const counts = new Map();
    for (const time of times) counts.set(this.binOf(time), (counts.get(this.binOf(time)) ?? 0) + 1);
    return counts;
  }

  async draw(times, name, chosenBin) {
    const bars = (counts, label, colour) => ({
      type: "bar",
      name: asLabel(label),
      x: [...counts.keys()].map(utc),
      y: [...counts.values()],
      customdata: [...counts.keys()],
      offset: 0,
      width: this.seconds * 920,
      marker: { color: [...counts.keys()].map((bin) => (bin === chosenBin && colour === COLOURS.spot ? "#1d2730" : colour)) },
      hovertemplate: "%{y} from %{x|%Y-%m-%d %H:%M}",
    });
    const first = !this.element.on;
    const layout = {
      barmode: "overlay",
      margin: { l: 48, r: 14, t: 4, b: 40 },
      xaxis: { type: "date" },
      yaxis: { fixedrange: true, tickformat: ",d", nticks: 4 },
      hovermode: "x",
      legend: { x: 1, xanchor: "right", y: 1, orientation: "h", itemclick: false, itemdoubleclick: false },
      font: { family: "system-ui, sans-serif", color: COLOURS.faint },
      uirevision: "kept",
    };
    const traces = [bars(this.all, "all posts", "#cfd6db"), bars(this.count(times), name, COLOURS.spot)];
    await Plotly.react(this.element, traces, layout, { displayModeBar: false, responsive: true, showTips: false });
    if (first) this.element.on("plotly_click", ({ points: [point] }) => this.onChoose(point.customdata));
  }
}
