package analyzers

import (
	"embed"

	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/place"
	"github.com/lelint/lelint/internal/rules"
)

//go:embed *.md
var pages embed.FS

// Rules returns the rules on Go source in the form in which the lelint command
// runs them. That form may change in any release; other programs should call [New].
func Rules() []rules.Rule {
	all := []rules.Rule{
		{Name: "releaseoncancel", Severity: rules.Warning, Judge: releaseOnCancel, IsAdvice: true, Fixes: true},
		{Name: "missingflag", Severity: rules.Note, Judge: missingFlag, IsAdvice: true, Fixes: true},
		{Name: "replicaconditional", Severity: rules.Warning, Judge: replicaConditional},
		{Name: "operatornameenv", Severity: rules.Warning, Judge: operatorNameEnv},
		{Name: "unwired", Severity: rules.Error, Judge: unwired},
		{Name: "durations", Severity: rules.Error, Judge: eachElecting(durations), JudgeDeployed: deployedDurations},
		{Name: "lockname", Severity: rules.Error, Judge: eachElecting(lockName), JudgeDeployed: deployedLockName},
		{Name: "locktype", Severity: rules.Error, Judge: eachElecting(lockType), JudgeDeployed: deployedLockType},
		{Name: "identity", Severity: rules.Error, Judge: eachElecting(identity), JudgeDeployed: deployedIdentity},
		{Name: "lostlease", Severity: rules.Error, Judge: eachElecting(lostLease)},
		{Name: "idleleader", Severity: rules.Warning, Judge: eachElecting(idleLeader)},
		{Name: "ineffectiverelease", Severity: rules.Warning, Judge: eachElecting(ineffectiveRelease)},
		{Name: "unsaferelease", Severity: rules.Warning, Judge: eachElecting(unsafeRelease)},
		{Name: "leaderforlife", Severity: rules.Warning, Judge: leaderForLife},
		{Name: "leaderonly", Severity: rules.Warning, Judge: leaderOnly},
		{Name: "unguardedwork", Severity: rules.Warning, Judge: eachElecting(unguardedWork)},
		{Name: "sharedlimiter", Severity: rules.Warning, Judge: eachElecting(sharedLimiter)},
		{Name: "copiedlock", Severity: rules.Warning, Judge: eachElecting(copiedLock)},
		// This one judges comments, which package check reads for every rule anyway.
		{Name: rules.Directive, Severity: rules.Warning},
	}
	for i := range all {
		all[i].Pages = pages
	}
	return all
}

// eachElecting makes a rule that judges each site at which election can be on in production.
func eachElecting(judge func(*election.Site, rules.Options) []rules.Finding) func(*election.Model, rules.Options) []rules.Finding {
	return func(model *election.Model, opts rules.Options) (findings []rules.Finding) {
		for _, site := range model.Sites {
			if site.CanElect && !site.ServesTests {
				findings = append(findings, judge(site, opts)...)
			}
		}
		return findings
	}
}

// atSite returns a finding about a site, at pos or, if that is nowhere, at its call.
func atSite(site *election.Site, pos place.Position, message string) rules.Finding {
	return rules.Finding{Place: site.At(pos), Message: message, Site: site, Subject: site.Pos}
}

// atFault returns a finding at the first of the fault's settings that the code sets.
func atFault(site *election.Site, fault rules.Fault) rules.Finding {
	for _, key := range fault.Keys {
		if pos := site.Settings[key].Pos; pos.IsValid() {
			return atSite(site, pos, fault.Message)
		}
	}
	return atSite(site, site.Pos, fault.Message)
}

func sameLine(a, b place.Position) bool { return a.File == b.File && a.Line == b.Line }
