package libs

import (
	"go/token"
	"slices"

	"github.com/lelint/lelint/internal/interp"
	"github.com/lelint/lelint/internal/knowledge"
	"github.com/lelint/lelint/internal/models"
)

// This file follows a rest.Config's RateLimiter. Unlike QPS and Burst, it is one bucket for every client that is made from any copy.

// A configUse is a call that makes a client or a copy of a config.
type configUse struct {
	pos      token.Pos
	isClient bool
	// limiter is the one that the config has at that moment.
	limiter interp.Field
}

func (r *Run) noteConfig(symbol knowledge.Symbol, call *models.Call) {
	r.configUses = append(r.configUses, configUse{call.Pos, knowledge.MakesClient(symbol), r.limiterOf(call.Arg(0))})
}

// limiterOf returns the limiter that own code has given a config. It has no Pos if there is none, or that is not known.
func (r *Run) limiterOf(config interp.Value) interp.Field {
	limiter := models.LastStored(r.M, config, knowledge.LimiterField)
	if !limiter.Pos.IsValid() { // a copy has that of the original
		if copied, ok := config.(*interp.Unknown); ok && copied.From.Pkg == knowledge.Rest {
			return r.limiterAt(copied.Pos)
		}
		return interp.Field{}
	}
	for _, alternative := range interp.Alternatives(r.M.Unbox(limiter.Value)) {
		made, ok := alternative.(*interp.Unknown)
		isOwn := r.M.Method(limiter.Value, nil, "Wait") != nil // it may let all pass, or the election's requests first
		if isOwn || ok && knowledge.NeverLimits(knowledge.Symbol(made.From)) {
			return interp.Field{}
		}
	}
	if interp.NeverSet(limiter.Value) {
		return interp.Field{}
	}
	return limiter
}

// limiterAt returns the limiter of the config that a call was given, if that is the same each time.
func (r *Run) limiterAt(call token.Pos) (limiter interp.Field) {
	for _, use := range r.configUses {
		if use.pos != call {
			continue
		}
		if use.limiter.Value == nil || limiter.Value != nil && limiter.Value != use.limiter.Value {
			return interp.Field{}
		}
		limiter = use.limiter
	}
	return limiter
}

// shareManagersLimiter notes a limiter that a manager's lock has in common with its clients.
func (r *Run) shareManagersLimiter(site *Site, config interp.Value, ofElection interp.Field) {
	limiter := r.limiterOf(config)
	isShared := interp.NeverSet(ofElection.Value) || r.limiterOf(ofElection.Value).Value == limiter.Value
	if isShared && !site.CustomLock {
		site.SharedLimiter = limiter.Pos
	}
}

// shareClientsLimiter notes a limiter that the client of a lock has in common with another client.
func (r *Run) shareClientsLimiter(site *Site, client interp.Value) {
	// clientset.CoordinationV1() has the clientset as its first input.
	made, ok := r.M.Unbox(client).(*interp.Unknown)
	for ok && !knowledge.MakesClient(knowledge.Symbol(made.From)) && len(made.Inputs) > 0 {
		made, ok = made.Inputs[0].(*interp.Unknown)
	}
	if !ok {
		return
	}
	limiter := r.limiterAt(made.Pos)
	r.late = append(r.late, func() {
		isOther := func(use configUse) bool {
			return use.isClient && use.pos != made.Pos && use.limiter.Value == limiter.Value
		}
		if limiter.Value != nil && slices.ContainsFunc(r.configUses, isOther) {
			site.SharedLimiter = limiter.Pos
		}
	})
}
