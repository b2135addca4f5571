package project

import "gasctl/internal/study"

// Call returns a copy of a call that is about this project.
func (p *Project) Call(call study.Call) *study.Call {
	call.Project, call.Game, call.Scenarios, call.Values = p, p.Game, p.Scenarios, p.Values
	call.Economy = p.Economy
	return &call
}
