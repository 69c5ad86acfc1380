import { type EdgeLabel, Graph as Dagre, type GraphLabel, layout, type NodeLabel, type Point } from "@dagrejs/dagre";
import type { Edge, Graph, LogRecord } from "../src/protocol";

export const card = { width: 220, height: 62 };
const caption = { width: 84, height: 16, labelpos: "c" } as const;

export interface Drawing {
  width: number;
  height: number;
  cards: { record: LogRecord; left: number; top: number }[];
  arrows: { edge: Edge; points: Point[]; caption: Point }[];
}

/** Splits a graph into its connected parts, which can then wrap to the width of the page. */
export function clusters({ nodes, edges }: Graph): Graph[] {
  const clusterOf = new Map(nodes.map((node) => [node.address, { nodes: [node], edges: [] as Edge[] }]));
  for (const edge of edges) {
    const [kept, merged] = [clusterOf.get(edge.to), clusterOf.get(edge.from)];
    if (!kept || !merged) {
      continue;
    }
    if (kept !== merged) {
      kept.nodes.push(...merged.nodes);
      kept.edges.push(...merged.edges);
      merged.nodes.forEach((node) => clusterOf.set(node.address, kept));
    }
    kept.edges.push(edge);
  }
  return [...new Set(clusterOf.values())];
}

/** Places a cluster so that time runs from left to right, and each arrow points back. */
export function arrange({ nodes, edges }: Graph): Drawing {
  const dagre = new Dagre<GraphLabel, NodeLabel, EdgeLabel>({ multigraph: true });
  dagre.setGraph({ rankdir: "RL", nodesep: 14, ranksep: 36 });
  nodes.forEach((node) => dagre.setNode(node.address, { ...card }));
  edges.forEach((edge) => dagre.setEdge(edge.from, edge.to, { ...caption }, edge.type));
  layout(dagre);

  const { width = 0, height = 0 } = dagre.graph();
  return {
    width,
    height,
    cards: nodes.map((record) => {
      const { x = 0, y = 0 } = dagre.node(record.address);
      return { record, left: x - card.width / 2, top: y - card.height / 2 };
    }),
    arrows: edges.map((edge) => {
      const { points = [], x = 0, y = 0 } = dagre.edge(edge.from, edge.to, edge.type);
      return { edge, points, caption: { x, y } };
    }),
  };
}
