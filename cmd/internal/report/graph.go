package report

import (
	"fmt"

	"declog/analysis/graph"
	"declog/index"
)

// A Graph is a graph for a program to read.
type Graph struct {
	Version int    `json:"version"`
	Nodes   []Node `json:"nodes"`
	Edges   []Edge `json:"edges"`
}

// A Node is a record, with the key that edges name it by: its id, and its place too if another record has that id.
type Node struct {
	Key string `json:"key"`
	Record
}

// An Edge is a relation, from the later record to the one it acts on.
type Edge struct {
	From    string `json:"from"`
	To      string `json:"to"`
	Type    string `json:"type"`
	Partial bool   `json:"partial"`
}

// NewGraph describes a graph.
func NewGraph(s index.Snapshot, g graph.Graph) Graph {
	out := Graph{Version: version, Nodes: []Node{}, Edges: []Edge{}}
	uses, keys := map[string]int{}, map[*index.Record]string{}
	for _, r := range g.Nodes {
		uses[r.Label]++
	}
	for i, r := range NewList(s, g.Nodes).Records {
		key := r.ID
		if uses[key] > 1 {
			key = fmt.Sprintf("%s@%s:%d", r.ID, r.Path, r.Line)
		}
		out.Nodes, keys[g.Nodes[i]] = append(out.Nodes, Node{key, r}), key
	}
	for _, e := range g.Edges {
		out.Edges = append(out.Edges, Edge{keys[e.From], keys[e.To], string(e.Type), e.Partial})
	}
	return out
}
