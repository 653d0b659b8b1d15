// Posts over time, in bars that choose a period.

const BIN_SECONDS = {
  minute: 60,
  "10 minutes": 600,
  hour: HOUR,
  "3 hours": 3 * HOUR,
  "6 hours": 6 * HOUR,
  day: DAY,
  week: 7 * DAY,
  "4 weeks": 28 * DAY,
  "52 weeks": 364 * DAY,
};
const FIRST_MONDAY = 4 * DAY;
const BAR_PIXELS = 9;
const FEWEST_BARS = 30;
const TICK_PIXELS = 70;

class Timeline {
  constructor(element) {
    this.element = element;
    element.onkeydown = (event) => this.key(event);
    addEventListener("resize", () => {
      if (Math.abs(element.clientWidth - this.width) < TICK_PIXELS) return;
      this.arrange();
      this.draw();
    });
  }

  // For the page's time zone and width.
  arrange() {
    const times = Float64Array.from(
      posts.filter((post) => post.time !== null),
      (post) => post.local,
    ).sort();
    this.bins = [];
    this.width = this.element.clientWidth;
    if (!times.length) return;
    // A few stray dates must not squeeze the event into one bar: they share the bar at either end.
    const [low, high] = [times[Math.floor(0.01 * times.length)], times[Math.ceil(0.99 * (times.length - 1))]];
    const [first, last] = [
      times.find((time) => time >= low - (high - low) / 2),
      times.findLast((time) => time <= high + (high - low)),
    ];
    const most = Math.min(this.width / BAR_PIXELS, Math.max(FEWEST_BARS, times.length / 4));
    const sizes = Object.entries(BIN_SECONDS);
    [this.unit, this.seconds] = sizes.find(([, seconds]) => (last - first) / seconds <= most) ?? sizes.at(-1);
    this.start = Math.floor((first - FIRST_MONDAY) / this.seconds) * this.seconds + FIRST_MONDAY;
    for (let from = this.start; from <= last; from += this.seconds) this.bins.push({ from, to: from + this.seconds });
    if (times[0] < this.start) this.bins[0].from = -Infinity;
    if (times.at(-1) >= this.bins.at(-1).to) this.bins.at(-1).to = Infinity;
  }

  binOf(local) {
    return Math.max(0, Math.min(this.bins.length - 1, Math.floor((local - this.start) / this.seconds)));
  }

  periodText(from, to) {
    const text = (local) => (this.seconds >= DAY ? dayText(local) : `${dayText(local)}, ${hourText(local)}`);
    if (from === -Infinity) return to === Infinity ? "Any time" : `Before ${text(to)}`;
    if (to === Infinity) return `From ${text(from)}`;
    if (from % DAY === 0 && to % DAY === 0)
      return to - from === DAY ? dayText(from) : `${dayText(from)} to ${dayText(to - DAY)}`;
    return `${text(from)} to ${dayText(from) === dayText(to - 1) ? hourText(to) : text(to)}`;
  }

  // With Shift, the period grows to take the bar in.
  choose(bin, extend) {
    const chosen = extend && selection.choices.period?.from !== undefined ? selection.choices.period : bin;
    const [from, to] = [Math.min(bin.from, chosen.from), Math.max(bin.to, chosen.to)];
    const holds = (post) => post.time !== null && post.local >= from && post.local < to;
    selection.toggle("period", { value: `${from} ${to}`, label: this.periodText(from, to), from, to, holds });
  }

  draw() {
    byId("timeline-title").textContent = this.bins.length
      ? `Posts per ${this.unit}`
      : "No timeline: the posts have no times";
    byId("timeline-key").hidden = !this.bins.length;
    if (!this.bins.length) return;
    for (const bin of this.bins) bin.count = bin.reposts = 0;
    for (const post of selection.apartFrom("period")) {
      if (post.time === null) continue;
      const bin = this.bins[this.binOf(post.local)];
      bin.count++;
      bin.reposts += post.reposts;
    }
    const most = Math.max(1, ...this.bins.map((bin) => bin.count));
    const period = selection.choices.period;
    const isChosen = (bin) => bin.from < period?.to && period?.from < bin.to;
    const current =
      this.bins.find((bin) => bin === document.activeElement.key) ?? this.bins.find(isChosen) ?? this.bins[0];
    const perDay = Math.max(1, DAY / this.seconds);
    const room = Math.ceil((TICK_PIXELS * this.bins.length) / this.width);
    const every =
      [1, 2, 3, 4, 6, 12, 30].find((step) => step >= room && perDay % step === 0) ?? Math.ceil(room / perDay) * perDay;
    const bar = (bin, at) => {
      const start = this.start + at * this.seconds;
      const title = `${this.periodText(bin.from, bin.to)}: ${counted(bin.count, "post")}, ${counted(bin.reposts, "repost")}`;
      const column = element("span", { className: "column" });
      column.style.height = bin.count ? `max(2px, ${(100 * bin.count) / most}%)` : 0;
      const isTick = Math.floor(start / this.seconds) % every === 0 && at < this.bins.length - room / 2;
      return element(
        "button",
        {
          key: bin,
          title,
          ariaLabel: title,
          ariaPressed: isChosen(bin),
          tabIndex: bin === current ? 0 : -1,
          onclick: (event) => this.choose(bin, event.shiftKey),
        },
        column,
        isTick && element("span", { className: "tick" }, start % DAY ? hourText(start) : dayText(start)),
      );
    };
    this.element.dataset.most = counted(most, "post");
    this.element.classList.toggle("narrowed", this.bins.some(isChosen));
    fill(this.element, this.bins.map(bar));
  }

  key(event) {
    const { target, key } = event;
    const { firstChild, lastChild } = this.element;
    const next = {
      ArrowLeft: target.previousSibling,
      ArrowRight: target.nextSibling,
      Home: firstChild,
      End: lastChild,
    }[key];
    if (key === "Enter" || key === " ") this.choose(target.key, event.shiftKey);
    else if (next) {
      [target.tabIndex, next.tabIndex] = [-1, 0];
      next.focus();
    } else return;
    event.preventDefault();
  }
}
