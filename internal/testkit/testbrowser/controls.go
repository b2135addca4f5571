package testbrowser

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/chromedp"
)

// CheckControls fails the test unless every visible control can be reached with the Tab key and,
// in Chromium, has an accessible name of its own.
func (t Tab) CheckControls() {
	t.tb.Helper()
	for _, fault := range t.controlFaults() {
		t.tb.Errorf("at %s: %s", t.Eval("location.hash"), fault)
	}
}

// unreachable lists the elements that take clicks, and that the Tab key skips.
const unreachable = `[...document.querySelectorAll('body *')].filter(node =>
	(node.onclick || node.matches('a, button, input, select, textarea, summary, [role=button]')) && node.checkVisibility() &&
	(node.tabIndex < 0 || node.matches('a:not([href])'))
).map(node => 'the keyboard cannot reach ' + node.outerHTML.slice(0, 100).replaceAll('\n', ' ') + '\n').join('')`

func (t Tab) controlFaults() []string {
	t.tb.Helper()
	faults := slices.Collect(strings.Lines(t.Eval(unreachable)))
	if tab, is := t.driver.(chromiumTab); is {
		tree, err := chromedp.Call(tab.ctx, accessibility.GetFullAXTree, accessibility.GetFullAXTreeParams{})
		t.must(err)
		faults = append(faults, nameFaults(tree.Nodes)...)
	}
	return faults
}

// nameFaults finds controls that have no name, or the name of another. Links may share a name if
// they have one address, and the summaries and headings of tables may if their sections have different names.
func nameFaults(nodes []*accessibility.Node) (faults []string) {
	byID := map[accessibility.NodeID]*accessibility.Node{}
	for _, node := range nodes {
		byID[node.NodeID] = node
	}
	addresses := map[string]string{} // by role and name
	for _, node := range nodes {
		role, name, address := textOf(node.Role), textOf(node.Name), ""
		if node.Ignored || !slices.Contains(controlRoles, role) {
			continue
		}
		for _, property := range node.Properties {
			if property.Name == accessibility.PropertyNameURL {
				address = textOf(property.Value)
			}
		}
		key := fmt.Sprintf("%s %q", role, name)
		parent := byID[node.ParentID]
		inSection := role == "DisclosureTriangle" || parent != nil && textOf(parent.Role) == "columnheader"
		for above := parent; above != nil && inSection; above = byID[above.ParentID] {
			if section := textOf(above.Name); section != "" {
				key += " in " + section
			}
		}
		switch other, seen := addresses[key]; {
		case strings.Trim(name, " ×+-−") == "":
			faults = append(faults, key+" has no name in words")
		case seen && (address == "" || address != other):
			faults = append(faults, key+" has the name of another")
		}
		addresses[key] = address
	}
	return faults
}

var controlRoles = []string{
	"link", "button", "checkbox", "radio", "switch", "textbox", "searchbox", "combobox", "listbox", "slider", "spinbutton", "DisclosureTriangle",
}

func textOf(value *accessibility.Value) (text string) {
	if value != nil {
		_ = json.Unmarshal(value.Value, &text) // any other type of value counts as no text
	}
	return text
}
