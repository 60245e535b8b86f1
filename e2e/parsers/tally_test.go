package parsers

import (
	"fmt"
	"testing"
)

// floors are the least percentages of definite answers.
type floors struct {
	// values is for the settings of runs that start. One that no input of its program changes is not counted.
	values int
	// accepted and refused are for the runs that really are so.
	accepted, refused int
}

// A share counts the questions that lelint answered.
type share struct{ definite, all int }

func (s *share) add(definite bool) {
	s.all++
	if definite {
		s.definite++
	}
}

func (s share) below(floor int) bool {
	return floor > 0 && (s.all == 0 || 100*s.definite < floor*s.all)
}

func (s share) String() string {
	return fmt.Sprintf("%d of %d (%d%%)", s.definite, s.all, 100*s.definite/max(s.all, 1))
}

// A tally sums up the trials of a library.
type tally struct {
	programs, trials, wrong   int
	values, accepted, refused share
	findings, followed        int
}

// add counts the trials of one program, and returns those that lelint left open.
func (y *tally) add(trials []*trial) (open []*trial) {
	y.programs++
	varying := varyingSettings(trials)
	for _, tr := range trials {
		y.trials++
		y.findings += len(tr.claim.findings)
		y.followed += tr.followed
		verdict := ""
		for _, d := range tr.claim.deployments {
			verdict = d.Arguments
		}
		definite := verdict == "accepted" || verdict == "refused"
		switch {
		case tr.real.refused():
			y.refused.add(definite)
		case tr.real.started():
			y.accepted.add(definite)
			for key := range varying {
				stated := tr.claim.deployments[tr.real.Line].Settings[key] != nil
				y.values.add(stated)
				definite = definite && stated
			}
		}
		if !definite && !tr.real.idle {
			open = append(open, tr)
		}
	}
	return open
}

func varyingSettings(trials []*trial) map[string]bool {
	first, varying := map[string]string{}, map[string]bool{}
	for _, tr := range trials {
		for key, value := range tr.real.Settings {
			if old, seen := first[key]; !seen {
				first[key] = value
			} else if old != value {
				varying[key] = true
			}
		}
	}
	return varying
}

func (y *tally) String() string {
	return fmt.Sprintf("%d programs, %d inputs, %d disagreements; definite: values %s, accepted %s, refused %s; %d findings, %d pieces of advice followed",
		y.programs, y.trials, y.wrong, y.values, y.accepted, y.refused, y.findings, y.followed)
}

// shortfalls returns the ways in which lelint said too little.
func (y *tally) shortfalls(f floors) []string {
	var short []string
	for _, row := range []struct {
		what  string
		share share
		floor int
	}{{"values", y.values, f.values}, {"accepted arguments", y.accepted, f.accepted}, {"refused arguments", y.refused, f.refused}} {
		if row.share.below(row.floor) {
			short = append(short, fmt.Sprintf("lelint is definite on %s %s; the floor is %d%%", row.share, row.what, row.floor))
		}
	}
	if y.followed == 0 {
		short = append(short, "no advice was followed; has its wording changed?")
	}
	return short
}

func TestTallyCountsOnlyDefiniteAnswersOnWhatVaries(t *testing.T) {
	var y tally
	open := y.add([]*trial{
		{real: starts("true"), claim: says("accepted", "true"), followed: 1},
		{real: starts("false"), claim: says("unknown", "")},
		{real: outcome{}, claim: says("refused", "")},
		{real: outcome{}},
	})
	half := share{1, 2}
	if y.values != half || y.accepted != half || y.refused != half || len(open) != 2 {
		t.Errorf("got %s, and %d left open", &y, len(open))
	}
	if short := y.shortfalls(floors{50, 50, 50}); len(short) != 0 {
		t.Errorf("at the floors: %q", short)
	}
	if short := y.shortfalls(floors{51, 51, 51}); len(short) != 3 {
		t.Errorf("below the floors: %q", short)
	}
	if short := new(tally).shortfalls(floors{values: 1}); len(short) != 2 {
		t.Errorf("with no trials: %q", short)
	}
}
