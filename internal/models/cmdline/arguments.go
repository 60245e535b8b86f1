package cmdline

import (
	"slices"
	"strings"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/symbolic"
)

// This file takes apart the lists that a program makes of os.Args.

// leadingWords splits a list such as append([]string{"run"}, os.Args[1:]...) into the
// program's own words and the rest, which is nil if there is none. For any other list there are no words.
func (l *Line) leadingWords(list interp.Value) (words []string, rest interp.Value) {
	if words, known := l.texts(list); known {
		return words, nil
	}
	head, rest := interp.Appended(list)
	for _, element := range head {
		text, known := interp.Text(element)
		if !known {
			return nil, nil
		}
		words = append(words, text)
	}
	return words, rest
}

// mayHoldOwnFlags reports whether a list of arguments may have flags that the program itself supplies.
func (l *Line) mayHoldOwnFlags(list interp.Value) bool {
	if choice, ok := list.(*interp.Choice); ok {
		return l.mayHoldOwnFlags(choice.Then) || l.mayHoldOwnFlags(choice.Else)
	}
	words, rest := l.leadingWords(list)
	if len(words) == 0 {
		return isMadeUp(list)
	}
	if _, isOfProcess := startIn(rest); rest != nil && !isOfProcess {
		return true
	}
	return slices.ContainsFunc(words, func(word string) bool { return strings.HasPrefix(word, "-") })
}

// testsForNoArguments reports whether a condition, such as len(os.Args) == 1, only tells
// a process that has no arguments from one that has some. whenBare is its value for the former.
func testsForNoArguments(cond interp.Value) (whenBare, isTest bool) {
	op, ok := cond.(*interp.Op)
	if ok && op.Name == symbolic.Not {
		whenBare, isTest = testsForNoArguments(op.Args[0])
		return !whenBare, isTest
	}
	if !ok || !op.Compares() {
		return false, false
	}
	// One comparison with a constant that changes between no argument and one does not change again, unless it is for equality with one.
	var results [3]bool
	for count := range results {
		x, xKnown := lengthOrConstant(op.Args[0], count)
		y, yKnown := lengthOrConstant(op.Args[1], count)
		result, known := op.Apply([]symbolic.Scalar{x, y})
		if !xKnown || !yKnown || !known {
			return false, false
		}
		results[count] = result.True()
	}
	return results[0], results[0] != results[1] && results[1] == results[2]
}

// lengthOrConstant evaluates a constant, or the length of os.Args[n:] in a process with so many arguments.
func lengthOrConstant(v interp.Value, count int) (symbolic.Scalar, bool) {
	if length, ok := v.(*interp.Op); ok && length.Name == symbolic.Len {
		start, known := startIn(length.Args[0])
		return symbolic.Int(int64(1 + count - start)), known
	}
	return interp.Constant(v)
}
