package exact

import (
	"encoding/binary"

	"gasctl/sim/gas"
	"gasctl/sim/internal/hook"
)

// A Merger helps a Brancher to merge the outcomes of one world. The zero Merger belongs to no
// world, and never reaches a checkpoint.
type Merger struct {
	world       *gas.World
	checkpoints checkpoints
}

// NewMerger makes a new world fold the rolls of its formulas, and gives it checkpoints. Its rules
// stay the same.
func NewMerger(w *gas.World) *Merger {
	w.Hooks().Fold = func(l hook.Linker) hook.Folder { return newFormulaFolder(w, l) }
	return &Merger{world: w}
}

// ErrStopped ends a call at a checkpoint.
var ErrStopped = gas.Errorf(gas.Conflict, "", "the call was stopped at a checkpoint")

// OnCheckpoint has the world ask at each checkpoint whether to stop there. If so, Try or Advance
// ends with ErrStopped, and the world must be restored. A nil stop turns checkpoints off.
func (m *Merger) OnCheckpoint(rolls *Brancher, stop func() bool) {
	if m.world == nil {
		return
	}
	m.checkpoints.rolls, m.checkpoints.stop = rolls, stop
	if m.world.Hooks().Checkpoints = nil; stop != nil {
		m.world.Hooks().Checkpoints = &m.checkpoints
	}
}

// AppendCheckpointKey appends bytes that are equal for two outcomes at a checkpoint only if they
// have the same future. The origin is the key of the state in which the Brancher began. Each pool
// counts as having the amount that round gives.
func (m *Merger) AppendCheckpointKey(into []byte, origin string, round func(amount, maximum float64) float64) []byte {
	c := &m.checkpoints
	into = c.state.AppendKey(into, round)
	if len(c.triggers) == 0 {
		return into
	}
	// The world's key omits what follows a trigger in progress. That is the same for all outcomes
	// that reached the trigger from one state by the same rolls, so those stand in for it.
	into = append(binary.AppendUvarint(into, uint64(len(origin))), origin...)
	for _, roll := range c.rolls.forks[:c.triggers[len(c.triggers)-1]] {
		into = binary.AppendVarint(into, roll.taken)
	}
	return into
}

// checkpoints implements hook.Checkpoints.
type checkpoints struct {
	rolls    *Brancher
	stop     func() bool
	state    hook.State
	triggers []int // for each trigger in progress, how many rolls came before it
}

func (c *checkpoints) BeginTrigger() { c.triggers = append(c.triggers, c.rolls.next) }
func (c *checkpoints) EndTrigger()   { c.triggers = c.triggers[:len(c.triggers)-1] }

func (c *checkpoints) Reach(state hook.State) error {
	// Within a trigger, there is nothing to merge until the trigger itself has rolled.
	if n := len(c.triggers); n > 0 && c.rolls.next == c.triggers[n-1] {
		return nil
	}
	if c.state = state; c.stop() {
		return ErrStopped
	}
	return nil
}
