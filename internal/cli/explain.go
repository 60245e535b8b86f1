package cli

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"

	"github.com/lelint/lelint/internal/deploy"
	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/grammar"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/report"
	"github.com/lelint/lelint/internal/rules"
	"github.com/lelint/lelint/internal/symbolic"
)

// An explanation is a site as explain shows it.
type explanation struct {
	report.Place
	// Module holds the call, and Program is the command that makes it, if just one does.
	Module  string  `json:"module"`
	Program *string `json:"program"`

	API      election.API           `json:"api"`
	Settings bySetting[[]origin]    `json:"settings"`
	CanElect bool                   `json:"can_elect"`
	Failover *failover              `json:"failover"`
	Shutdown []shutdown             `json:"shutdown"`
	Deployed []deploymentOfSettings `json:"deployments"`

	forLife bool
}

// bySetting is a JSON object with a key for each setting, in their order.
type bySetting[T []origin | *string] [election.NumKeys]T

func (b bySetting[T]) MarshalJSON() ([]byte, error) {
	var members [][]byte
	for key, value := range b {
		text, err := json.Marshal(value)
		if err != nil {
			return nil, err
		}
		members = append(members, fmt.Appendf(nil, "%q:%s", election.Key(key), text))
	}
	return fmt.Appendf(nil, "{%s}", bytes.Join(members, []byte(","))), nil
}

type origin struct {
	Kind  string  `json:"kind"`
	Name  string  `json:"name,omitempty"`
	Value *string `json:"value,omitempty"`
	File  string  `json:"file,omitempty"`
	Line  int     `json:"line,omitempty"`
	// Derived is set if the setting is computed from this, and is not its value.
	Derived bool `json:"derived,omitempty"`
}

type failover struct {
	Timings      string `json:"timings"`
	Released     bool   `json:"released"`
	Rollout      string `json:"rollout"`
	Crash        string `json:"crash"`
	Outage       string `json:"outage"`
	WritesPerDay int64  `json:"writes_per_day"`

	Seconds seconds `json:"seconds"`
}

// seconds has the durations of a failover as numbers.
type seconds struct {
	Lease   float64 `json:"lease_duration"`
	Renew   float64 `json:"renew_deadline"`
	Retry   float64 `json:"retry_period"`
	Rollout float64 `json:"rollout"`
	Crash   float64 `json:"crash"`
	Outage  float64 `json:"outage"`
}

type shutdown struct {
	report.Place
	Call      string           `json:"call"`
	Context   election.Trigger `json:"context"`
	Awaited   bool             `json:"awaited"`
	EarlyExit *report.Place    `json:"early_exit"`
	Work      *report.Place    `json:"work_after"`
	// Exits is set if the end of the process is in view.
	Exits bool `json:"exits"`
}

type deploymentOfSettings struct {
	report.Place
	Workload string `json:"workload"`
	Program  string `json:"program"`
	// Arguments says whether the program's parsers take them.
	Arguments grammar.Verdict    `json:"arguments"`
	Settings  bySetting[*string] `json:"settings"`
	Failover  *failover          `json:"failover"`
	// Unknown says why, for each setting that is null.
	Unknown bySetting[*string] `json:"unknown"`
	// HelmValues names the value of a chart behind each setting, and HelmSet the values that the container needs to be there at all.
	HelmValues bySetting[*string] `json:"helm_values"`
	HelmSet    string             `json:"helm_set,omitempty"`
}

func (p *Process) explain(args []string) (int, error) {
	opts, err := p.options(args, "text", "json", "table", "csv")
	if err != nil {
		return exitFailed, err
	}
	if opts.fix || opts.diff || opts.since != "" {
		return exitFailed, errors.New("explain takes neither -fix nor -diff nor -since")
	}
	explanations := []explanation{}
	var rows []fleetRow
	total, err := p.eachCheckout(opts, func(opts *options) (ledger, error) {
		a := p.analyse(opts)
		a.readManifests()
		a.addUnjudgedTimings()
		if opts.isFleetFormat() {
			rows = append(rows, a.fleetRows()...)
			return a.tally(), nil
		}
		for _, views := range a.sites() {
			explanations = append(explanations, a.explanation(views))
		}
		return a.tally(), nil
	})
	switch {
	case err != nil:
	case opts.format == "json":
		err = report.WriteJSON(p.Stdout, map[string][]explanation{"sites": explanations})
	case opts.format == "table":
		err = writeFleetTable(p.Stdout, markShared(nameApart(rows)))
	case opts.format == "csv":
		err = writeFleetCSV(p.Stdout, markShared(nameApart(rows)))
	default:
		err = writeExplanations(p.Stdout, explanations, p.Columns)
	}
	if err != nil {
		return exitFailed, err
	}
	return p.finish(total, "", exitClean, opts.strict), nil
}

