package fight

// An obstacle is why a step that is off cooldown cannot be used.
type obstacle uint8

const (
	noObstacle obstacle = iota
	blockingTag
	noTarget
	falseCondition
	unpaidCost
	usedThisInstant
)
