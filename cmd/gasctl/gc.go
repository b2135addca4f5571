package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// minGarbage is how many bytes may be allocated between two collections, however small the heap is.
const minGarbage = 64 << 20

// paceGC lets the heap grow between two collections by three quarters of the part that has pointers, and not
// by its whole size. A collection only takes time for that part, and most of a large project is texts and numbers.
// A small project is done before the first one. The variable GOGC switches this off.
func paceGC() {
	if os.Getenv("GOGC") != "" {
		return
	}
	const smallestHeap = 4 << 20 // the runtime takes any smaller heap to be this large
	sizes := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}}
	metrics.Read(sizes)
	live, withPointers := sizes[0].Value.Uint64(), sizes[1].Value.Uint64()
	debug.SetGCPercent(int(100 * max(minGarbage, min(withPointers, live)*3/4) / max(live, smallestHeap)))
	runtime.AddCleanup(new([64]byte), func(struct{}) { paceGC() }, struct{}{}) // after the next collection
}
