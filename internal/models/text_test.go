package models_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/lelint/lelint/internal/engine/enginetest"
)

func TestTextAgreesWithTheRealLibraries(t *testing.T) {
	const decls = `
		type plain string
		type stringer int
		func (stringer) String() string { return "string" }
		type failure struct{ stringer }
		func (failure) Error() string { return "error" }
		type seconds time.Duration`
	for expr, result := range map[string]string{
		`fmt.Sprintf("%s-%d-%t-100%%", "a", 7, true)`:    "a-7-true-100%",
		`fmt.Sprintf("%q%5s%-3d%03d", "a", "b", 1, 2)`:   fmt.Sprintf("%q%5s%-3d%03d", "a", "b", 1, 2),
		`fmt.Sprintf("%v %d", time.Minute, time.Minute)`: fmt.Sprintf("%v %d", time.Minute, time.Minute),
		`fmt.Sprintf("%s %d", stringer(1), stringer(1))`: "string 1",
		`fmt.Sprintf("%v %v", failure{}, plain("p"))`:    "error p",
		`fmt.Sprint(seconds(5))`:                         "maybe 5",
		`fmt.Sprint(any(7))`:                             "7",
		`strings.Join([]string{"a", "b", "c"}, "-")`:     "a-b-c",
		`strings.ToLower(strings.TrimSpace(" A "))`:      "a",
		`strconv.FormatInt(255, 10)`:                     "255",
		`(90 * time.Second).String()`:                    "1m30s",
		`strconv.FormatInt(255, 16)`:                     "maybe " + strconv.FormatInt(255, 16),
		`strings.Split("a,b", ",")[1]`:                   "maybe " + strings.Split("a,b", ",")[1],
		`fmt.Sprintf("%x %.1f", "a", 1.0)`:               "maybe " + fmt.Sprintf("%x %.1f", "a", 1.0),
		`fmt.Sprintf("%[2]s%[1]s", "a", "b")`:            "maybe ba",
		`fmt.Sprintf("%s%s", []any{"a", "b"}...)`:        "maybe ab",
		`fmt.Sprintf("%s", "a", "b")`:                    "maybe a%!(EXTRA string=b)",
		`fmt.Sprintf("%s%s", "a")`:                       "maybe a%!s(MISSING)",
		`fmt.Sprintf("%d", "a")`:                         "maybe %!d(string=a)",
		`fmt.Sprintf("%v", (*stringer)(nil))`:            "maybe <nil>",
	} {
		enginetest.Check(t, expr, decls, "use("+expr+")", want{"": result})
	}
}

func TestTextOfInputsIsComputedOnceTheyAreKnown(t *testing.T) {
	enginetest.Check(t, "formatting", "", `use(fmt.Sprintf("%s-lock", strings.ToLower(os.Getenv("A"))))`, want{"": "-lock", "A=Shop": "shop-lock"})
	enginetest.Check(t, "a parser's error", "", `
		d, err := time.ParseDuration(os.Getenv("D"))
		if err != nil { d = time.Second }
		use(d.String())`, want{"": "1s", "D=15": "1s", "D=1m": "1m0s"})
	enginetest.Check(t, "a list that depends on the path", "", `
		parts := []string{"a"}
		if os.Getenv("B") != "" { parts = append(parts, "b") }
		use(strings.Join(parts, "-"))`, want{"": "maybe a", "B=1": "maybe a-b"})
}
