// The area, the period and the counts that head the page.

const FOREIGN_SHARE = 0.1; // of the posts, for the top of the page to warn of it

function areaText(area) {
  const box = area.split(",").map(Number);
  if (box.length !== 4 || box.some(Number.isNaN)) return area === "world" ? "No single area" : area;
  const side = (degrees, sides) => `${Math.abs(degrees)}°${sides[Number(degrees < 0)]}`;
  const sides = `${side(box[1], "NS")} to ${side(box[3], "NS")}, ${side(box[0], "EW")} to ${side(box[2], "EW")}`;
  const [chief] = rankPlaces(posts).find(([place]) => !place.isOutside && !place.uncertain) ?? [];
  return chief ? `Around ${chief.name} (${sides})` : sides;
}

function showHeader() {
  const [first, newest] = data.period ?? [];
  const day = (time) => dayText(clock.local(time), true);
  byId("area").textContent = data.area.map(areaText).join("; ") || "None";
  byId("period").textContent = data.period
    ? `${timeText(first, true)} to ${day(first) === day(newest) ? hourText(clock.local(newest)) : timeText(newest, true)}`
    : "The posts have no times";
  byId("newest").textContent = data.period ? timeText(newest, true) : "Unknown";
  const foreign = posts.filter(isForeign);
  byId("foreign-notice").hidden = foreign.length <= FOREIGN_SHARE * posts.length;
  fill(
    byId("foreign-notice"),
    linkButton(`${counted(foreign.length, "post")} (${Math.round((100 * foreign.length) / posts.length)}%)`, () =>
      openPosts("In other languages", foreign),
    ),
    " in other languages could not be classed or summarised. Requests for help among them may be missed.",
  );
  byId("total").textContent = `${figure(posts.length)} distinct, and ${counted(repostsOf(posts), "repost")}`;
}
