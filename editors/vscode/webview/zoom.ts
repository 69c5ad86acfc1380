// Zooming the page's content, by buttons or by Ctrl and the wheel.
import { html, main } from "./page";

const [least, most, step] = [0.2, 2, 1.2];
/** A graph opens no smaller than this, so that its titles can be read. */
const legible = 0.6;

let zoom = 1;
const level = button("100%", "Actual size", () => zoomTo(1));

function button(label: string, name: string, onClick: () => void): HTMLElement {
  const element = html("button", "", label);
  element.title = element.ariaLabel = name;
  element.addEventListener("click", onClick);
  return element;
}

function zoomTo(wanted: number): void {
  zoom = Math.min(Math.max(wanted, least), most);
  main.style.zoom = String(zoom);
  level.textContent = `${Math.round(100 * zoom)}%`;
}

/** The content wraps anew at each size, so the one that fits is found by trying. */
function shrinkUntil(fits: (page: HTMLElement) => boolean, limit: number): void {
  zoomTo(1);
  while (zoom > limit && !fits(document.documentElement)) {
    zoomTo(Math.max(zoom - 0.05, limit));
  }
}

const fitsWidth = (page: HTMLElement) => page.scrollWidth <= page.clientWidth;
const fitsWhole = (page: HTMLElement) => fitsWidth(page) && page.scrollHeight <= page.clientHeight;

export function fitWidth(): void {
  shrinkUntil(fitsWidth, legible);
}

export function addZoomControls(): void {
  const smaller = button("−", "Zoom out", () => zoomTo(zoom / step));
  const larger = button("+", "Zoom in", () => zoomTo(zoom * step));
  const fit = button("Fit", "Fit to the window", () => shrinkUntil(fitsWhole, least));
  document.body.append(html("nav", "zoom", smaller, level, larger, fit));
  const onWheel = (event: WheelEvent) => {
    if (event.ctrlKey || event.metaKey) {
      event.preventDefault();
      zoomTo(zoom * step ** (-event.deltaY / 100));
    }
  };
  window.addEventListener("wheel", onWheel, { passive: false });
}
