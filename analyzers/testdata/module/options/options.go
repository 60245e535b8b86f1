package options

func LockName(team string) string { return team + "_lock" }
