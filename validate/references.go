package validate

import (
	"gasctl/diag"
	"gasctl/loader"
)

// References calls visit for each place where an asset names another, with the position of the value
// that does so. The user is nil for the project's settings.
func (r *Result) References(visit func(user, used *loader.Asset, at diag.Pos)) {
	if r.program == nil {
		return
	}
	for _, reference := range r.program.Settings.References {
		visit(nil, r.program.At(reference.To).Asset, reference.Pos)
	}
	for _, user := range r.program.Assets() {
		for _, reference := range user.References {
			visit(user.Asset, r.program.At(reference.To).Asset, reference.Pos)
		}
	}
}
