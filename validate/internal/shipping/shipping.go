// Package shipping decides which assets go into each bundle.
package shipping

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"gasctl/diag"
	"gasctl/loader"
	"gasctl/model"
	"gasctl/model/graph"
	"gasctl/schema"
	"gasctl/validate/internal/compile"
	"gasctl/validate/internal/index"
)

// A Shipment is the part of a game that goes into one bundle.
type Shipment struct {
	Game    *model.Game
	LeftOut []LeftOut        // by kind and name
	Errors  diag.Diagnostics // such as references to assets of other groups; if there are any, Game must not ship
}

// LeftOut is an asset that does not ship, because nothing that uses it does.
type LeftOut struct {
	Asset  *loader.Asset
	UsedBy *loader.Asset // one of its users
	At     index.Span    // where that user names it
}

// optionalKinds are the kinds whose assets are left out with their users.
var optionalKinds = []schema.Kind{schema.Tags, schema.Curves, schema.Magnitudes, schema.Effects, schema.Abilities, schema.Profiles}

// ForEachGroup makes the shipment of each group, or the one of a project without groups, with Compile or Outline.
func ForEachGroup(p *compile.Program, ship func(*compile.Program, compile.Group) Shipment) []Shipment {
	groups := compile.Groups(p.Project)
	if groups == nil {
		groups = []compile.Group{{}}
	}
	shipments := make([]Shipment, len(groups))
	var compiling sync.WaitGroup
	for i, group := range groups {
		compiling.Go(func() { shipments[i] = ship(p, group) })
	}
	compiling.Wait()
	return shipments
}

// Compile makes the shipment of a group, or with the zero Group, that of a project without groups.
func Compile(p *compile.Program, group compile.Group) Shipment {
	s := newSelection(p, group)
	leftOut := s.leaveOut()
	if group.Name == "" && len(leftOut) == 0 && !p.IsRevision() {
		return Shipment{Game: p.Game}
	}
	byPath := func(a, b LeftOut) int { return strings.Compare(a.Asset.Path(), b.Asset.Path()) }
	var report diag.List
	game := p.Subset(group, leftOut, &report)
	return Shipment{game, slices.SortedFunc(maps.Values(s.candidates), byPath), errorsIn(&report)}
}

func errorsIn(report *diag.List) diag.Diagnostics {
	return slices.DeleteFunc(report.Sorted(), func(d diag.Diagnostic) bool { return d.Severity != diag.Error })
}

// ships is false for the kinds that are only for studies. They neither keep an asset nor leave it out.
func ships(kind schema.Kind) bool { return !kind.IsForStudies() }

type selection struct {
	*compile.Program
	group      compile.Group
	excluded   map[*index.Definition]bool // by an `only`
	candidates map[*index.Definition]LeftOut
}

func newSelection(p *compile.Program, group compile.Group) *selection {
	s := &selection{Program: p, group: group, excluded: map[*index.Definition]bool{}, candidates: map[*index.Definition]LeftOut{}}
	for _, kind := range schema.Kinds {
		included := group.Assets(p.Project, kind)
		for _, d := range p.Definitions[kind] {
			if len(included) > 0 && included[0].Name == d.Name {
				included = included[1:]
			} else {
				s.excluded[d] = true
			}
		}
	}
	return s
}

// inGroup reports whether the group gets an asset. It returns false for nil and for the settings.
func (s *selection) inGroup(d *index.Definition) bool {
	return d != nil && d != s.Settings && ships(d.Kind) && !s.excluded[d]
}

// leaveOut returns the group's assets that do not ship. It removes all others from s.candidates.
//
// The candidates are the assets that something unshipped uses, directly or through other
// candidates. Everything else in the group ships, and keeps the candidates that it uses.
func (s *selection) leaveOut() map[*index.Definition]bool {
	graph.Reachable(s.directCandidates(), s.addCandidatesOf)
	if len(s.candidates) == 0 {
		return nil
	}
	roots := s.Where(func(d *index.Definition) bool {
		return d == s.Settings || s.inGroup(d) && (s.candidates[d].Asset == nil || d.Get("always_ship").BoolOr(false))
	})
	for _, kept := range graph.Reachable(roots, s.shippedUses) {
		delete(s.candidates, kept)
	}
	leftOut := map[*index.Definition]bool{}
	for d := range s.candidates {
		leftOut[d] = true
	}
	return leftOut
}

// directCandidates finds what is used by disabled assets and rows, and by the assets and columns of other groups.
func (s *selection) directCandidates() (found []*index.Definition) {
	mentionedBy := func(user *loader.Asset) mentionFinder {
		return func(kind schema.Kind, name string, pos diag.Pos) {
			found = s.addCandidate(found, s.Lookup(kind, name), user, index.SpanOf(pos, name))
		}
	}
	for _, d := range s.Definitions[schema.Tables] {
		if t := s.Project.Tables[d.Name]; t != nil {
			mentionedBy(d.Asset).rows(t)
		}
	}
	for _, t := range s.Project.DisabledTables() {
		mentionedBy(compile.Inactive(s.Project, schema.Tables, t.Name)).rows(t)
	}
	for _, kind := range slices.DeleteFunc(slices.Clone(schema.Kinds), func(kind schema.Kind) bool { return !ships(kind) }) {
		for _, user := range s.Project.Inactive[kind] {
			if user.Disabled || !s.group.Includes(user.Value.Get("only")) {
				findMentions(s.Project, user, mentionedBy(user))
			}
		}
		for _, d := range s.Definitions[kind] {
			for _, row := range d.Joined {
				if row.Disabled {
					findMentions(s.Project, row, mentionedBy(d.Asset))
				}
			}
			// All columns of a table count. Those that ship will keep what they use.
			if kind == schema.Tables || kind != schema.Tags && !s.inGroup(d) {
				found = append(found, s.addCandidatesOf(d)...)
			}
		}
	}
	return found
}

// addCandidatesOf makes candidates of all that an asset uses, and returns the new ones.
func (s *selection) addCandidatesOf(user *index.Definition) (added []*index.Definition) {
	for _, r := range user.References {
		if r.Role != index.Check {
			added = s.addCandidate(added, s.At(r.To), user.Asset, r.Span)
		}
	}
	return added
}

func (s *selection) addCandidate(added []*index.Definition, used *index.Definition, user *loader.Asset, at index.Span) []*index.Definition {
	if used == nil || !slices.Contains(optionalKinds, used.Kind) || !s.inGroup(used) || s.candidates[used].Asset != nil {
		return added
	}
	s.candidates[used] = LeftOut{used.Asset, user, at}
	return append(added, used)
}

func (s *selection) shippedUses(d *index.Definition) []*index.Definition {
	return s.UsedBy(d, func(r *index.Reference) bool {
		return r.Role == index.Field || r.Role == index.Cell && (s.group.Name == "" || slices.Contains(r.Groups, s.group.Name))
	})
}
