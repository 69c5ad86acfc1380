package rules

import (
	"path"

	"declog/index/lazy"
	"declog/index/source"
)

var submodulePath = lazy.Regexp(`(?m)^[ \t]*path[ \t]*=[ \t]*"?([^"\r\n]*[^"\s])`)

// missingFolder returns the topmost folder of a missing path that is missing too, or "", and the folder above that.
func (p *pass) missingFolder(file string) (missing, present string) {
	for present = path.Dir(file); ; missing, present = present, path.Dir(present) {
		if exists, _ := p.Stat(present); exists {
			return missing, present
		}
	}
}

// notCheckedOut reports whether a missing path is in a submodule that is not checked out, or outside a
// sparse checkout. Whether it exists is then unknown.
func (p *pass) notCheckedOut(file string) bool {
	missing, present := p.missingFolder(file)
	if p.OutsideCheckout(file) || missing != "" && p.OutsideCheckout(missing) {
		return true
	}
	if exists, _ := p.Stat(".gitmodules"); !exists {
		return false
	}
	modules, _ := p.Text(".gitmodules")
	for _, m := range submodulePath().FindAllStringSubmatch(modules, -1) {
		if dir := path.Clean(m[1]); source.Holds(dir, file) && (!source.Holds(dir, present) || len(p.List(dir)) == 0) {
			return true
		}
	}
	return false
}
