// Package golang is the part of the generated Go code that is the same for every game. Nothing
// imports it: gasctl gen copies its files into the game's package.
package golang
