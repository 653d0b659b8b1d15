// Times in the chosen zone. A "local" time counts seconds as if the zone's clocks showed UTC.

const HOUR = 3600;
const DAY = 24 * HOUR;
const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");

const clock = {
  set(zone) {
    this.format = new Intl.DateTimeFormat("en", { timeZone: zone, timeZoneName: "longOffset" });
    this.zone = zone;
    this.offsets = new Map();
    for (const post of posts) post.local = post.time === null ? null : this.local(post.time);
  },

  // Asking the browser is slow, so it is asked for each post only on a day when the clocks change.
  local(time) {
    const midnight = Math.floor(time / DAY) * DAY;
    const offset = this.offset(midnight);
    return time + (offset === this.offset(midnight + DAY) ? offset : this.offset(Math.floor(time / 60) * 60));
  },

  offset(time) {
    if (!this.offsets.has(time)) {
      const [, sign, hours, minutes] = this.format.format(time * 1000).match(/([-+−])(\d\d):(\d\d)/) ?? [, "+", 0, 0];
      this.offsets.set(time, (sign === "+" ? 1 : -1) * (hours * HOUR + minutes * 60));
    }
    return this.offsets.get(time);
  },
};

const zoneText = (zone) => zone.replaceAll("_", " ").replace(/^[-+]/, "UTC$&");
const isoOf = (local) => new Date(local * 1000).toISOString();
const hourText = (local) => isoOf(local).slice(11, 16);

function dayText(local, withYear = false) {
  const date = new Date(local * 1000);
  return `${date.getUTCDate()} ${MONTHS[date.getUTCMonth()]}${withYear || spansYears ? ` ${date.getUTCFullYear()}` : ""}`;
}

function timeText(time, withYear = false) {
  return time === null ? "no time" : `${dayText(clock.local(time), withYear)}, ${hourText(clock.local(time))}`;
}

// ISO 8601, with the zone's offset.
function stamp(time) {
  if (time === null) return "";
  const offset = clock.local(time) - time;
  return `${isoOf(time + offset).slice(0, 19)}${offset < 0 ? "-" : "+"}${hourText(Math.abs(offset))}`;
}

const spansYears = data.period !== null && data.period[1] - data.period[0] > 300 * DAY;
