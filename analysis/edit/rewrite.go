package edit

// Rewrite gives a file a whole new text, even if it has conflict markers. It is for finishing a merge.
func (d *Draft) Rewrite(file, text string) {
	f := d.open(file)
	f.text, f.Edits, f.doc = text, Between(file, f.Before, text).Edits, nil
	f.steps++
}
