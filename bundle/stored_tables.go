package bundle

import (
	"gasctl/model"
	"gasctl/table"
)

// StoredTables returns all the tables that a game's bundle would hold, without encoding it. They share the game's columns.
func StoredTables(game *model.Game) table.Set { return tablesOf(game) }

// UsesAdditions reports whether a game needs more built-in tables or columns than format 1 has.
func UsesAdditions(game *model.Game) bool { return len(layoutOf(game)) > len(format1Layout()) }
