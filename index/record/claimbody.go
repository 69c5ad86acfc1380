package record

import (
	"slices"

	"declog/index/markdown"
)

// claimSection reads a section such as "## Forbids", with its subsections. blocks starts at its heading.
func (p *parser) claimSection(r *Record, f Field, blocks []markdown.Block) {
	text, level := p.doc.Text, p.doc.Headings[blocks[0].Heading].Level
	var claims, remarks []Claim
	for i := 1; i < len(blocks); i++ {
		b := blocks[i]
		if b.Kind == markdown.HeadingBlock && (p.doc.Headings[b.Heading].Level <= level || p.Key(p.doc.Headings[b.Heading].Text).IsClaim()) {
			break
		}
		for f.Value = b.Span; b.Depth > 0 && i+1 < len(blocks) && blocks[i+1].Depth > 0; i++ {
			f.Value.End = blocks[i+1].Span.End
		}
		f.Text, f.Lines.End = cleanValue(f.Value.In(text)), f.Value.End
		if b.Kind == markdown.Paragraph {
			for _, c := range parseClaims(text, f) {
				if b.Depth == 0 && c.Pattern == "" && c.Globs == nil && c.Except == nil {
					remarks = append(remarks, c)
				} else {
					claims = append(claims, c)
				}
			}
		} else if b.Kind != markdown.Rule && b.Kind != markdown.HTML && f.Key == ForbidsKey {
			remarks = append(remarks, Claim{Key: f.Key, Span: f.Value, Unclear: f.Text, Casual: b.Kind != markdown.Table})
		}
	}
	// Prose around the claims is passed over, unless it may be their scope, as "In the backend:" is.
	if i := slices.IndexFunc(remarks, func(c Claim) bool { return mayLimit(c.Unclear) }); i >= 0 {
		for j := range claims {
			if claims[j].Globs == nil || exceptWord().MatchString(remarks[i].Unclear) {
				claims[j].Unclear = remarks[i].Unclear
			}
		}
	}
	if claims == nil {
		claims = remarks[:min(len(remarks), 1)]
	}
	r.Fields, r.Claims = append(r.Fields, f), append(r.Claims, claims...)
}

// claimLine reads line n of the first block if it is a claim. Unlike other fields, one may stand under any heading.
func (p *parser) claimLine(r *Record, blocks []markdown.Block, n int) {
	text, line := p.doc.Text, blocks[0].Lines[n]
	name, value, ok := p.splitAtColon(line)
	if !ok || blocks[0].Quoted || !p.Key(name.In(text)).IsClaim() {
		return
	}
	f := Field{Key: p.Key(name.In(text)), Syntax: InLine, Name: name, Value: value}
	p.continueField(&f, blocks[0].Lines[n+1:], blocks)
	f.Text = cleanValue(f.Value.In(text))
	// Among the options that a record weighs, "Requires: `docker`" is prose whatever the record applies to.
	r.Claims = append(r.Claims, slices.DeleteFunc(parseClaims(text, f), func(c Claim) bool { return c.Key == RequiresKey && c.Globs == nil && c.Unclear == "" })...)
}