func (a *analysis) explanation(views []*election.Site) explanation {
	e := explanation{Place: *a.place(views[0].Pos), API: views[0].Library.API, forLife: views[0].Library.ForLife, Shutdown: []shutdown{}, Deployed: []deploymentOfSettings{}}
	e.Module, e.Program = views[0].Pos.Module(), onlyProgram(views)
	stepAt := func(action *election.Action) *report.Place {
		if action == nil {
			return nil
		}
		return a.place(action.Pos)
	}
	for _, site := range views {
		for key, setting := range site.Settings {
			for _, o := range setting.Origins {
				e.Settings[key] = appendNew(e.Settings[key], a.origin(election.Key(key), o))
			}
		}
		if e.CanElect = e.CanElect || site.CanElect; e.Failover == nil && site.CanElect {
			e.Failover = failoverOf(site, election.Unconfigured(), site.Releases())
		}
		for _, s := range site.Shutdowns {
			e.Shutdown = appendNew(e.Shutdown, shutdown{*a.place(s.Pos), s.Call, s.Trigger, s.Awaited, stepAt(s.EarlyExit), stepAt(s.Work), s.Complete})
		}
		for _, d := range deploy.Distinct(a.deployments) {
			if d.Runs(site) {
				e.Deployed = appendNew(e.Deployed, a.deploymentOfSettings(d, site))
			}
		}
	}
	return e
}

// onlyProgram returns the import path of the command that all the views of a site are from, or nil.
func onlyProgram(views []*election.Site) *string {
	for _, site := range views {
		if !site.Entry.IsMain || site.Entry.Pos.Package != views[0].Entry.Pos.Package {
			return nil
		}
	}
	return new(views[0].Entry.Pos.Package)
}

func appendNew[T origin | shutdown | deploymentOfSettings](list []T, item T) []T {
	if slices.ContainsFunc(list, func(old T) bool { return reflect.DeepEqual(old, item) }) {
		return list
	}
	return append(list, item)
}

func (a *analysis) origin(key election.Key, o symbolic.Origin) origin {
	kinds := map[symbolic.Kind]string{symbolic.Unset: "default", symbolic.FromConst: "const", symbolic.FromFlag: "flag", symbolic.FromEnv: "env", symbolic.FromConfig: "config"}
	shown := origin{Kind: cmp.Or(kinds[o.Kind], "unknown"), Name: o.Name, Derived: o.Derived}
	if o.Kind == symbolic.FromCaller { // its name is a mark for the rules, and nothing in the code
		shown.Name = ""
	}
	if o.HasValue {
		if o.Derived {
			key = keyOfType(o.Flag)
		}
		shown.Value = new(show(key, o.Value))
	}
	if at := a.place(o.Pos); at != nil {
		shown.File, shown.Line = at.File, at.Line
	}
	return shown
}

// keyOfType returns a setting whose values print as those of the flag do.
func keyOfType(flag *symbolic.Flag) election.Key {
	switch {
	case flag != nil && flag.Type == knowledge.BoolFlag:
		return election.Enabled
	case flag != nil && flag.Type == knowledge.DurationFlag:
		return election.Lease
	}
	return election.ID
}

// show prints a value as Go would.
func show(key election.Key, value symbolic.Scalar) string {
	d, fits := value.Duration()
	switch {
	case value.Text() != "":
		return value.Text()
	case key == election.Enabled || key == election.Release:
		return strconv.FormatBool(value.True())
	case key.IsDuration() && fits:
		return d.String()
	case key.IsDuration():
		return "overflow"
	case value.IsNumber():
		return strconv.FormatInt(int64(d), 10)
	}
	return ""
}

func failoverOf(site *election.Site, inputs symbolic.Inputs, releases bool) *failover {
	t, known := site.UsualTimings(inputs)
	if !known {
		return nil
	}
	figures := election.FailoverOf(t)
	f := &failover{
		Timings: fmt.Sprintf("%s/%s/%s", t.Lease, t.Renew, t.Retry), Outage: figures.Outage.String(), WritesPerDay: figures.WritesPerDay,
		Rollout: rules.Span(figures.Expiry), Crash: rules.Span(figures.Expiry),
		Released: releases && (len(site.Shutdowns) == 0 || slices.ContainsFunc(site.Shutdowns, election.Shutdown.CanRelease)),
	}
	f.Seconds = seconds{t.Lease.Seconds(), t.Renew.Seconds(), t.Retry.Seconds(), figures.Expiry.Seconds(), figures.Expiry.Seconds(), figures.Outage.Seconds()}
	if f.Released {
		f.Rollout, f.Seconds.Rollout = rules.Span(figures.Handover), figures.Handover.Seconds()
	}
	return f
}

func (a *analysis) deploymentOfSettings(d *deploy.Deployment, site *election.Site) deploymentOfSettings {
	pos := d.Container.ArgsPos
	shown := deploymentOfSettings{Place: report.Place{File: a.relative(pos.File), Line: pos.Line}, Workload: d.Workload.Kind + " " + d.Workload.Name, Arguments: d.Verdict}
	shown.Program = d.Program.Package.Path
	for key := range election.NumKeys {
		if value, known := d.Value(site, key); known {
			shown.Settings[key] = new(show(key, value))
		} else {
			shown.Unknown[key] = new(d.WhyUnknown(site, key))
		}
		if name := d.HelmValue(site, key); name != "" {
			shown.HelmValues[key] = &name
		}
	}
	if d.Bundle.Variant != nil {
		shown.HelmSet = d.Bundle.Variant.String()
	}
	if release, _ := d.Value(site, election.Release); d.Elects(site) {
		shown.Failover = failoverOf(site, d.Inputs, release.True())
	}
	return shown
}
