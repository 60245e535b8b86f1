package lists

import corev1 "k8s.io/api/core/v1"

const lockVariable = "LEADER_ELECTION_ID"

func Variable(replicas int32, container *corev1.Container) {
	if replicas > 1 {
		container.Env = append(container.Env, corev1.EnvVar{Name: "LEADER_ELECTION_LEASE_DURATION", Value: "137s"}) // want "LEADER_ELECTION_LEASE_DURATION is"
	}
}

func VariableFromAField(replicas int32, env []corev1.EnvVar) []corev1.EnvVar {
	namespace := corev1.EnvVar{
		Name:      "LEADER_ELECTION_NAMESPACE",
		ValueFrom: &corev1.EnvVarSource{FieldRef: &corev1.ObjectFieldSelector{FieldPath: "metadata.namespace"}},
	}
	if replicas > 1 {
		env = append(env, namespace) // want "LEADER_ELECTION_NAMESPACE is"
	}
	return env
}

func variable(name, value string) corev1.EnvVar { return corev1.EnvVar{Name: name, Value: value} }

func VariableFromAHelper(replicas int32, env []corev1.EnvVar) []corev1.EnvVar {
	if replicas > 1 {
		env = append(env, variable(lockVariable, "shop")) // want "LEADER_ELECTION_ID is"
	}
	return env
}

func VariableInAMap(replicas int32) map[string]string {
	env := map[string]string{"LOG_LEVEL": "info"}
	if replicas > 1 {
		env[lockVariable] = "shop" // want "LEADER_ELECTION_ID is"
	}
	return env
}

func VariableOverriddenInAMap(replicas int32) map[string]string {
	env := map[string]string{lockVariable: "shop"}
	if replicas > 1 {
		env[lockVariable] = "shop-ha"
	}
	return env
}

func VariableOnBothSides(replicas int32, env []corev1.EnvVar) []corev1.EnvVar {
	if replicas > 1 {
		env = append(env, variable("LEADER_ELECTION_RENEW_DEADLINE", "107s"))
	} else {
		env = append(env, variable("LEADER_ELECTION_RENEW_DEADLINE", "240s"))
	}
	return env
}

func VariableGoesWithTheSwitch(replicas int32, env []corev1.EnvVar) []corev1.EnvVar {
	if replicas > 1 {
		env = append(env, variable("ENABLE_LEADER_ELECTION", "true"), variable(lockVariable, "shop"))
	}
	return env
}

func VariableSwitchedOffOnTheOtherSide(replicas int32, env []corev1.EnvVar) []corev1.EnvVar {
	if replicas > 1 {
		return append(env, variable("ENABLE_LEADER_ELECTION", "true"), variable(lockVariable, "shop"))
	}
	return append(env, variable("ENABLE_LEADER_ELECTION", "false"))
}

func UnrelatedVariables(replicas int32, env []corev1.EnvVar) []corev1.EnvVar {
	env = append(env, variable(lockVariable, "shop"))
	if replicas > 1 {
		env = append(env, variable("POD_NAMESPACE", "shop"), variable("RELEASE_NAME", "shop"), variable("SHARD_BY", lockVariable))
	}
	return env
}
