package cli

import (
	"slices"

	"github.com/lelint/lelint/internal/check"
	"github.com/lelint/lelint/internal/deploy"
	"github.com/lelint/lelint/internal/election"
	"github.com/lelint/lelint/internal/rules"
)

// judgeRepository amends the findings in Go source with what only the whole repository shows. The manifests must have been read.
func (a *analysis) judgeRepository() {
	found := map[string][]rules.Finding{
		"sharedlock": deploy.Namesakes(a.programs(), a.deployments),
		"unwired":    deploy.UnreadSwitches(a.deployments),
	}
	all := allRules()
	for _, result := range a.results {
		result.Findings = slices.DeleteFunc(result.Findings, func(f rules.Finding) bool {
			return f.Rule == "leaderonly" && f.Site != nil && deploy.MaySteerToLeader(a.deployments, f.Site)
		})
		for _, rule := range all {
			addFindings(result, rule, found[rule.Name])
		}
	}
}

// addFindings reports those findings that are about a package's own sites, unless a setting or a directive says not to.
func addFindings(result *check.Result, rule rules.Rule, findings []rules.Finding) {
	own := slices.DeleteFunc(slices.Clone(findings), func(f rules.Finding) bool { return !slices.Contains(result.Model.Sites, f.Site) })
	if len(own) > 0 {
		rule.Judge = func(*election.Model, rules.Options) []rules.Finding { return own }
		result.Findings = append(result.Findings, result.Judge(rule, result.Model)...)
	}
}
