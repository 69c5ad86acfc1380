// Package graph draws how records supersede, amend and resolve one another.
package graph

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"declog/index"
	"declog/index/record"
)

// A Graph is records and the relations between them.
type Graph struct {
	Nodes []*index.Record
	// Edges run from the later record to the one it acts on, once for each pair and type.
	Edges []index.Edge

	snapshot index.Snapshot
}

var forward = []record.RelationType{record.Supersedes, record.Amends, record.Resolves, record.FromRFC}

// Of returns the graph of every record, or with one given, of those connected to it.
func Of(s index.Snapshot, around *index.Record) Graph {
	g := Graph{Nodes: s.Records(), snapshot: s}
	if around != nil {
		reached := map[*index.Record]bool{around: true}
		for queue := []*index.Record{around}; len(queue) > 0; queue = queue[1:] {
			for _, edge := range s.Edges(queue[0]) {
				if !reached[edge.To] {
					reached[edge.To], queue = true, append(queue, edge.To)
				}
			}
		}
		g.Nodes = slices.DeleteFunc(g.Nodes, func(r *index.Record) bool { return !reached[r] })
	}
	for _, r := range g.Nodes {
		g.Edges = append(g.Edges, slices.DeleteFunc(s.Edges(r), func(e index.Edge) bool { return !slices.Contains(forward, e.Type) })...)
	}
	return g
}

// Related returns the graph without the records that have no relation.
func (g Graph) Related() Graph {
	related := map[*index.Record]bool{}
	for _, e := range g.Edges {
		related[e.From], related[e.To] = true, true
	}
	g.Nodes = slices.DeleteFunc(slices.Clone(g.Nodes), func(r *index.Record) bool { return !related[r] })
	return g
}

// names returns a name for each node that no other has, and that is safe in any graph language.
func (g Graph) names() map[*index.Record]string {
	names := make(map[*index.Record]string, len(g.Nodes))
	for i, r := range g.Nodes {
		names[r] = fmt.Sprint("n", i+1)
	}
	return names
}

type look struct{ fill, stroke, text string }

var looks = map[record.State]look{
	record.InForce: {"#dcf2e3", "#2b7a47", "#14351f"},
	record.Open:    {"#fdf0cf", "#a87708", "#473303"},
	record.Ended:   {"#ececec", "#8c8c8c", "#5f5f5f"},
	record.Unknown: {"#ffffff", "#8c8c8c", "#222222"},
}

var states = []record.State{record.InForce, record.Open, record.Ended, record.Unknown}

func caption(r *index.Record) string {
	words := strings.FieldsFunc(r.Label+": "+r.Title, func(c rune) bool { return unicode.IsSpace(c) || unicode.IsControl(c) })
	return strings.TrimSuffix(strings.Join(words, " "), ":")
}

func verb(e index.Edge) string {
	if e.Partial {
		return string(e.Type) + " in part"
	}
	return string(e.Type)
}

// Mermaid returns the graph as a Mermaid flowchart.
func (g Graph) Mermaid() string {
	var out strings.Builder
	names := g.names()
	class := func(state record.State) string { return "state_" + strings.ReplaceAll(string(state), "-", "_") }
	out.WriteString("flowchart LR\n")
	for _, r := range g.Nodes {
		fmt.Fprintf(&out, "  %s[\"%s\"]:::%s\n", names[r], mermaidText(caption(r)), class(g.snapshot.StateOf(r)))
	}
	for _, e := range g.Edges {
		arrow := "-.->"
		if e.Type == record.Supersedes && !e.Partial {
			arrow = "-->"
		}
		fmt.Fprintf(&out, "  %s %s|%s| %s\n", names[e.From], arrow, verb(e), names[e.To])
	}
	for _, state := range states {
		fmt.Fprintf(&out, "  classDef %s fill:%s,stroke:%s,color:%s\n", class(state), looks[state].fill, looks[state].stroke, looks[state].text)
	}
	return out.String()
}

// mermaidText writes as entity codes whatever Mermaid, or the HTML and markdown in its labels, could act on.
func mermaidText(text string) string {
	var out strings.Builder
	for i, r := range text {
		// Any line with "direction TB" in it is taken for that statement.
		directs := r == ' ' && strings.HasSuffix(text[:i], "direction")
		if directs || strings.ContainsRune("\"#&<>`*_[]{}|\\%$;~", r) || r == ':' && !strings.HasPrefix(text[i:], ": ") {
			fmt.Fprintf(&out, "#%d;", r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

var dotText = strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;")

// DOT returns the graph for Graphviz.
func (g Graph) DOT() string {
	var out strings.Builder
	names := g.names()
	out.WriteString("digraph decisions {\n  rankdir=LR\n  node [shape=box, style=\"rounded,filled\"]\n")
	for _, r := range g.Nodes {
		l := looks[g.snapshot.StateOf(r)]
		fmt.Fprintf(&out, "  %s [label=\"%s\", class=%q, fillcolor=%q, color=%q, fontcolor=%q]\n",
			names[r], dotText.Replace(caption(r)), g.snapshot.StateOf(r), l.fill, l.stroke, l.text)
	}
	for _, e := range g.Edges {
		style := "dashed"
		if e.Type == record.Supersedes && !e.Partial {
			style = "solid"
		}
		fmt.Fprintf(&out, "  %s -> %s [label=%q, style=%s]\n", names[e.From], names[e.To], verb(e), style)
	}
	return out.String() + "}\n"
}
