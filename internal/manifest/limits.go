package manifest

// Limits keep time and memory bounded on any input. Each is several times what
// large public operators need; input past one becomes a Problem.
const (
	maxFileBytes  = 16 << 20 // of one file, or of standard input
	maxFileValues = 250_000  // in one file, estimated before it is parsed
	maxAliasBytes = 4 << 20  // that the aliases of one file may expand to
	maxNesting    = 256      // of mappings and lists

	maxIncludeDepth = 32    // kustomizations that include one another
	maxBuildInputs  = 5_000 // objects, patches and kustomizations in one build, counting repeats
	maxBuildCopies  = 10    // JSON patch copy operations in one build: each can double an object
	maxValueCopies  = 100   // that chained replacements may pack into one value
)
