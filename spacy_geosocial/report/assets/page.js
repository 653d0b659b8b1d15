// Wiring the parts together.

const map = new PlaceMap(byId("map"));
const timeline = new Timeline(byId("timeline"));

function showSelection() {
  byId("posts").parentElement.scrollTop = 0; // first, since it would make the browser lay out a half-changed page
  const ranked = rankPlaces(selection.apartFrom("place"));
  const [place, before] = [selection.valueOf("place"), map.chosen];
  listClasses();
  listChoices();
  listPlaces(ranked);
  listSubEvents();
  listSelectedPosts();
  listRequests();
  timeline.draw();
  areaTable.draw();
  map.draw(ranked);
  if (place?.kind && place !== before) map.reveal(place);
}

function setZone(zone) {
  clock.set(zone);
  timeline.arrange();
  showHeader();
  showOverview();
  showGaps();
  byId("zone-name").textContent = zoneText(zone);
}

function startZones() {
  const zones = [
    ...new Set([
      data.timezone,
      "UTC",
      Intl.DateTimeFormat().resolvedOptions().timeZone,
      ...Intl.supportedValuesOf("timeZone"),
    ]),
  ];
  const select = byId("zone");
  fill(
    select,
    zones.map((zone) => new Option(zoneText(zone), zone)),
  );
  select.onchange = () => {
    setZone(select.value);
    selection.choose({ period: null });
  };
  try {
    setZone(data.timezone);
  } catch (error) {
    // The browser's list of zones may be older than ours.
    if (!(error instanceof RangeError)) throw error;
    select.firstChild.remove();
    setZone((select.value = "UTC"));
  }
}

byId("search").oninput = ({ target }) => selection.choose({ search: withWords(target.value) });
byId("zoom-in").onclick = () => map.viewport.zoom(2);
byId("zoom-out").onclick = () => map.viewport.zoom(0.5);
byId("main-area").onclick = () => map.viewport.show(data.box);
byId("whole-world").onclick = () => map.viewport.show(data.world);
byId("export-worklist").onclick = exportRequests;
byId("close-sources").onclick = () => byId("sources").close();
byId("sources").onclick = ({ target }) => target === byId("sources") && target.close();
addEventListener("beforeprint", () => (byId("urgent-unplaced").open = true));

startCorrections();
startZones();
areaTable.start();
selection.listeners.push(showSelection);
selection.reset();
document.body.ariaBusy = "false";
