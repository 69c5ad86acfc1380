// The graph's page. The log's text reaches the DOM only as text nodes and tooltips.
import type { Graph, LogRecord } from "../src/protocol";
import { summary } from "../src/text";
import { arrange, card, clusters, type Drawing } from "./layout";
import { follow, html, main, open } from "./page";
import { addZoomControls, fitWidth } from "./zoom";

const verbs = { supersedes: "supersedes", amends: "amends", resolves: "resolves", rfc: "decides" };
let drawn = "";
let latest: LogRecord[] = [];
let namesLogs = false;

function svg(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]): SVGElement {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, String(value));
  }
  element.append(...children);
  return element;
}

function drawCard(record: LogRecord): HTMLElement {
  const button = html(
    "button",
    `card ${record.state}`,
    html(
      "span",
      "head",
      html("span", "id", record.id),
      html("span", "status", record.standing?.split(", ").at(-1) ?? record.status),
    ),
    html("span", "title", record.title),
    ...(namesLogs ? [html("span", "log", html("bdi", "", record.log))] : []),
  );
  button.title = summary(record);
  Object.assign(button.style, { width: `${card.width}px`, height: `${card.height}px` });
  button.addEventListener("click", () => open(latest.find(({ address }) => address === record.address) ?? record));
  return button;
}

function drawArrow({ edge, points, caption }: Drawing["arrows"][number]): SVGElement {
  const line = points.map(({ x, y }) => `${x},${y}`).join(" ");
  return svg(
    "g",
    { class: edge.partial || edge.type === "amends" ? "arrow partial" : "arrow" },
    svg("polyline", { points: line, "marker-end": "url(#head)" }),
    svg(
      "text",
      { ...caption },
      edge.partial && edge.type !== "amends" ? `partly ${verbs[edge.type]}` : verbs[edge.type],
    ),
  );
}

function drawCluster(cluster: Graph): HTMLElement {
  const { width, height, cards, arrows } = arrange(cluster);
  const figure = html("div", "cluster", svg("svg", { width, height }, ...arrows.map(drawArrow)));
  for (const { record, left, top } of cards) {
    Object.assign(figure.appendChild(drawCard(record)).style, { left: `${left}px`, top: `${top}px` });
  }
  return figure;
}

function section(heading: string, className: string, figures: HTMLElement[]): HTMLElement[] {
  return figures.length > 0 ? [html("h2", "", heading), html("div", className, ...figures)] : [];
}

function draw(graph: Graph): Element[] {
  if (graph.nodes.length === 0) {
    return [html("p", "", "There are no records to draw.")];
  }
  namesLogs = new Set(graph.nodes.map(({ log }) => log)).size > 1;
  card.height = namesLogs ? 78 : 62;
  const parts = clusters(graph);
  const related = parts.filter((part) => part.edges.length > 0).sort((a, b) => b.nodes.length - a.nodes.length);
  const alone = parts.filter((part) => part.edges.length === 0).flatMap((part) => part.nodes);
  const head = { id: "head", refX: 8, refY: 4, markerWidth: 8, markerHeight: 8, orient: "auto" };
  return [
    svg("svg", { class: "definitions" }, svg("marker", head, svg("path", { d: "M0 0 8 4 0 8z" }))),
    ...section("Related records", "clusters", related.map(drawCluster)),
    ...section("Records with no relations", "cards", alone.map(drawCard)),
  ];
}

addZoomControls();
follow((graph: Graph, isNew) => {
  latest = graph.nodes;
  // Most edits only move records, and drawing again would lose the focus.
  const content = JSON.stringify(graph, (key, value: unknown) => (key === "range" ? undefined : value));
  if (content !== drawn) {
    drawn = content;
    main.replaceChildren(...draw(graph));
  }
  if (isNew) {
    fitWidth();
  }
});
