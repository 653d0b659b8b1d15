// Naming on the map what there is room for.

const MOST_LABELS = 45;
const LINE_PIXELS = 14;
const MOST_TRIED = 400;

const ruler = Object.assign(new OffscreenCanvas(1, 1).getContext("2d"), { font: "12px system-ui, sans-serif" });

// A candidate has a `name`, a `pixel`, a `style`, and a `radius` if it stands beside a mark. The first has first pick.
// `taken` holds the boxes that no label may cover.
function labelsFor(candidates, viewport, taken) {
  const labels = [];
  for (const {
    name,
    pixel: [x, y],
    style,
    radius,
  } of candidates.slice(0, MOST_TRIED)) {
    if (labels.length === MOST_LABELS) break;
    const [width, gap, half] = [ruler.measureText(name).width, radius + 3, LINE_PIXELS / 2];
    const beside = [
      [x + gap, y],
      [x - gap - width, y],
      [x - width / 2, y - gap - half],
      [x - width / 2, y + gap + half],
    ];
    const starts = radius ? beside : [0, -1, 1].map((line) => [x - width / 2, y + 1.5 * line * LINE_PIXELS]);
    const isFree = ([left, top, right, bottom]) =>
      viewport.holds([left, top]) &&
      viewport.holds([right, bottom]) &&
      !taken.some((box) => box[0] < right && left < box[2] && box[1] < bottom && top < box[3]);
    const box = starts.map(([left, middle]) => [left, middle - half, left + width, middle + half]).find(isFree);
    if (!box) continue;
    taken.push(box);
    const [anchor, at] = box[0] > x ? ["start", box[0]] : box[2] < x ? ["end", box[2]] : ["middle", x];
    labels.push(drawing("text", { x: at, y: box[3] - 3, class: style, "text-anchor": anchor }, name));
  }
  return labels;
}

function scaleBar(viewport) {
  const most = 110 / viewport.pixelsPerKm;
  const power = 10 ** Math.floor(Math.log10(most));
  const km = power * [5, 2, 1].find((times) => times * power <= most);
  const bottom = viewport.height - 10;
  return [
    drawing("path", { class: "scale", d: `M10 ${bottom - 5}v5h${km * viewport.pixelsPerKm}v-5` }),
    drawing("text", { x: 14, y: bottom - 5 }, distanceText(km)),
  ];
}

function distanceText(km) {
  return km < 0.995
    ? `${figure(Math.max(10, Number((km * 1000).toPrecision(1))))} m`
    : `${figure(Number(km.toPrecision(2)))} km`;
}
