package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// paceCollector lets a small heap triple between collections, and a large one grow by little more than a tenth.
//
// Most of a run makes syntax trees or types that are soon dropped, so on a small
// heap the default pace collects too often. A large heap is mostly the text of
// source files, which has no pointers and costs little to collect more often.
func paceCollector() {
	const (
		headroom    = 96 << 20 // bytes
		least, most = 20, 200  // percent
		// Near the limit, the runtime also hands back the pages that it would keep for later.
		usualLimit = 512 << 20 // bytes
	)
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	size := max(live[0].Value.Uint64(), 1)
	debug.SetGCPercent(int(min(max(100*headroom/size, least), most)))
	// The limit stays above what is live, or the collector would never rest.
	debug.SetMemoryLimit(int64(max(usualLimit, size+size/5)))
	// The pointer is garbage at once, so this runs again after the next collection.
	runtime.AddCleanup(new(*int), func(struct{}) { paceCollector() }, struct{}{})
}
