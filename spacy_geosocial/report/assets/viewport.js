// Which part of the world an element shows, and moving it by pointer and keyboard. Units are Mercator degrees.

const DRAG_PIXELS = 5;
const ZOOMS = [0.7, 400_000]; // pixels per degree

const mercator = (lat) => (Math.asinh(Math.tan((Math.max(-85, Math.min(85, lat)) * Math.PI) / 180)) * 180) / Math.PI;

class Viewport {
  constructor(element, box, onMove) {
    Object.assign(this, { element, onMove, box, pointers: new Map() });
    this.measure();
    new ResizeObserver(() => element.clientWidth && this.measure() && this.changed()).observe(element);
    element.onpointerdown = (event) => this.press(event);
    addEventListener("pointermove", (event) => this.drag(event));
    for (const type of ["pointerup", "pointercancel"])
      addEventListener(type, (event) => this.pointers.delete(event.pointerId));
    element.ondblclick = (event) => this.zoom(2, this.pointOf(event));
    element.onkeydown = (event) => this.key(event);
    // The wheel alone scrolls the page. A pinch on a touchpad comes as Ctrl with the wheel.
    element.addEventListener("wheel", (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      this.zoom(2 ** Math.max(-1, Math.min(1, -event.deltaY / 100)), this.pointOf(event));
    });
  }

  // Whether the size has changed. A box that is shown stays in view until the reader moves the map.
  measure() {
    const { clientWidth: width, clientHeight: height } = this.element;
    if (width === this.width && height === this.height) return false;
    Object.assign(this, { width, height });
    if (this.box) this.fit();
    return true;
  }

  fit() {
    const [west, south, east, north] = this.box;
    const [bottom, top] = [mercator(south), mercator(north)];
    [this.x, this.y] = [(west + east) / 2, (bottom + top) / 2];
    this.scale = Math.min(this.width / (east - west), this.height / (top - bottom), ZOOMS[1]);
  }

  show(box) {
    this.box = box;
    this.fit();
    this.changed();
  }

  pixelOf({ lon, lat }) {
    return [this.width / 2 + (lon - this.x) * this.scale, this.height / 2 - (mercator(lat) - this.y) * this.scale];
  }

  holds([left, top], margin = 0) {
    return left >= -margin && left <= this.width + margin && top >= -margin && top <= this.height + margin;
  }

  get pixelsPerKm() {
    return (this.scale * Math.cosh((this.y * Math.PI) / 180)) / 111.2;
  }

  pan(right, down) {
    [this.x, this.y] = [this.x - right / this.scale, this.y + down / this.scale];
    this.box = null;
    this.changed();
  }

  zoom(factor, [left, top] = [this.width / 2, this.height / 2]) {
    const before = this.scale;
    this.scale = Math.max(ZOOMS[0], Math.min(ZOOMS[1], before * factor));
    const growth = this.scale / before - 1;
    this.pan((this.width / 2 - left) * growth, (this.height / 2 - top) * growth);
  }

  changed() {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(this.onMove);
  }

  pointOf({ clientX, clientY }) {
    const { left, top } = this.element.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  press(event) {
    if (event.button === 0) this.pointers.set(event.pointerId, this.pointOf(event));
    this.wasDragged = false;
  }

  drag(event) {
    if (!this.pointers.has(event.pointerId)) return;
    const [from, to] = [this.pointers.get(event.pointerId), this.pointOf(event)];
    const gap = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
    if (!(this.wasDragged ||= gap(from, to) > DRAG_PIXELS)) return;
    const [, other] = [...this.pointers].find(([id]) => id !== event.pointerId) ?? [];
    if (other) this.zoom(gap(to, other) / (gap(from, other) || 1), other);
    this.pan((to[0] - from[0]) / this.pointers.size, (to[1] - from[1]) / this.pointers.size);
    this.pointers.set(event.pointerId, to);
  }

  key(event) {
    const step = { ArrowLeft: [80, 0], ArrowRight: [-80, 0], ArrowUp: [0, 80], ArrowDown: [0, -80] }[event.key];
    const factor = { "+": 2, "=": 2, "-": 0.5 }[event.key];
    if ((!step && !factor) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    if (step) this.pan(...step);
    else this.zoom(factor);
  }
}
