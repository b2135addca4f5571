package project

import (
	"fmt"

	"gasctl/diag"
)

// Unreadable returns an error that names the first source file or folder that could not be opened, or nil.
func (f *Folder) Unreadable() error {
	for _, d := range f.found {
		switch {
		case d.Code != diag.Unreadable || d.Severity != diag.Error:
		case d.Help != "":
			return fmt.Errorf("%s: %s; %s", d.Pos, d.Message, d.Help)
		default:
			return fmt.Errorf("%s: %s", d.Pos, d.Message)
		}
	}
	return nil
}
