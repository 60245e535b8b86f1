package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// paceCollector lets a small heap triple between collections, and a large one grow by as little as a tenth.
//
// Most of a run makes syntax trees or types that are soon dropped, so on a small
// heap the default pace collects too often. A large heap is mostly the text of
// source files, which has no pointers and costs little to collect more often.
func paceCollector() {
	const (
		headroom    = 96 << 20  // bytes
		ceiling     = 448 << 20 // bytes, which the headroom does not reach past
		least, most = 10, 200   // percent
	)
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	size := max(live[0].Value.Uint64(), 1)
	percent := 100 * min(headroom, ceiling-min(size, ceiling)) / size
	debug.SetGCPercent(int(min(max(percent, least), most)))
	// The pointer is garbage at once, so this runs again after the next collection.
	runtime.AddCleanup(new(*int), func(struct{}) { paceCollector() }, struct{}{})
}
