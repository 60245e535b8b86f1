package libs

import (
	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models/cmdline"
	"github.com/lelint/lelint/internal/symbolic"
)

// scheduler describes kube-scheduler's command, on which schedulers with plugins are built. It always releases.
func scheduler() Descriptor {
	return Descriptor{
		Library: componentLibrary("scheduler", "kube-scheduler"),
		Calls:   map[knowledge.EntryKind]func(*Entry) interp.Value{knowledge.NewSchedulerCommand: newSchedulerCommand, knowledge.RunScheduler: runComponent},
	}
}

func newSchedulerCommand(e *Entry) interp.Value {
	m := e.M
	config := m.PointerTo(e.componentDefaults(knowledge.SchedulerName))
	if !e.Versions.CalledAtLeast(knowledge.SchedulerUsesLeases) {
		m.Store(m.FieldAddress(config, componentFields()[election.Lock]), e.Nothing(), e.Pos)
	}
	var command cmdline.FrameworkCommand
	var file interp.Value
	command = e.newComponentCommand(e.Call.Call, interp.String(knowledge.SchedulerName, e.Pos), config, func(site *Site) {
		e.readComponentConfig(site, config)
		e.readSchedulerFile(site, command, m.Load(file, e.Pos))
		e.keep(e.Args...)
	})
	file = command.StringFlag(knowledge.SchedulerFileFlag)
	return command.Pointer()
}

// readSchedulerFile has a configuration file replace the settings whose flags are not given.
func (e *Entry) readSchedulerFile(site *Site, command cmdline.FrameworkCommand, file interp.Value) {
	m := e.M
	isChecked := e.Versions.CalledAtLeast(knowledge.SchedulerChecked)
	lacksFile, fromFile := m.Equal(file, interp.Zero{}), &interp.Unknown{Kind: symbolic.FromConfig, Pos: e.Pos}
	for _, flag := range e.Tables.Binders[knowledge.ComponentFlags()].Flags {
		key, _ := election.FlagSetting(flag.Name)
		flagCounts := lacksFile
		if isChecked {
			flagCounts = m.Or(lacksFile, command.IsGiven(flag.Name))
		}
		site.Settings[key].Value = m.Choose(flagCounts, site.Settings[key].Value, fromFile)
	}
	site.Settings[election.Release].Value = libraryDefault(symbolic.Bool(true))
	if !isChecked { // it had other flags for the lock's name and namespace, and did not always release
		for _, key := range []election.Key{election.Release, election.ID, election.Namespace} {
			site.Settings[key].Value = &interp.Unknown{Pos: e.Pos, Prior: site.Settings[key].Value}
		}
	}
}
